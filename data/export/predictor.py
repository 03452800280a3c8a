"""A model with all that is needed to use it on another day, and its file."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from core import Column, InputError, Model, dump_model
from core.arrays import Flags, Floats
from core.model_file import load_model_and_about
from data.modelling.dataset import Dataset, refuse_large_matrix
from data.modelling.target import SEVERAL
from data.reading.header import ROW_NAMES
from data.reading.numbers import OTHER_MARK
from data.table import Form, Table

FAR = 0.5  # of the training range, beyond either end


@dataclass(frozen=True, eq=False)
class Predictor:
    model: Model
    target: str
    class_names: tuple[str, ...]  # in the order of their codes: of two, the negative one is first
    threshold: float  # for two classes
    ranges: dict[str, tuple[float, float]]  # of each numeric column in training
    missing: tuple[tuple[str, str], ...] = ()  # (column, a value that stands for "unknown")
    commonest: dict[str, float] = field(default_factory=dict)  # of each number with two values
    # The rest says how the training file was written. A model file may lack it.
    forms: dict[str, Form] = field(default_factory=dict)
    sizes: dict[str, tuple[float, float]] = field(default_factory=dict)  # without sign, and not 0
    width: int | None = None  # the number of columns, if there was no header
    row_names: bool | None = None  # the header was one name short
    file_names: dict[str, str] = field(default_factory=dict)  # of the columns that were renamed

    @property
    def typical_row(self) -> Floats:
        """Each feature's rounded mean. A category, or a number of two values, has its commonest."""
        fills = zip(self.model.columns, self.model.preparation.terms.fills, strict=True)
        return np.array([self._typical(column, float(fill)) for column, fill in fills])

    def _typical(self, column: Column, fill: float) -> float:
        if column.levels is not None or column.name in self.commonest:
            return self.commonest.get(column.name, fill)
        # A mean has more digits than are useful, but a log needs more than zero.
        low, high = self.ranges.get(column.name, (0.0, 0.0))
        size = min(fill, high - low) if column.log else high - low
        return round(fill, -int(np.floor(np.log10(size / 10 or 1))))

    def far_outside(self, name: str, values: Floats) -> Flags:
        low, high = self.ranges.get(name, (-np.inf, np.inf))
        return (values < low - FAR * (high - low)) | (values > high + FAR * (high - low))

    def file_name(self, name: str) -> str:
        return self.file_names.get(name, name)

    def form(self, name: str) -> Form:
        return self.forms.get(name, Form())


def predictor_for(
    model: Model, dataset: Dataset, threshold: float, table: Table | None = None
) -> Predictor:
    """With the `table` that the data set was made from, it also knows how that was written."""
    X = dataset.train.X
    ends = zip(dataset.columns, np.fmin.reduce(X).tolist(), np.fmax.reduce(X).tolist(), strict=True)
    ranges = {c.name: (low, high) for c, low, high in ends if c.levels is None and low <= high}
    question = dataset.question
    # With several classes, a new file's target is read too, to compare the predictions with.
    read = (*question.features, question.target) if model.is_softmax else question.features
    missing = tuple(mark for mark in dataset.choices.missing if mark[0] in read)
    written = _how_written(table, read, question.target) if table else {}
    target, classes, commonest = question.target, question.class_names, _commonest(dataset, ranges)
    return Predictor(model, target, classes, threshold, ranges, missing, commonest, **written)


def _commonest(dataset: Dataset, ranges: dict[str, tuple[float, float]]) -> dict[str, float]:
    """Of the numbers that have only two values, since no case lies between them."""
    found = {}
    for column, values in zip(dataset.columns, dataset.train.X.T, strict=True):
        low, high = ranges.get(column.name, (0.0, 0.0))
        if low < high and not ((values > low) & (values < high)).any():
            found[column.name] = high if (values == high).sum() > (values == low).sum() else low
    return found


def _how_written(table: Table, read: tuple[str, ...], target: str) -> dict[str, Any]:
    sizes, in_file = {}, list(table.file_names.values())
    for name in filter(table.is_numeric, read):
        values = np.abs(table.frame[name].to_numpy())
        if len(values := values[values > 0]):
            sizes[name] = float(values.min()), float(values.max())
    return {
        "forms": {name: table.forms[name] for name in read},
        "sizes": sizes,
        "width": None if table.read_as.header_line else int(in_file[-1].split()[-1]),
        "row_names": ROW_NAMES in in_file,
        "file_names": {
            name: table.file_names[name]
            for name in (*read, target)
            if table.file_names[name] != name
        },
    }


def dump_predictor(predictor: Predictor) -> str:
    about = {name: value for name, value in vars(predictor).items() if name != "model"}
    about["forms"] = {name: asdict(form) for name, form in predictor.forms.items()}
    if predictor.model.is_softmax:
        del about["threshold"]
    return dump_model(predictor.model, about)


def load_predictor(raw: bytes) -> Predictor:
    """A file written by `core` alone says nothing about its model, and gets plain names."""
    model, about = load_model_and_about(raw)
    try:
        classes = tuple(map(str, about.get("class_names", range(model.classes))))
        threshold = float(about.get("threshold", 0.5))
        ranges, sizes = (
            {name: (float(a), float(b)) for name, (a, b) in about.get(key, {}).items()}
            for key in ("ranges", "sizes")
        )
        missing = tuple((str(name), str(value)) for name, value in about.get("missing", ()))
        commonest = {name: float(value) for name, value in about.get("commonest", {}).items()}
        forms = {name: _form(entry) for name, entry in about.get("forms", {}).items()}
        file_names = {name: str(old) for name, old in about.get("file_names", {}).items()}
        width = None if about.get("width") is None else max(2, int(about["width"]))
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(
            "This model file is damaged: its “about” section is incomplete."
        ) from error
    if not 0 <= threshold <= 1 or not np.isfinite([*ranges.values(), *sizes.values()]).all():
        raise InputError("This model file is damaged: its threshold or a range is impossible.")
    if not all(name in ranges and value in ranges[name] for name, value in commonest.items()):
        raise InputError("This model file is damaged: a commonest value is impossible.")
    if model.classes > SEVERAL[-1]:
        raise InputError(
            f"This model has {model.classes:,} classes, and the app takes at most {SEVERAL[-1]}. "
            "You can use the file in Python."
        )
    if len(classes) != model.classes or (model.is_softmax and len(set(classes)) < len(classes)):
        raise InputError(
            f"This model file is damaged: it needs a different name for each of its "
            f"{model.classes} classes."
        )
    refuse_large_matrix(0, len(model.weights))
    target = str(about.get("target", "y"))
    row_names = None if about.get("row_names") is None else bool(about["row_names"])
    return Predictor(
        model,
        target,
        classes,
        threshold,
        ranges,
        missing,
        commonest,
        forms,
        sizes,
        width,
        row_names,
        file_names,
    )


def _form(entry: dict[str, Any]) -> Form:
    entry = asdict(Form()) | entry
    if entry["decimal"] not in OTHER_MARK:
        raise ValueError(entry["decimal"])
    return Form(
        entry["decimal"],
        tuple(map(str, entry["units"])),
        bool(entry["scaled"]),
        {written: str(read) for written, read in entry["spellings"].items()},
        tuple(map(str, entry["subheadings"])),
        bool(entry["fill_merged"]),
    )

"""A new file through a trained model: every row comes out, with its probability and any doubts."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core import Column, InputError, Model, dump_model
from core.arrays import Flags, Floats
from core.columns import UNSEEN, label_of
from core.model_file import load_model_and_about
from data.modelling.dataset import Dataset, refuse_large_matrix
from data.phrases import counted, named, on_lines, quoted
from data.reading.grid import read_grid
from data.reading.labels import YES_OR_NO, label_key
from data.reading.numbers import parse, without_signs
from data.reading.values import read_column
from data.table import CATEGORY, NUMBER, ReadOptions

FAR = 0.5  # of the training range, beyond either end


@dataclass(frozen=True, eq=False)
class Predictor:
    """A model with all that is needed to use it on another day."""

    model: Model
    target: str
    class_names: tuple[str, str]  # negative, then positive
    threshold: float
    ranges: dict[str, tuple[float, float]]  # of each numeric column in training
    missing: tuple[tuple[str, str], ...] = ()  # (column, a value that stands for "unknown")

    def far_outside(self, name: str, values: Floats) -> Flags:
        low, high = self.ranges.get(name, (-np.inf, np.inf))
        return (values < low - FAR * (high - low)) | (values > high + FAR * (high - low))


def predictor_for(model: Model, dataset: Dataset, threshold: float) -> Predictor:
    X = dataset.train.X
    ends = zip(dataset.columns, np.fmin.reduce(X).tolist(), np.fmax.reduce(X).tolist(), strict=True)
    ranges = {c.name: (low, high) for c, low, high in ends if c.levels is None and low <= high}
    question = dataset.question
    missing = tuple(mark for mark in dataset.choices.missing if mark[0] in question.features)
    return Predictor(model, question.target, question.class_names, threshold, ranges, missing)


def dump_predictor(predictor: Predictor) -> str:
    about = {name: value for name, value in vars(predictor).items() if name != "model"}
    return dump_model(predictor.model, about)


def load_predictor(raw: bytes) -> Predictor:
    """A file written by `core` alone says nothing about its model, and gets plain names."""
    model, about = load_model_and_about(raw)
    try:
        negative, positive = map(str, about.get("class_names", "01"))
        threshold = float(about.get("threshold", 0.5))
        ranges = {name: (float(a), float(b)) for name, (a, b) in about.get("ranges", {}).items()}
        missing = tuple((str(name), str(value)) for name, value in about.get("missing", ()))
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError("This model file is damaged: its “about” section is not whole.") from error
    if not 0 <= threshold <= 1 or not np.isfinite(list(ranges.values())).all():
        raise InputError("This model file is damaged: its threshold or a range is impossible.")
    refuse_large_matrix(0, len(model.weights))
    target = str(about.get("target", "y"))
    return Predictor(model, target, (negative, positive), threshold, ranges, missing)


class Scored(NamedTuple):
    cells: pd.DataFrame  # the file's own, as they were written
    probabilities: Floats
    flags: "pd.Series[str]"
    notes: list[str]
    read_as: ReadOptions
    sheets: tuple[str, ...]

    def with_labels(self, predictor: Predictor) -> pd.DataFrame:
        said_yes = (self.probabilities >= predictor.threshold).astype(int)
        added = {
            f"probability of {predictor.class_names[1]}": self.probabilities,
            f"predicted {predictor.target}": pd.array(predictor.class_names).take(said_yes),
            "flags": self.flags.array,
        }
        return append_columns(self.cells, added)


def append_columns(frame: pd.DataFrame, added: dict[str, Any]) -> pd.DataFrame:
    """None of the frame's own columns is overwritten."""
    frame = frame.copy(deep=False)
    for name, values in added.items():
        while name in frame:
            name += " (new)"
        frame[name] = values
    return frame


def score_file(
    predictor: Predictor, raw: bytes, name: str, options: ReadOptions | None = None
) -> Scored:
    grid = read_grid(raw, name, options or ReadOptions(), to_score=True)
    model, decimal, notes = predictor.model, grid.read_as.decimal or ".", grid.notes
    refuse_large_matrix(len(grid.text), len(model.weights))
    categories = {category.column: category for category in model.preparation.terms.categories}
    X = np.empty((len(grid.text), len(model.columns)))
    flags = np.full(len(X), "", dtype=object)

    def flag(rows: Flags, problem: str, treatment: str) -> None:
        if rows.any():
            flags[rows] += f"{problem}; "
            where = on_lines(grid.text.index[rows])
            notes.append(f"{counted(int(rows.sum()), 'row')}: {problem}, {treatment} ({where}).")

    matches = _match_columns(model.columns, list(grid.text.columns))
    for index, (column, found) in enumerate(zip(model.columns, matches, strict=True)):
        marks = [value for where, value in predictor.missing if where == column.name]
        label = quoted(column.name)
        if column.levels is None:
            values = read_column(found, grid.text[found], NUMBER, True, decimal, notes)
            values = np.where(
                np.isin(values, pd.to_numeric(marks, errors="coerce")), np.nan, values
            )
            flag(
                predictor.far_outside(column.name, values),
                f"{label} is far outside the training range",
                "so the model is guessing",
            )
        else:
            labels = read_column(found, grid.text[found], CATEGORY, False, decimal, notes)
            values = _level_codes(labels, column.levels, marks, decimal)
            known = categories[index].kept + categories[index].pooled
            counts_as = "a rare level" if categories[index].pooled else "the reference level"
            unseen = ~np.isin(values, known) & ~np.isnan(values)
            flag(unseen, f"{label} has a level not seen in training", f"treated as {counts_as}")
        flag(np.isnan(values), f"{label} is missing", "filled as in training")
        X[:, index] = values
    with np.errstate(over="ignore", invalid="ignore"):
        probabilities = model.predict_proba(X)
    flag(np.isnan(probabilities), "a value is too large to score", "so there is no probability")
    written = pd.Series(flags, dtype="str").str.removesuffix("; ")
    return Scored(grid.text, probabilities, written, notes, grid.read_as, grid.sheets)


def _match_columns(columns: tuple[Column, ...], names: list[str]) -> list[str]:
    """An exact name wins; otherwise letter case and spacing are ignored."""
    matches, absent = [], []
    for column in columns:
        alike = [name for name in names if label_key(name) == label_key(column.name)]
        if column.name not in alike and len(alike) > 1:
            raise InputError(f"{named(alike)} could each be the model's {quoted(column.name)}.")
        matches += [column.name] if column.name in alike else alike
        absent += [] if alike else [column.name]
    if absent:
        raise InputError(
            f"The file lacks {counted(len(absent), 'column')} that the model needs: "
            f"{', '.join(map(quoted, absent))}."
        )
    return matches


def _level_codes(labels: Any, levels: tuple[str, ...], marks: list[str], decimal: str) -> Floats:
    positions = {label_key(level): float(position) for position, level in enumerate(levels)}
    if set(positions) <= set(YES_OR_NO):
        meanings = {YES_OR_NO[key]: position for key, position in positions.items()}
        positions |= {key: meanings.get(meaning, UNSEEN) for key, meaning in YES_OR_NO.items()}
    positions |= {label_key(mark): np.nan for mark in marks}
    codes, distinct = pd.factorize(labels)
    # A level that was the number 2 in training may be written 2.0 here.
    numbers = parse(without_signs(pd.Series(distinct, dtype="str")), decimal)
    found = [
        positions.get(label_key(label), positions.get(str(label_of(number)), UNSEEN))
        for label, number in zip(distinct, numbers, strict=True)
    ]
    return np.append(found, np.nan)[codes]

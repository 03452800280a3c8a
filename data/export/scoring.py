"""A new file through a trained model: every row comes out, with its probability and any doubts."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core.arrays import Flags, Floats, Indices
from core.cancelling import chance_to_cancel
from data.modelling.dataset import refuse_large_matrix
from data.phrases import counted, on_lines, quoted
from data.reading.numbers import evident_mark, parse
from data.table import ReadOptions

from .actual import NO_CLASS, read_actual
from .new_rows import NewRows, read_new_rows
from .new_values import Doubt, read_levels, read_numbers
from .predictor import Predictor, dump_predictor, load_predictor, predictor_for

__all__ = [
    "Predictor",
    "Scored",
    "append_columns",
    "dump_predictor",
    "load_predictor",
    "predictor_for",
    "score_file",
]

USUAL_MARKS = {",": ".", ";": ","}  # the decimal mark that goes with a separator
NO_PROBABILITY = "so there is no probability"


class Scored(NamedTuple):
    cells: pd.DataFrame  # the file's own, as they were written
    probabilities: Floats  # with several classes, a column for each
    flags: "pd.Series[str]"
    notes: list[str]
    read_as: ReadOptions
    sheets: tuple[str, ...]
    actual: Indices | None = None  # each row's class in the file, as `read_actual` gives it

    def predicted(self, predictor: Predictor) -> Indices:
        """Each row's class, or NO_CLASS if it has no probability."""
        p = self.probabilities
        chosen = p.argmax(axis=1) if predictor.model.is_softmax else p >= predictor.threshold
        return np.where(_lacks_probability(p), NO_CLASS, chosen)

    def with_labels(self, predictor: Predictor) -> pd.DataFrame:
        names, predicted = predictor.class_names, self.predicted(predictor)
        given = names if predictor.model.is_softmax else names[1:]
        columns = self.probabilities.reshape(len(predicted), -1).T
        added: dict[str, Any] = dict(zip(map(probability_heading, given), columns, strict=True))
        added[f"predicted {predictor.target}"] = _in_words(predicted, names)
        if self.actual is not None:
            is_known = (self.actual != NO_CLASS) & (predicted != NO_CLASS)
            is_right = np.where(is_known, self.actual == predicted, NO_CLASS)
            added["correct"] = _in_words(is_right, ("no", "yes"))
        return append_columns(self.cells, added | {"flags": self.flags.array})


def probability_heading(class_name: str) -> str:
    return f"probability of {class_name}"


def _in_words(codes: Indices, words: tuple[str, ...]) -> Any:
    return pd.array(words, dtype="str").take(codes, allow_fill=True)


def _lacks_probability(probabilities: Floats) -> Flags:
    return np.isnan(probabilities.reshape(len(probabilities), -1).sum(axis=1))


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
    rows = read_new_rows(predictor, raw, name, options or ReadOptions())
    lines = rows.text.index
    refuse_large_matrix(len(lines), len(predictor.model.weights))
    X, doubts = _features(predictor, rows)
    with np.errstate(over="ignore", invalid="ignore"):
        probabilities = predictor.model.predict_proba(X)
    is_short, is_long = lines.isin(rows.short_lines), lines.isin(rows.long_lines)
    is_too_large = _lacks_probability(
        probabilities
    ) & ~predictor.model.preparation.terms.has_no_log(X)
    doubts += [
        Doubt(is_too_large, "a value is too large to score", NO_PROBABILITY),
        Doubt(is_short, "there are fewer fields than columns", "so the cells may have shifted"),
        Doubt(is_long, "there are more fields than columns", NO_PROBABILITY),
    ]
    probabilities[is_long] = np.nan
    actual = None
    if rows.target is not None:
        actual, about_labels = read_actual(predictor, rows.target, is_long)
        doubts += about_labels
    flags, notes = np.full(len(X), "", dtype=object), rows.notes
    for which, problem, treatment in doubts:
        if which.any():
            flags[which] += f"{problem}; "
            count, where = counted(int(which.sum()), "row"), on_lines(lines[which])
            notes.append(f"{count}: {problem}, {treatment} ({where}).")
    written = pd.Series(flags, dtype="str").str.removesuffix("; ")
    return Scored(rows.text, probabilities, written, notes, rows.read_as, rows.sheets, actual)


def _features(predictor: Predictor, rows: NewRows) -> tuple[Floats, list[Doubt]]:
    model, likely_mark = predictor.model, _likely_mark(predictor, rows)
    categories = {category.column: category for category in model.preparation.terms.categories}
    X, doubts = np.empty((len(rows.text), len(model.columns))), []
    for index, (column, written) in enumerate(zip(model.columns, rows.columns, strict=True)):
        chance_to_cancel()
        label = quoted(column.name)
        if column.levels is None:
            values, found = read_numbers(predictor, written, rows.read_as.decimal, likely_mark)
            problem = f"{label} is far outside the training range"
            far = predictor.far_outside(column.name, values)
            if column.log:
                has_no_log = values <= 0
                found.append(
                    Doubt(has_no_log, f"{label} is zero or less and has no log", NO_PROBABILITY)
                )
                far &= ~has_no_log
            found.append(Doubt(far, problem, "so the prediction is not reliable"))
        else:
            values, category = read_levels(predictor, written, column), categories[index]
            unseen = ~np.isin(values, category.kept + category.pooled) & ~np.isnan(values)
            counts_as = "a rare level" if category.pooled else "the reference level"
            problem = f"{label} has a level not seen in training"
            found = [Doubt(unseen, problem, f"so it was treated as {counts_as}")]
        is_missing = np.isnan(values) & ~np.logical_or.reduce([doubt.rows for doubt in found])
        found.append(Doubt(is_missing, f"{label} is missing", "so it was filled as in training"))
        doubts += [doubt for doubt in found if doubt.rows.any()]
        X[:, index] = values
    return X, doubts


def _likely_mark(predictor: Predictor, rows: NewRows) -> str | None:
    pairs = zip(predictor.model.columns, rows.columns, strict=True)
    numeric = [written for column, written in pairs if column.levels is None]
    cells = [cell for each in numeric for cell in each.cells.iloc[:200][~each.typed[:200]]]
    separator = "" if rows.sheets else rows.read_as.separator or ""
    return evident_mark(parse(cells)) or USUAL_MARKS.get(separator)

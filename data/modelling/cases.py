"""What a row stands for: one case, several cases, or one of several looks at the same subject."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core import InputError
from core.arrays import Flags, Floats, Indices, Labels
from data.limits import limits, refuse_above
from data.phrases import on_lines, quoted

from .roles import words_of

CASE, COUNT, TRIALS, FAILURES, SUBJECT = ROW_KINDS = (
    "case",
    "count",
    "trials",
    "failures",
    "subject",
)
OUTCOMES = ("no", "yes")  # the classes of a failure and of a success
PERCENT_WORDS = {"percent", "percentage", "pct"}


class RowMeaning(NamedTuple):
    kind: str = CASE
    column: str = ""  # holds the counts, the trials, the failures or the subjects

    @property
    def is_tally(self) -> bool:
        """Whether a row stands for several cases."""
        return self.kind == COUNT or self.counts_successes

    @property
    def counts_successes(self) -> bool:
        """Whether the target is a number of successes rather than a class."""
        return self.kind in (TRIALS, FAILURES)

    def described(self, target: str) -> str:
        """Continues "Each row is"."""
        column, successes = quoted(self.column), quoted(target)
        return {
            CASE: "one case",
            COUNT: f"a group of cases, and {column} says how many",
            TRIALS: f"a group of {column} cases, of which {successes} count as “yes”",
            FAILURES: f"a group of cases: {successes} count as “yes”, and {column} as “no”",
            SUBJECT: f"one of several from the same subject, named in {column}",
        }[self.kind]


class RowGuess(NamedTuple):
    meaning: RowMeaning
    is_sure: bool
    successes: str | None = None  # the target that goes with this meaning


class Cases(NamedTuple):
    rows: Indices  # each case's position in the table
    y: Labels


def are_counts(values: "pd.Series[Any]") -> bool:
    if values.dtype.kind != "f":
        return False
    parts = (values.iloc[:100].to_numpy(), values.to_numpy())
    return not any(_not_counts(part).any() for part in parts) and bool(values.max() > 0)


def _not_counts(values: Floats) -> Flags:
    return (values < 0) | (values % 1 > 0)


def whole_of(successes: "pd.Series[float]") -> float | None:
    """100 for a column of percentages, 1 for proportions, and None for plain numbers."""
    name = str(successes.name)
    if "%" in name or PERCENT_WORDS & set(words_of(name)):
        return 100 if successes.max() > 1 else 1
    return 1 if successes.max() <= 1 and (successes % 1 > 0).any() else None


def tally(meaning: RowMeaning, target: "pd.Series[Any]", column: "pd.Series[Any]") -> Floats:
    """A column with each row's cases, or two with its failures and its successes.

    They hold NaN where a cell is missing. `target` and `column` are indexed by lines of the file.
    """
    counts = _counts(column)
    if meaning.kind == COUNT:
        return np.where(target.notna(), counts, np.nan)[:, None]
    if meaning.kind == TRIALS and target.dtype.kind == "f" and (whole := whole_of(target)):
        target = (target / whole * counts).round()
    successes = _counts(target)
    failures = counts - successes if meaning.kind == TRIALS else counts
    if (failures < 0).any():
        raise InputError(
            f"{quoted(target.name)} is larger than {quoted(column.name)} on "
            f"{on_lines(column.index[failures < 0])}, so it cannot be the successes of those "
            f"trials. {_WHERE_TO_CHANGE}"
        )
    return np.column_stack([failures + 0 * successes, successes + 0 * failures])


_WHERE_TO_CHANGE = "Choose another target, or say on the Data page what a row stands for."


def _counts(column: "pd.Series[Any]") -> Floats:
    if column.dtype.kind != "f":
        raise InputError(f"{quoted(column.name)} holds labels, not counts. {_WHERE_TO_CHANGE}")
    values = column.to_numpy()
    if (wrong := _not_counts(values)).any():
        raise InputError(
            f"A count is a whole number from 0 up, but {quoted(column.name)} has "
            f"{values[wrong][0]:g} ({on_lines(column.index[wrong])}). {_WHERE_TO_CHANGE}"
        )
    return values


def one_row_each(counts: Floats, y: Labels) -> Cases:
    """Repeating a row gives the same fit as a binomial model, and all else works unchanged.

    `y` gives the class of each of the counts.
    """
    repeats = np.nan_to_num(counts).ravel()
    refuse_above(limits().rows, repeats.sum(), "With its counts added up, the table", "cases")
    places = np.repeat(np.arange(len(repeats)), repeats.astype(np.intp))
    return Cases(places // counts.shape[1], np.broadcast_to(y, counts.shape).ravel()[places])


def subject_numbers(column: "pd.Series[Any]") -> Indices:
    """A row that names no subject is a subject of its own."""
    numbers = pd.factorize(column)[0]
    return np.where(numbers < 0, len(numbers) + np.arange(len(numbers)), numbers)

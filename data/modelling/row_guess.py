"""Recognises a table whose rows are not independent cases.

A guess is sure when the names and the shape agree. With only one of them it is a suspicion, and
the visitor is asked.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from data.table import Table

from .cases import COUNT, SUBJECT, RowGuess, RowMeaning, are_counts
from .roles import (
    ALL_DIFFERENT,
    IDENTIFIER,
    ONE_VALUE,
    ROW_MARKS,
    TWO_NUMBERS,
    is_called,
    is_named_for_subjects,
    is_pivot_count,
    words_of,
)
from .target import outcome_columns
from .trial_guess import guess_trials, is_crossed, shares_beside
from .vocabulary import COUNT_WORDS, ID_WORDS, NAME_WORDS, TRIAL_WORDS

FEW_VALUES = 50  # in a column that classifies the cases of a count table


def guess_rows(table: Table, target: str | None) -> RowGuess | None:
    """`target` is the visitor's choice, if there is one."""
    frame = table.frame[[name for name in table.frame.columns if _may_describe(table, name)]]
    # Equal group sizes are common, and make the trials a constant column.
    usable = [name for name in frame.columns if table.left_out.get(name) in (None, ONE_VALUE)]
    numbers = [name for name in usable if _may_count(frame[name])]
    guesses = [
        *guess_trials(frame, numbers, target),
        *_counts(frame, [name for name in numbers if name not in (target, *table.left_out)]),
        *_subjects(table, target),
    ]
    return max(guesses, key=lambda guess: guess.is_sure, default=None)


def _may_describe(table: Table, name: str) -> bool:
    """A row's own number would make every row look like a group of its own."""
    return table.left_out.get(name) not in (*ROW_MARKS, IDENTIFIER) or describes_groups(table, name)


def describes_groups(table: Table, name: str) -> bool:
    """In a table of groups, a column such as dose or town differs in every row, as an id does."""
    is_named = not (ID_WORDS | {"row", "rownames", "index", "column"}) & set(words_of(name))
    return table.left_out.get(name) in ROW_MARKS and is_named


def _may_count(column: "pd.Series[float]") -> bool:
    return are_counts(column) and column.max() > 1


def _counts(frame: pd.DataFrame, numbers: list[str]) -> Iterator[RowGuess]:
    """A count table lists each combination of a few labels once, with how often it occurred."""
    values = frame.head(2000).nunique()
    named = [n for n in numbers if is_called(n, COUNT_WORDS) or is_pivot_count(n)]
    for name in named or sorted(numbers, key=lambda name: values[name])[-1:]:
        labels = frame.drop(columns=[name, *shares_beside(frame, name)])
        meaning, is_table = RowMeaning(COUNT, name), is_crossed(labels, 0.25 if named else 0.75)
        if named:
            could_be_trials = is_called(name, TRIAL_WORDS - {"n"})
            is_labelled = labels.shape[1] > 1 and values[labels.columns].min() <= FEW_VALUES
            if is_table or (is_labelled and not could_be_trials):
                yield RowGuess(meaning, is_table)
        elif is_table and values[name] > len(frame) ** 0.5:
            # Counts differ far more than a measurement such as body weight does.
            is_varied = values[name] > len(frame) / 2 and frame[name].max() > 3 * frame[name].min()
            is_full = len(frame) >= 8 and is_crossed(labels, 1)
            yield RowGuess(meaning, is_full and is_varied and bool(outcome_columns(labels)))


def _subjects(table: Table, target: str | None) -> Iterator[RowGuess]:
    possible = (None, IDENTIFIER, ALL_DIFFERENT, TWO_NUMBERS)
    names = [n for n in table.frame.columns if n != target and table.left_out.get(n) in possible]
    for name in sorted(names, key=lambda name: not is_named_for_subjects(name)):
        column, is_identifier = table.frame[name], table.left_out.get(name) == IDENTIFIER
        is_named = is_named_for_subjects(name) or bool(ID_WORDS & set(words_of(name)))
        is_named = is_named or is_called(name, NAME_WORDS)
        if not (is_identifier or is_named or _is_serial_code(column)):
            continue
        subjects, rows = column.nunique(), column.count()
        if is_identifier and subjects < rows:
            yield RowGuess(RowMeaning(SUBJECT, name), is_named or subjects < 0.95 * rows)
        elif 10 <= subjects <= rows / 2 and (is_named or _is_even(column)):
            yield RowGuess(RowMeaning(SUBJECT, name), False)


def _is_even(column: "pd.Series[str]") -> bool:
    """Subjects are seen about equally often, and the levels of a category seldom are."""
    counts = column.value_counts()
    return bool(counts.max() <= 2 * counts.mean())


def _is_serial_code(column: "pd.Series[str]") -> bool:
    """Such as P01, P02 and P03."""
    if column.dtype.kind == "f":
        return False
    first = column.head(200).dropna()
    stems = first.str.rstrip("0123456789")
    return bool(np.all(stems != first)) and stems.nunique() == 1 and len(stems.iloc[0]) <= 8

"""Recognises a table whose rows are not independent cases.

A guess is sure when the names and the shape agree. With only one of them it is a suspicion, and
the visitor is asked.
"""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np
import pandas as pd

from data.table import Table

from .cases import COUNT, FAILURES, SUBJECT, TRIALS, RowMeaning, are_counts, whole_of
from .roles import IDENTIFIER, ROW_MARKS, is_named_for_subjects, words_of
from .target import guess_target, is_named_as_target, says_yes_or_no
from .vocabulary import COUNT_WORDS, FAILURE_WORDS, ID_WORDS, SUCCESS_WORDS, TRIAL_WORDS

FEW_VALUES = 50  # in a column that classifies the cases of a count table
SMALL_TABLE = 100
FILLERS = {"n", "no", "num", "number", "nr", "of", "count", "#"}  # as in "n_dead"


class RowGuess(NamedTuple):
    meaning: RowMeaning
    is_sure: bool
    successes: str | None = None  # the target that goes with this meaning


def guess_rows(table: Table, target: str | None) -> RowGuess | None:
    """`target` is the visitor's choice, if there is one."""
    frame = table.frame[[name for name in table.frame.columns if _may_describe(table, name)]]
    numbers = [
        name for name in frame.columns if name not in table.left_out and _may_count(frame[name])
    ]
    guesses = [
        *_trials(table, frame, numbers, target),
        *_counts(frame, [name for name in numbers if name != target]),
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


def _is_called(name: str, vocabulary: set[str]) -> bool:
    words = words_of(name)
    return (
        " ".join(words) in vocabulary
        or " ".join(w for w in words if w not in FILLERS) in vocabulary
    )


def _all_differ(rows: pd.DataFrame) -> bool:
    return not rows.empty and not any(part.duplicated().any() for part in (rows.head(500), rows))


def _counts(frame: pd.DataFrame, numbers: list[str]) -> Iterator[RowGuess]:
    """A count table lists each combination of a few labels once, with how often it occurred."""
    values = frame.head(2000).nunique()
    named = [name for name in numbers if _is_called(name, COUNT_WORDS)]
    for name in named or sorted(numbers, key=lambda name: values[name])[-1:]:
        spare = [name, *shares_beside(frame, name)]
        others = values.drop(spare)
        is_labelled = len(others) > 1 and others.min() <= FEW_VALUES
        # The share of all possible combinations that are listed
        crossed = len(frame) / max(prod(others.tolist()), 1)
        is_table = is_labelled and others.max() < len(frame) and crossed >= 0.25
        is_table = is_table and _all_differ(frame[others.index])
        if named:
            is_plain = _is_called(name, COUNT_WORDS - TRIAL_WORDS) or words_of(name) == ["n"]
            if is_table or (is_plain and is_labelled):
                yield RowGuess(RowMeaning(COUNT, name), is_table)
        elif is_table and crossed >= 0.75 and len(frame) >= 4 and values[name] > len(frame) ** 0.5:
            is_full = crossed == 1 and len(frame) >= 8 and values[name] > len(frame) / 2
            yield RowGuess(RowMeaning(COUNT, name), is_full and _has_outcome(frame[others.index]))


def _has_outcome(frame: pd.DataFrame) -> bool:
    """Whether a column of two classes is plainly what the table is about."""
    two_valued = frame.columns[frame.head(2000).nunique() == 2]
    return any(is_named_as_target(name) or says_yes_or_no(frame[name]) for name in two_valued)


def _trials(
    table: Table, frame: pd.DataFrame, numbers: list[str], target: str | None
) -> Iterator[RowGuess]:
    """One column counts the successes, and another the failures or all the trials."""
    # Equal group sizes are common, and make the trials a constant column.
    totals = [n for n in frame.columns if _is_called(n, TRIAL_WORDS) and _may_count(frame[n])]
    failures = [name for name in numbers if _is_called(name, FAILURE_WORDS)]
    named = [name for name in numbers if _is_called(name, SUCCESS_WORDS)]
    shares = [n for n in frame.columns if totals and table.is_numeric(n) and whole_of(frame[n])]
    usual = target or guess_target(table.frame, table.left_out)
    if target:
        candidates = [target] if target in numbers + shares else []
    else:
        unnamed = numbers[::-1] + shares if totals else [usual] if usual in numbers else []
        candidates = list(dict.fromkeys(named + failures + unnamed))
    for successes in candidates:
        is_named = successes in named + failures
        is_plausible = len(frame) <= SMALL_TABLE or successes in named
        pairs = [(TRIALS, name, True) for name in totals]
        pairs += [(FAILURES, name, True) for name in failures if successes in named]
        pairs += [
            (TRIALS, name, False) for name in numbers[::-1] if is_plausible and successes == usual
        ]
        for kind, name, is_partner_named in pairs:
            if name == successes or (
                kind == TRIALS and not _is_part(frame[successes], frame[name])
            ):
                continue
            meaning = RowMeaning(kind, name)
            others = frame.drop(
                columns=[name, successes, *spare_columns(frame, meaning, successes)]
            )
            has_class = _has_outcome(others)
            if others.empty or (has_class and not (is_named and is_partner_named)):
                continue
            if is_partner_named and is_named and (not has_class or _all_differ(others)):
                yield RowGuess(meaning, not has_class or len(frame) <= SMALL_TABLE, successes)
            elif _all_differ(others) and (is_partner_named or others.shape[1] <= 3):
                # Without a name to go by, it must be the only number that can be the successes.
                rivals = [n for n in others if n in numbers and _is_part(frame[n], frame[name])]
                yield RowGuess(meaning, is_partner_named and is_plausible and not rivals, successes)


def _is_part(part: "pd.Series[float]", whole: "pd.Series[float]") -> bool:
    return not (part > (whole_of(part) or whole)).any() and not part.equals(whole)


def spare_columns(frame: pd.DataFrame, meaning: RowMeaning, target: str) -> list[str]:
    """Columns that only repeat the counts, as a total, a remainder or a share."""
    if meaning.kind == COUNT:
        return [name for name in shares_beside(frame, meaning.column) if name != target]
    numbers = frame.select_dtypes(float).head(2000)
    if not meaning.counts_successes or not {target, meaning.column} <= set(numbers):
        return []
    yes, other = numbers[target], numbers[meaning.column]
    trials = other if meaning.kind == TRIALS else other + yes
    yes = (yes / whole * trials).round() if (whole := whole_of(yes)) else yes
    copies = [(trials, 0.0), (yes, 0.0), (trials - yes, 0.0)]
    for part in (yes, trials - yes):
        copies += [(part / trials, 0.0051), (100 * part / trials, 0.51)]
    return [
        name
        for name in numbers.columns.drop([target, meaning.column])
        if any((numbers[name] - copy).abs().max() <= rounding for copy, rounding in copies)
    ]


def shares_beside(frame: pd.DataFrame, counts: str) -> list[str]:
    """Frequency tables often print each count as a percentage too."""
    numbers = frame.head(2000).select_dtypes(float)
    if counts not in numbers or len(numbers.columns) > FEW_VALUES:
        return []
    share = numbers[counts] / numbers[counts].sum()
    return [
        name
        for name in numbers.columns.drop(counts)
        if whole_of(numbers[name]) == 100 or (numbers[name] - share).abs().max() <= 0.0051
    ]


def _subjects(table: Table, target: str | None) -> Iterator[RowGuess]:
    names = [name for name in table.frame.columns if name != target]
    for name in sorted(names, key=lambda name: not is_named_for_subjects(name)):
        column, is_identifier = table.frame[name], table.left_out.get(name) == IDENTIFIER
        is_named = is_named_for_subjects(name) or bool(ID_WORDS & set(words_of(name)))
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

"""Finds the two columns of a table of groups: the successes, and the failures or the trials."""

from collections.abc import Iterator
from itertools import combinations, pairwise, permutations
from math import prod

import pandas as pd

from .cases import COUNT, FAILURES, TRIALS, RowGuess, RowMeaning, whole_of
from .roles import is_called, words_of
from .target import outcome_columns, yes_or_no
from .vocabulary import FAILURE_WORDS, SUCCESS_WORDS, TRIAL_WORDS

FEW_GROUPS, SMALL_TABLE = 30, 100  # rows
MOST_NUMBERS = 8  # columns of whole numbers that are tried in every combination


def guess_trials(frame: pd.DataFrame, numbers: list[str], target: str | None) -> Iterator[RowGuess]:
    """`numbers` are the columns that could be counts. The likeliest guess comes first."""
    for guess in _candidates(frame, numbers):
        meaning, successes = guess.meaning, str(guess.successes)
        if meaning.kind == FAILURES and target == meaning.column:
            meaning, successes = RowMeaning(FAILURES, successes), meaning.column
        if target not in (None, successes):
            continue
        pair = [successes, meaning.column]
        others = frame.drop(columns=pair + spare_columns(frame, meaning, successes))
        # With an outcome of its own, a row is a case, unless rows are every mix of some labels.
        is_about_cases = bool(outcome_columns(others)) and not is_crossed(others, 0.5)
        if not others.empty and (guess.is_sure or not is_about_cases):
            is_sure = guess.is_sure and not is_about_cases
            if is_sure or len(frame) <= SMALL_TABLE or all_differ(others):
                yield RowGuess(meaning, is_sure, successes)


def _candidates(frame: pd.DataFrame, numbers: list[str]) -> Iterator[RowGuess]:
    """Each is sure if the columns' names leave no other reading."""
    totals = [name for name in numbers if is_called(name, TRIAL_WORDS)]
    varied = [n for n in numbers if n not in totals and frame[n].min() < frame[n].max()]
    successes = [name for name in varied if is_called(name, SUCCESS_WORDS)]
    failures = [name for name in varied if is_called(name, FAILURE_WORDS)]
    few = [n for n in varied if frame[n].max() > 3] if len(varied) <= MOST_NUMBERS else []

    def parts_of(total: str, names: list[str]) -> list[str]:
        return [name for name in names if _is_part(frame[name], frame[total])]

    for total in totals:
        yield from (
            RowGuess(RowMeaning(TRIALS, total), True, n) for n in parts_of(total, successes)
        )
    for yes, no in permutations(dict.fromkeys(successes + failures + few), 2):
        if (yes in successes and no in failures) or _are_opposites(yes, no):
            yield RowGuess(RowMeaning(FAILURES, no), True, yes)
    for no, yes in combinations(few, 2):
        if any((frame[no] + frame[yes]).equals(frame[total]) for total in totals):
            yield RowGuess(RowMeaning(FAILURES, no), False, yes)
    for total in totals:
        shares = [name for name in frame.select_dtypes(float).columns if whole_of(frame[name])]
        parts = (
            parts_of(total, failures) or parts_of(total, varied[::-1]) or parts_of(total, shares)
        )
        is_plain = len(parts) == 1 and len(frame) <= FEW_GROUPS and not outcome_columns(frame)
        yield from (RowGuess(RowMeaning(TRIALS, total), is_plain, name) for name in parts)
    for name in successes:
        wholes = [other for other in numbers[::-1] if parts_of(other, [name])]
        yield from (RowGuess(RowMeaning(TRIALS, total), False, name) for total in wholes)
    if len(frame) <= SMALL_TABLE and len(frame.columns) <= 6:
        for first, second in reversed(list(pairwise(few))):
            if not all_differ(frame.drop(columns=[first, second])):
                continue
            part, whole = sorted((first, second), key=lambda name: frame[name].sum())
            if parts_of(whole, [part]):
                yield RowGuess(RowMeaning(TRIALS, whole), False, part)
            elif len(few) == 2:
                yield RowGuess(RowMeaning(FAILURES, second), False, first)


def _are_opposites(yes: str, no: str) -> bool:
    """Such as 1 and 0, Ja and Nein, or "Cured" and "Not cured"."""
    plain, negated = ("".join(words_of(name)) for name in (yes, no))
    says_no = yes_or_no(no, [yes]) < 0
    return says_no and (yes_or_no(yes, [no]) > 0 or (negated != plain and negated.endswith(plain)))


def _is_part(part: "pd.Series[float]", whole: "pd.Series[float]") -> bool:
    return not (part > (whole_of(part) or whole)).any() and not part.equals(whole)


def all_differ(rows: pd.DataFrame) -> bool:
    return not rows.empty and not any(part.duplicated().any() for part in (rows.head(500), rows))


def is_crossed(labels: pd.DataFrame, share: float) -> bool:
    """Whether the rows list this share of all combinations of their labels, each only once."""
    values = labels.head(2000).nunique()
    is_full = len(labels) >= share * prod(values.tolist())
    return len(values) > 1 and values.max() < len(labels) and is_full and all_differ(labels)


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
    if counts not in numbers or len(numbers.columns) > 50:
        return []
    share = numbers[counts] / numbers[counts].sum()
    return [
        name
        for name in numbers.columns.drop(counts)
        if whole_of(numbers[name]) == 100 or (numbers[name] - share).abs().max() <= 0.0051
    ]

"""Columns that would mislead a model: identifiers, dates, free text, constants and copies."""

import re
from typing import Any

import numpy as np
import pandas as pd

from core.cancelling import chance_to_cancel
from data.reading.header import ROW_NAMES

from .vocabulary import FILLER_WORDS, ID_WORDS, PIVOT_WORDS, SERIAL_WORDS, SUBJECT_WORDS, TEXT_WORDS

_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|(?:em|o)ber)?\.?"
)
_WORD = r"[^0-9\s,./-]{3,12}\.?"  # the name of a month or a weekday, in any language
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th|er|\.)?", r"(?:1[89]|20)\d\d"
_DATES = (
    r"\d{1,4}[-/.] ?\d\d?[-/.] ?\d{2,4}",  # 2023-02-01, 1. 2. 2023
    rf"{_YEAR}[-/.] ?\d\d?[-/.] ?\d",  # 2023/2/1
    rf"{_YEAR}[-/](?:0[1-9]|1[0-2])|(?:0?[1-9]|1[0-2])/{_YEAR}",  # 2023-02, 2/2023
    rf"{_YEAR}[年년] ?\d\d?[月월].*",
    rf"{_DAY}[- /](?:de )?{_WORD}[- /,]+(?:de )?{_YEAR}",  # 1 février 2023
    rf"{_DAY}[- /]?{_MONTH}[- /,]*\d{{2,4}}",  # 01-Feb-23
    rf"{_MONTH}[- ](?:{_DAY},? )?(?:{_YEAR}|\d\d)",  # Feb 1, 2023; Feb-23
)
DATE = rf"(?i)(?:{_WORD},? )?(?:{'|'.join(_DATES)})(?:[ T.,].*)?"
TIME = r"(?i)\d\d?[:h][0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?| uhr| ?h)?|\d\d? ?[ap]m"

ONE_VALUE, IDENTIFIER = "it has only one value", "it is an identifier"
RUNNING_NUMBER = "it numbers the rows"
ALL_DIFFERENT = "nearly every row has its own value, like an identifier"
FRACTION = r"\d+ ?/ ?\d+"
TWO_NUMBERS = (
    "each cell holds two numbers, like 2/20. If they are successes out of trials, put them in two "
    "columns and upload the file again"
)
ROW_MARKS = (RUNNING_NUMBER, ALL_DIFFERENT, TWO_NUMBERS)


def words_of(name: str) -> list[str]:
    """ "customerID" and "customer_id" are both "customer", "id"."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def is_called(name: str, vocabulary: set[str]) -> bool:
    words = words_of(name)
    essential = [word for word in words if word not in FILLER_WORDS]
    return " ".join(words) in vocabulary or " ".join(essential) in vocabulary


def is_pivot_count(name: str) -> bool:
    """Such as "Count of ID", which is how a spreadsheet names the counts of a pivot table."""
    return " ".join(words_of(name)[:2]) in PIVOT_WORDS


def is_named_for_subjects(name: str) -> bool:
    """Such as "id", "patient" or "Subject no"."""
    words = set(words_of(name))
    named = words - ID_WORDS - SERIAL_WORDS - {"name"}
    return named <= SUBJECT_WORDS and bool(named or words & ID_WORDS)


def _names_subjects(name: str, values: "pd.Series[Any]") -> bool:
    """A few words under "subject" or "student" are levels instead, such as Maths or Yes."""
    if not is_named_for_subjects(name):
        return False
    if values.dtype.kind == "f":
        return values.nunique() >= 5 and not (values % 1).any()
    return values.nunique() >= (5 if values.head(100).str.contains(r"\d").all() else 20)


def find_left_out(frame: pd.DataFrame) -> dict[str, str]:
    # A measurement with fractions is settled by its first rows, without copying the rest.
    first = frame.head(100).select_dtypes(float)
    measured = first.columns[(first % 1 > 0).any() & (first.max() > first.min())]
    others = frame.columns.difference(measured, sort=False)
    reasons = {name: _reason(name, frame[name].dropna(), frame.shape) for name in others}
    return {str(name): reason for name, reason in reasons.items() if reason}


def _reason(name: Any, values: "pd.Series[Any]", shape: tuple[int, int]) -> str | None:
    chance_to_cancel()
    if values.empty:
        return "it is empty"
    if all((part == values.iloc[0]).all() for part in (values.iloc[:100], values)):
        return ONE_VALUE
    if name == ROW_NAMES:
        return "it names the rows"
    if is_pivot_count(name):
        return None
    if values.dtype.kind == "f":
        reason = _number_reason(words_of(name), values, shape[1])
    else:
        reason = _label_reason(words_of(name), values, shape[0])
    return IDENTIFIER if reason != RUNNING_NUMBER and _names_subjects(name, values) else reason


def _number_reason(words: list[str], values: "pd.Series[float]", columns: int) -> str | None:
    if (values.iloc[:1000] % 1 != 0).any():
        return None
    is_id = bool(ID_WORDS & {words[0], words[-1]})
    is_serial = is_id or words[-1] in SERIAL_WORDS or words[0] in ("unnamed", "column")
    # A short run such as 1, 2, 3, 4, or the only column beside the target, may be a real measure.
    may_count_rows = is_serial or (len(values) >= 20 and columns > 2 and values.iloc[0] in (0, 1))
    if may_count_rows and (np.diff(values) == 1).all() and (words[0] != "column" or columns > 2):
        return RUNNING_NUMBER
    # A few rows that all differ prove little, and a column called "No" may count those who said no.
    if is_serial and words[0] != "column" and (is_id or len(values) >= 20):
        distinct = values.nunique()
        if distinct >= 0.95 * len(values) or (is_id and distinct > 30):
            return IDENTIFIER
    if words[-1] in ("date", "timestamp") and values.min() > 10_000:
        return "it holds dates"
    return None


def _label_reason(words: list[str], values: "pd.Series[str]", rows: int) -> str | None:
    sample = values.iloc[:: max(1, len(values) // 5000)]
    distinct = pd.Series(sample.unique(), dtype="str")
    if sample.str.fullmatch(DATE).mean() >= 0.8:
        return "it holds dates"
    if sample.str.fullmatch(TIME).mean() >= 0.8:
        return "it holds times"
    is_prose = distinct.str.count(" ").mean() >= 3
    is_varied = len(distinct) > max(12, len(sample) / 2) or len(distinct) == len(sample) >= 5
    is_aside = words[-1] in TEXT_WORDS or len(values) < rows / 4
    if is_prose and (is_varied or is_aside):
        return "it is free text"
    if ID_WORDS & {words[0], words[-1]} and (len(distinct) > 30 or len(distinct) == len(sample)):
        return IDENTIFIER
    if is_varied and sample.str.fullmatch(FRACTION).all():
        return TWO_NUMBERS
    return ALL_DIFFERENT if is_varied else None


def copies_of(
    target: str, frame: pd.DataFrame, labels: "pd.Series[Any] | None" = None
) -> list[str]:
    """Columns that say the same as the target (or as `labels`, its two classes) in other words."""
    answers = [frame[target]] if labels is None else [frame[target], labels]
    others = [str(name) for name in frame if name != target]
    return [name for name in others if any(_same_story(frame[name], answer) for answer in answers)]


def _same_story(column: "pd.Series[Any]", answer: "pd.Series[Any]") -> bool:
    chance_to_cancel()
    for rows in (slice(None, None, max(1, len(column) // 300)), slice(None)):
        a, b = pd.factorize(column.iloc[rows])[0], pd.factorize(answer.iloc[rows])[0]
        both = (a >= 0) & (b >= 0)
        a, b = a[both], b[both]
        pairs = len(pd.unique(a * (b.max(initial=0) + 1) + b))
        if not pairs == len(pd.unique(a)) == len(pd.unique(b)):
            return False
    if pairs > len(a) / 2:  # any two columns of all-different values pair off
        return bool(len(a) > 2 and column.equals(answer))
    return pairs > 1

"""Columns that would mislead a model: identifiers, dates, free text, constants and copies."""

import re
from typing import Any

import numpy as np
import pandas as pd

from data.reading.header import ROW_NAMES

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    rf"(?i)(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}|\d\d?[- ]{MONTH}[- ,]+\d{{2,4}}"
    rf"|{MONTH} \d\d?,? \d{{4}}|\d\d?:\d\d:\d\d)(?:[ T.].*)?"
)
ONE_VALUE = "it has only one value"
ID_WORDS = {"id", "uuid", "guid"}
SERIAL_WORDS = {
    "number",
    "no",
    "nr",
    "num",
    "key",
    "code",
    "index",
    "row",
    "rownames",
    "serial",
    "#",
}
TEXT_WORDS = {"comment", "comments", "note", "notes", "remarks", "description"}


def words_of(name: str) -> list[str]:
    """ "customerID" and "customer_id" are both "customer", "id"."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def find_left_out(frame: pd.DataFrame) -> dict[str, str]:
    # A measurement with fractions is settled by its first rows, without copying the rest.
    first = frame.head(100).select_dtypes(float)
    measured = first.columns[(first % 1 > 0).any() & (first.max() > first.min())]
    others = frame.columns.difference(measured, sort=False)
    reasons = {name: _reason(name, frame[name].dropna(), frame.shape) for name in others}
    return {str(name): reason for name, reason in reasons.items() if reason}


def _reason(name: Any, values: "pd.Series[Any]", shape: tuple[int, int]) -> str | None:
    if values.empty:
        return "it is empty"
    if all((part == values.iloc[0]).all() for part in (values.iloc[:100], values)):
        return ONE_VALUE
    if name == ROW_NAMES:
        return "it names the rows"
    if values.dtype.kind == "f":
        return _number_reason(words_of(name), values, shape[1])
    return _label_reason(words_of(name), values, shape[0])


def _number_reason(words: list[str], values: "pd.Series[float]", columns: int) -> str | None:
    if (values.iloc[:1000] % 1 != 0).any():
        return None
    is_id = bool(ID_WORDS & {words[0], words[-1]})
    is_serial = is_id or words[-1] in SERIAL_WORDS or words[0] in ("unnamed", "column")
    # A short run such as 1, 2, 3, 4, or the only column beside the target, may be a real measure.
    may_count_rows = is_serial or (len(values) >= 20 and columns > 2 and values.iloc[0] in (0, 1))
    if may_count_rows and (np.diff(values) == 1).all() and (words[0] != "column" or columns > 2):
        return "it numbers the rows"
    if is_serial and words[0] != "column":
        distinct = values.nunique()
        if distinct >= 0.95 * len(values) or (is_id and distinct > 30):
            return "it is an identifier"
    if words[-1] in ("date", "timestamp") and values.min() > 10_000:
        return "it holds dates"
    return None


def _label_reason(words: list[str], values: "pd.Series[str]", rows: int) -> str | None:
    sample = values.iloc[:: max(1, len(values) // 5000)]
    distinct = pd.Series(sample.unique(), dtype="str")
    if sample.str.fullmatch(DATE).mean() >= 0.8:
        return "it holds dates"
    is_prose = distinct.str.count(" ").mean() >= 3
    is_varied = len(distinct) > max(12, len(sample) / 2) or len(distinct) == len(sample) >= 5
    is_aside = words[-1] in TEXT_WORDS or len(values) < rows / 4
    if is_prose and (is_varied or is_aside):
        return "it is free text"
    if ID_WORDS & {words[0], words[-1]} and (len(distinct) > 30 or len(distinct) == len(sample)):
        return "it is an identifier"
    return "nearly every row has its own value, like an identifier" if is_varied else None


def copies_of(
    target: str, frame: pd.DataFrame, labels: "pd.Series[Any] | None" = None
) -> list[str]:
    """Columns that say the same as the target (or as `labels`, its two classes) in other words."""
    answers = [frame[target]] if labels is None else [frame[target], labels]
    others = [str(name) for name in frame if name != target]
    return [name for name in others if any(_same_story(frame[name], answer) for answer in answers)]


def _same_story(column: "pd.Series[Any]", answer: "pd.Series[Any]") -> bool:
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

"""Which column is the answer, and which of its values count as positive."""

import re
from typing import Any

import numpy as np
import pandas as pd

from core.prepare.encoding import label_of
from data.reading.labels import in_natural_order

from .roles import ONE_VALUE, words_of
from .vocabulary import (
    EVENT_WORDS,
    NEGATING_PREFIXES,
    NO_WORDS,
    TARGET_WORDS,
    UNKNOWN_WORDS,
    YES_WORDS,
)

MOST_CLASSES = 50  # of which some can be set against the rest
SEVERAL = range(3, 11)  # how many classes softmax takes
FEW_ROWS = 10


def guess_target(frame: pd.DataFrame, left_out: dict[str, str]) -> str:
    """A constant column can win, so that a file with one class is not trained on something else."""
    names = [str(name) for name in frame if left_out.get(str(name), ONE_VALUE) == ONE_VALUE]
    names = names or [str(frame.columns[-1])]
    sample = frame.iloc[:: max(1, len(frame) // 5000)]

    def merit(name: str) -> tuple[float, int]:
        values, words = sample[name].nunique(), words_of(name)
        score = -1.0 if name in left_out else 2.0 if values <= 2 else 0.0 if values <= 10 else -5.0
        score += 4 * (" ".join(words) in TARGET_WORDS) + 2 * (words[-1] in EVENT_WORDS)
        score -= 6 * (sample[name].count() < len(sample) / 5)  # a note beside the table
        score -= 3 * (words[-1] in ("year", "month", "day"))
        score += 2.5 * (name == names[-1]) + (name == names[0] and name not in left_out)
        return score, names.index(name)

    return max(names, key=merit)


def outcome_columns(frame: pd.DataFrame) -> list[str]:
    """Columns of two classes that are plainly an outcome, by their name or by saying yes and no."""

    def is_outcome(name: str) -> bool:
        words = words_of(name)
        labels = [str(label_of(value)) for value in first[name].dropna().unique()]
        is_named = " ".join(words) in TARGET_WORDS or words[-1] in EVENT_WORDS
        return len(labels) == 2 and (is_named or any(yes_or_no(each, labels) for each in labels))

    first = frame.head(2000)
    return list(filter(is_outcome, first.columns[first.nunique() == 2]))


def yes_or_no(label: str, labels: list[str]) -> int:
    """1 if the label says yes, -1 if it says no, and otherwise 0."""
    text = label.casefold().rstrip(".!\ufe0f")
    negations = {prefix + other.casefold() for other in labels for prefix in NEGATING_PREFIXES}
    if text in YES_WORDS:
        return 1
    return -(text in NO_WORDS or words_of(label)[0] in NO_WORDS or text in negations)


def classes_of(column: "pd.Series[Any]") -> dict[str, int] | None:
    """The rows in each class. None for a numeric column with over two values, which is cut."""
    if column.dtype.kind == "f" and (column.iloc[:1000].nunique() > 2 or column.nunique() > 2):
        return None
    counts = {str(label_of(value)): int(n) for value, n in column.value_counts().items()}
    return {label: counts[label] for label in in_natural_order(counts)}


def whole_number_classes(column: "pd.Series[Any]") -> dict[str, int] | None:
    """The rows of each value, if a column holds several whole numbers that could be classes."""
    if column.dtype.kind != "f" or column.iloc[:1000].nunique() > SEVERAL[-1]:
        return None
    values = np.sort(column.dropna().unique())
    if len(values) not in SEVERAL or (values % 1).any():
        return None
    counts = column.value_counts()
    return {str(label_of(value)): int(counts[value]) for value in values}


def guess_positive(classes: dict[str, int]) -> tuple[str, ...]:
    """By meaning, else the higher number, else the rarer class. Row order plays no part."""
    labels = list(classes)
    if len(labels) != 2:
        by_size = sorted(labels, key=lambda label: -classes[label])
        return tuple(sorted(by_size, key=lambda label: not _is_yes(label))[:1])
    if all(re.fullmatch(r"-?[0-9.]+", label) for label in labels):
        return (labels[1],)

    def merit(label: str) -> tuple[int, int, int]:
        return yes_or_no(label, labels), -classes[label], labels.index(label)

    return (max(labels, key=merit),)


def _is_yes(label: str) -> bool:
    """Among several classes, a single letter or digit is only a code."""
    return label.casefold() in YES_WORDS and not (len(label) == 1 and label.isascii())


def stray_values(column: "pd.Series[Any]") -> dict[str, int]:
    """The rows of each value that is rare beside two classes, or that says "unknown"."""
    if column.iloc[:1000].nunique() > 10:
        return {}
    counts = {str(label_of(value)): int(rows) for value, rows in column.value_counts().items()}
    strays = _strays_among(counts)
    is_count = column.dtype.kind == "f" and column.max() - column.min() < len(counts)
    return {} if is_count or len(counts) - len(strays) < 2 else strays


def _strays_among(counts: dict[str, int]) -> dict[str, int]:
    """`counts` has the most common label first."""
    total, beyond_two = sum(counts.values()), list(counts)[2:]
    has_two_classes = sum(counts[label] for label in beyond_two) <= total / 10
    return {
        label: rows
        for label, rows in counts.items()
        if _says_unknown(label)
        or (label in beyond_two and (has_two_classes or rows <= min(2, total / 20)))
    }


def _says_unknown(label: str) -> bool:
    return " ".join(words_of(label)) in UNKNOWN_WORDS


def doubtful_classes(classes: dict[str, int]) -> list[str]:
    """The strays among them. Unless the target is yes/no, one with enough rows is a rare class."""
    counts = dict(sorted(classes.items(), key=lambda each: -each[1]))
    main = list(counts)[:2]
    is_yes_or_no = {yes_or_no(label, main) for label in main} == {1, -1}
    return [
        label
        for label, rows in _strays_among(counts).items()
        if is_yes_or_no or rows < FEW_ROWS or _says_unknown(label)
    ]


def guess_cut(column: "pd.Series[float]") -> float:
    """The value that divides the rows most evenly into "below" and "at or above"."""
    values, counts = np.unique(column.dropna(), return_counts=True)
    below = np.cumsum(counts)[:-1]
    return float(values[1:][np.abs(below - counts.sum() / 2).argmin()])

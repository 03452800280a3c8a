"""Which column is the answer, and which of its values count as positive."""

import re
from typing import Any

import numpy as np
import pandas as pd

from core.prepare.encoding import label_of
from data.reading.labels import in_natural_order

from .roles import ONE_VALUE, words_of
from .vocabulary import EVENT_WORDS, NEGATING_PREFIXES, NO_WORDS, TARGET_WORDS, YES_WORDS

MOST_CLASSES = 50


def guess_target(frame: pd.DataFrame, left_out: dict[str, str]) -> str:
    """A constant column can win, so that a file with one class is not trained on something else."""
    names = [str(name) for name in frame if left_out.get(str(name), ONE_VALUE) == ONE_VALUE]
    names = names or [str(frame.columns[-1])]
    sample = frame.iloc[:: max(1, len(frame) // 5000)]

    def merit(name: str) -> tuple[float, int]:
        values, words = sample[name].nunique(), words_of(name)
        score = -1.0 if name in left_out else 2.0 if values <= 2 else 0.0 if values <= 10 else -5.0
        score += 4 * (" ".join(words) in TARGET_WORDS) + 2 * (words[-1] in EVENT_WORDS)
        score -= 3 * (words[-1] in ("year", "month", "day"))
        score += 2.5 * (name == names[-1]) + (name == names[0] and name not in left_out)
        return score, names.index(name)

    return max(names, key=merit)


def is_named_as_target(name: str) -> bool:
    words = words_of(name)
    return " ".join(words) in TARGET_WORDS or words[-1] in EVENT_WORDS


def says_yes_or_no(column: "pd.Series[Any]") -> bool:
    labels = [str(label_of(value)) for value in column.dropna().unique()]
    return any(_meaning(label, labels) for label in labels)


def _meaning(label: str, labels: list[str]) -> int:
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


def guess_positive(classes: dict[str, int]) -> tuple[str, ...]:
    """By meaning, else the higher number, else the rarer class. Row order plays no part."""
    labels = list(classes)
    if len(labels) != 2:
        by_size = sorted(labels, key=lambda label: -classes[label])
        return tuple(sorted(by_size, key=lambda label: not _is_yes(label))[:1])
    if all(re.fullmatch(r"-?[0-9.]+", label) for label in labels):
        return (labels[1],)

    def merit(label: str) -> tuple[int, int, int]:
        return _meaning(label, labels), -classes[label], labels.index(label)

    return (max(labels, key=merit),)


def _is_yes(label: str) -> bool:
    """Among several classes, a single letter or digit is only a code."""
    return label.casefold() in YES_WORDS and not (len(label) == 1 and label.isascii())


def guess_cut(column: "pd.Series[float]") -> float:
    """The value that divides the rows most evenly into "below" and "at or above"."""
    values, counts = np.unique(column.dropna(), return_counts=True)
    below = np.cumsum(counts)[:-1]
    return float(values[1:][np.abs(below - counts.sum() / 2).argmin()])

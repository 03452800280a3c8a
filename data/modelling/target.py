"""Which column is the answer, and which of its values count as positive."""

import re
from typing import Any

import numpy as np
import pandas as pd

from core.columns import label_of
from data.reading.labels import in_natural_order

from .roles import ONE_VALUE, words_of

MOST_CLASSES = 50
TARGET_WORDS = {"target", "label", "class", "classes", "outcome", "y", "response", "result"}
EVENT_WORDS = {
    *("admit", "admitted", "approved", "attrition", "bought", "churn", "clicked", "default"),
    *("diagnosis", "died", "disease", "exited", "fraud", "pass", "passed", "purchased", "spam"),
    *("status", "stroke", "survived", "won"),
}
YES_WORDS = {
    "yes",
    "y",
    "true",
    "t",
    "positive",
    "pos",
    "success",
    "pass",
    "passed",
    "win",
    "oui",
    "ja",
    "1",
    "+",
}
NO_WORDS = {
    "no",
    "n",
    "not",
    "non",
    "none",
    "false",
    "negative",
    "neg",
    "fail",
    "failed",
    "pas",
    "nein",
    "0",
}


def guess_target(frame: pd.DataFrame, left_out: dict[str, str]) -> str:
    """A constant column can win, so that a file with one class is not trained on something else."""
    names = [str(name) for name in frame if left_out.get(str(name), ONE_VALUE) == ONE_VALUE]
    names = names or [str(frame.columns[-1])]
    sample = frame.iloc[:: max(1, len(frame) // 5000)]

    def merit(name: str) -> tuple[float, int]:
        values, words = sample[name].nunique(), words_of(name)
        score = -1.0 if name in left_out else 2.0 if values <= 2 else 0.0 if values <= 10 else -5.0
        score += 4 * (" ".join(words) in TARGET_WORDS) + 2 * (words[-1] in EVENT_WORDS)
        score += 2.5 * (name == names[-1]) + (name == names[0] and name not in left_out)
        return score, names.index(name)

    return max(names, key=merit)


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
        return tuple(sorted(by_size, key=lambda label: label.lower() not in ("yes", "true"))[:1])
    if all(re.fullmatch(r"-?[0-9.]+", label) for label in labels):
        return (labels[1],)

    def merit(label: str) -> tuple[int, int, int]:
        meaning = (label.lower() in YES_WORDS) - (words_of(label)[0] in NO_WORDS)
        return meaning, -classes[label], labels.index(label)

    return (max(labels, key=merit),)


def guess_cut(column: "pd.Series[float]") -> float:
    """The value that divides the rows most evenly into "below" and "at or above"."""
    values, counts = np.unique(column.dropna(), return_counts=True)
    below = np.cumsum(counts)[:-1]
    return float(values[1:][np.abs(below - counts.sum() / 2).argmin()])

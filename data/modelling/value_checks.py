"""Values that may not mean what they seem to: slips, placeholders and codes."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Flags, Floats
from core.prepare.encoding import label_of
from data.phrases import counted, named, on_lines, quoted
from data.table import CATEGORY, NUMBER

from .check import Check, Remedies, mark_missing
from .dataset import Dataset
from .roles import words_of
from .target import doubtful_classes
from .vocabulary import CODE_WORDS

NINES = [10**digits - 1 for digits in range(2, 10)]
FAR = 20  # times the range of all the other values
MOST_FAR, MOST_CODES, GLANCE = 5, 10, 2_000


def _mark_missing(dataset: Dataset, name: str, values: list[str]) -> Remedies:
    return {"Treat as missing": mark_missing(dataset.choices, name, values)}


def stray_classes(dataset: Dataset) -> Iterator[Check]:
    """A value on a few rows, beside two classes, is more often a slip or a code than a class."""
    question = dataset.question
    strays = {label: rows for label, rows in question.strays if label not in question.positive}
    effect = "counted as negative" if question.cut is None else "used as a number"
    if question.is_multiclass:
        doubtful = doubtful_classes(question.classes or {})
        strays = {label: rows for label, rows in strays.items() if label in doubtful}
        effect = "used as a class" if len(strays) == 1 else "used as classes"
    if strays:
        rows = counted(sum(strays.values()), "row")
        yield Check(
            f"{quoted(question.target)} has {named(list(strays))} in only {rows}, {effect}. "
            "This may be a typing mistake, or stand for unknown.",
            _mark_missing(dataset, question.target, list(strays)),
            True,
        )


def _numbers(dataset: Dataset, suspects: Flags) -> Iterator[tuple[str, Floats]]:
    """The numeric features among the suspects, with their training and test cells."""
    if dataset.has_pixels:  # which are known to be amounts, though many are nearly always 0
        return
    for index in np.flatnonzero(suspects).tolist():
        if dataset.columns[index].levels is None:
            parts = [part.X[part.lines > 0, index] for part in dataset.parts.values()]
            yield dataset.columns[index].name, np.concatenate(parts)


def _lines(dataset: Dataset) -> Floats:
    return np.concatenate([part.lines[part.lines > 0] for part in dataset.parts.values()])


def _glance(dataset: Dataset) -> Floats:
    """Enough rows to rule out most columns, each sorted, with its missing cells last."""
    return np.sort(dataset.train.X[:: 1 + len(dataset.train.X) // GLANCE], axis=0)


def extreme_values(dataset: Dataset) -> Iterator[Check]:
    """A value far from all the others is usually a slip, or stands for "unknown"."""
    parts, glance = dataset.parts.values(), _glance(dataset)
    low = np.fmin.reduce([np.fmin.reduce(part.X) for part in parts])
    high = np.fmax.reduce([np.fmax.reduce(part.X) for part in parts])
    present = np.count_nonzero(~np.isnan(glance), axis=0)
    lower, upper = np.take_along_axis(glance, np.outer([0.2, 0.8], present - 1).astype(int), 0)
    is_far = np.maximum(high - upper, lower - low) > FAR * (upper - lower)
    is_nines = np.isin(np.abs(low), NINES) | np.isin(np.abs(high), NINES)
    for name, cells in _numbers(dataset, is_nines | (is_far & (low < high - 1))):
        values = np.unique(cells[~np.isnan(cells)])
        if len(far := _far_values(values)):
            rest, texts = np.setdiff1d(values, far), [str(label_of(value)) for value in far]
            lines = np.unique(_lines(dataset)[np.isin(cells, far)]).tolist()
            yield Check(
                f"{quoted(name)} holds {' and '.join(texts)} ({on_lines(lines)}), but its other "
                f"values are from {rest[0]:g} to {rest[-1]:g}. This is used as a number, and may "
                "be a typing mistake or stand for unknown.",
                _mark_missing(dataset, name, texts),
                True,
            )


def _far_values(values: Floats) -> Floats:
    """Of these sorted, distinct values, the few at either end that lie far from the rest."""
    most = min(MOST_FAR, max(len(values) // 3, 1))
    for count in range(most, 0, -1):
        for below in range(count + 1):
            rest = values[below : len(values) - count + below]
            far = np.setdiff1d(np.append(values[:count], values[-count:]), rest)
            # A run of nines is suspect much sooner than any other value.
            reach = np.where(np.isin(np.abs(far), NINES), 1, FAR if len(rest) > 3 else np.inf)
            if (
                len(rest) > 1
                and (np.maximum(far - rest[-1], rest[0] - far) > reach * np.ptp(rest)).all()
            ):
                return far
    return values[:0]


def possible_codes(dataset: Dataset) -> Iterator[Check]:
    """A few whole numbers may name groups. Fitted as amounts, 2 would lie between 1 and 3."""
    glance, kinds, found = _glance(dataset), dict(dataset.kinds), []
    distinct = 1 + np.count_nonzero(np.diff(glance, axis=0) > 0, axis=0)
    is_named = np.array([words_of(column.name)[-1] in CODE_WORDS for column in dataset.columns])
    is_few = distinct <= np.where(is_named, len(glance) / 3, MOST_CODES)
    for name, cells in _numbers(dataset, is_few & ~(glance % 1 > 0).any(axis=0) & (distinct > 1)):
        values = np.unique(cells[~np.isnan(cells)])
        is_numbering = 5 * len(values) <= len(cells) and values[-1] - values[0] < 2 * len(values)
        is_coded = words_of(name)[-1] in CODE_WORDS
        if name not in kinds and len(values) > 2 and (is_coded or is_numbering):
            found.append((name, values, is_coded))
    for name, values, is_coded in found:
        yield Check(
            f"{quoted(name)} holds {len(values):,} whole numbers from {values[0]:.0f} to "
            f"{values[-1]:.0f}, and is used as a number. If they are codes for groups, it should "
            "be a category.",
            {
                "Make it a category": {"kinds": (*dataset.kinds, (name, CATEGORY))},
                "Keep it a number": {"kinds": (*dataset.kinds, (name, NUMBER))},
            },
            pressing=is_coded or (len(found) <= 2 and values[0] == 1),
        )

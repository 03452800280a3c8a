"""Checks on the arrays that callers hand in, and the blocks that large ones are worked in."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .cancelling import with_chances_to_cancel
from .errors import InputError

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Labels = NDArray[Any]  # Flags for two classes; for K of them, the Indices 0 to K - 1
Progress = Callable[[float], None]  # is told the share of the work done; may raise to cancel it

MOST_CLASSES = 100
READ_CELLS = 240_000  # for work that only reads the block
COPY_CELLS = 40_000  # for work that makes copies of it


def blocks(rows: int, width: int, cells: int = READ_CELLS) -> Iterator[slice]:
    """Runs of rows small enough to stay in the processor's cache while all their work is done."""
    size = 8 * max(32, cells // max(width, 16) // 8)
    return with_chances_to_cancel(slice(start, start + size) for start in range(0, rows, size))


def as_features(X: ArrayLike) -> Floats:
    try:
        features = np.asarray(X)
        if features.dtype.kind in "cmM":
            raise TypeError(features.dtype)
        features = features.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError("X must hold numbers only. Use `encode` for categories.") from error
    if features.ndim != 2:
        raise InputError(f"X must have the shape (rows, columns), not {features.shape}.")
    return features


def as_labels(y: ArrayLike, rows: int | None = None) -> Flags:
    labels = as_classes(y, rows)
    if labels.dtype != bool:
        raise InputError("y must hold only 0 and 1.")
    return labels


def as_classes(y: ArrayLike, rows: int | None = None) -> Labels:
    labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]  # left as a column, it would be compared with every other row
    if labels.ndim != 1 or rows not in (None, len(labels)):
        raise InputError(f"y must hold one label for each row, but its shape is {labels.shape}.")
    positive: Flags = labels == 1
    if np.count_nonzero(positive) + np.count_nonzero(labels == 0) == len(labels):
        return positive
    if labels.dtype.kind in "iu":
        are_classes = labels.min() >= 0 and labels.max() < MOST_CLASSES
    else:
        are_classes = np.isin(labels, np.arange(MOST_CLASSES)).all()
    if not are_classes:
        raise InputError(
            f"y must hold only 0 and 1, or for up to {MOST_CLASSES} classes, 0, 1, 2 and so on."
        )
    return labels.astype(np.intp)


def class_count(y: Labels) -> int:
    """Of training labels, which hold every class."""
    return 2 if y.dtype == bool else max(int(y.max()) + 1, 2)


def targets(y: Labels, classes: int) -> Floats:
    """The labels as a loss takes them: 0 or 1, and with more classes a column for each."""
    return y.astype(float) if classes == 2 else (np.arange(classes)[:, None] == y).T.astype(float)


def as_training_rows(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Labels]:
    features = as_features(X)
    labels = as_classes(y, len(features))
    if labels.dtype == bool:
        if np.count_nonzero(labels) in (0, len(labels)):
            raise InputError("Training needs rows of both classes.")
    elif not (sizes := np.bincount(labels)).all():
        raise InputError(
            f"y must hold only 0 and 1, or every class from 0 to {len(sizes) - 1}. "
            f"It has no {sizes.argmin()}."
        )
    return features, labels


def as_groups(groups: ArrayLike, rows: int) -> Indices:
    """Any identifiers as the numbers 0, 1, 2 and so on, in the order in which they first appear."""
    ids = np.asarray(groups)
    if ids.shape != (rows,):
        raise InputError(f"groups must hold one id for each row, but its shape is {ids.shape}.")
    ids = ids.astype(str) if ids.dtype == object else ids
    _, first_rows, codes = np.unique(ids, return_index=True, return_inverse=True, equal_nan=False)
    return np.argsort(np.argsort(first_rows))[codes]


def part_of(progress: Progress | None, index: int, parts: int) -> Progress | None:
    return None if progress is None else lambda share: progress((index + share) / parts)

"""Checks on the arrays that callers hand in, and the blocks that large ones are worked in."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Progress = Callable[[float], None]  # is told the share of the work done; may raise to cancel it

READ_CELLS = 240_000  # for work that only reads the block
COPY_CELLS = 40_000  # for work that makes copies of it


def blocks(rows: int, width: int, cells: int = READ_CELLS) -> Iterator[slice]:
    """Runs of rows small enough to stay in the processor's cache while all their work is done."""
    size = 8 * max(32, cells // max(width, 16) // 8)
    return (slice(start, start + size) for start in range(0, rows, size))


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
    labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]  # left as a column, it would be compared with every other row
    if labels.ndim != 1 or rows not in (None, len(labels)):
        raise InputError(f"y must hold one label for each row, but its shape is {labels.shape}.")
    positive: Flags = labels == 1
    if np.count_nonzero(positive) + np.count_nonzero(labels == 0) != len(labels):
        raise InputError("y must hold only 0 and 1.")
    return positive


def as_training_rows(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Flags]:
    features = as_features(X)
    labels = as_labels(y, len(features))
    if np.count_nonzero(labels) in (0, len(labels)):
        raise InputError("Training needs rows of both classes.")
    return features, labels


def as_groups(groups: ArrayLike, rows: int) -> Indices:
    """Any identifiers as the numbers 0, 1, 2 and so on, in the order in which they first appear."""
    ids = np.asarray(groups)
    if ids.shape != (rows,):
        raise InputError(f"groups must hold one id for each row, but its shape is {ids.shape}.")
    ids = ids.astype(str) if ids.dtype == object else ids
    _, first_rows, codes = np.unique(ids, return_index=True, return_inverse=True, equal_nan=False)
    return np.argsort(np.argsort(first_rows))[codes]

"""The training rows as the objective sees them: standardised terms, negated where y is 0.

They have the shape (k, n), so that `margin = w @ rows`. Either they are written out, or, where
a few passes would not repay a copy, they are worked out from X as they are needed.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Floats, Indices, blocks
from .errors import InputError
from .terms import Terms


@dataclass(frozen=True, eq=False)
class BorrowedRows:
    """Multiplies like the written-out matrix, by scaling the weights instead of the rows."""

    X: Floats
    y: Flags
    centre: Floats
    scale: Floats

    __array_ufunc__ = None  # makes NumPy hand `weights @ rows` over to this class

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.scale), len(self.X)

    def __getitem__(self, where: tuple[slice, slice | Indices]) -> "BorrowedRows":
        return BorrowedRows(self.X[where[1]], self.y[where[1]], self.centre, self.scale)

    def __rmatmul__(self, weights: Floats) -> Floats:
        slopes = weights / self.scale
        z: Floats = self.X @ slopes[1:]
        z += slopes[0] - slopes.dot(self.centre)
        z *= self._signs
        return z

    def __matmul__(self, pulls: Floats) -> Floats:
        signed = pulls * self._signs
        sums = np.concatenate(([signed.sum()], signed @ self.X))
        return (sums - sums[0] * self.centre) / self.scale

    def __array__(self, dtype: object = None, copy: object = None) -> Floats:
        rows = np.empty(self.shape)
        rows[0], rows[1:] = 1, self.X.T
        return _finish(rows, self.y, self.centre, self.scale)

    @cached_property
    def _signs(self) -> NDArray[np.int8]:
        return 2 * self.y.view(np.int8) - 1


Rows = Floats | BorrowedRows


class Standardised(NamedTuple):
    rows: Rows
    centre: Floats
    scale: Floats


def borrow_rows(X: Floats, y: Flags, means: Floats) -> Standardised | None:
    """None if a cell is missing, or a column's spread is too slight for its offset to be exact."""
    variance = np.einsum("ij,ij->j", X, X) / len(X) - means**2
    if not (np.isfinite(variance) & (variance > 1e-5 * means**2 + 1e-200)).all():
        return None
    centre, scale = np.append(0, means), np.append(1, np.sqrt(variance))
    return Standardised(BorrowedRows(X, y, centre, scale), centre, scale)


def write_rows(
    X: Floats, y: Flags, terms: Terms, intercept: bool, medians: dict[int, float]
) -> Standardised:
    """A term made from a column in `medians` is centred on a typical row, not on its mean."""
    count, width = len(X), intercept + len(terms.sources)
    if width == 0:
        raise InputError("There is nothing to train: add a feature or turn the intercept on.")
    rows = np.empty((width, count))
    rows[:intercept] = 1
    reference, total, squares = np.zeros((3, width))
    typical_row = X[:1].copy()
    typical_row[0, list(medians)] = list(medians.values())
    terms.write(typical_row, reference[intercept:, None])
    for block in blocks(count, width):
        part = rows[:, block]
        terms.write(X[block], part[intercept:])
        # Measured from one row, a huge offset costs no precision and a constant is exactly 0.
        part -= reference[:, None]
        total += part @ np.ones(part.shape[1])
        squares += np.vecdot(part, part)
    mean = total / count
    scale = np.sqrt(np.maximum(squares / count - mean**2, 0))
    if not np.isfinite(scale).all() or np.abs(reference).max() > 1e150:
        raise InputError(
            "Some values are too large to work with. Rescale them, or lower the degree."
        )
    scale[scale < 1e-150] = 1.0
    mean[:intercept] = 0
    if medians:
        mean[intercept:][[not medians.keys().isdisjoint(source) for source in terms.sources]] = 0
    shift = mean if intercept else -reference
    for block in blocks(count, width):
        _finish(rows[:, block], y[block], shift, scale)
    return Standardised(rows, reference + shift, scale)


def _finish(rows: Floats, y: Flags, centre: Floats, scale: Floats) -> Floats:
    rows -= centre[:, None]
    rows *= 1 / scale[:, None]
    rows *= 2.0 * y - 1
    return rows

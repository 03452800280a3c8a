"""The standardised terms without a copy of X, which Newton's few passes would not repay."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class BorrowedTerms:
    """Multiplies like the (n, k) matrix of terms, by scaling the weights instead of the rows."""

    X: Floats
    centre: Floats
    scale: Floats

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.X), len(self.scale)

    @property
    def T(self) -> "_Transposed":
        return _Transposed(self)

    def __getitem__(self, rows: slice | Indices) -> "BorrowedTerms":
        return BorrowedTerms(self.X[rows], self.centre, self.scale)

    def __matmul__(self, w: Floats) -> Floats:
        slopes = w.T / self.scale  # each .T is for three or more classes
        z: Floats = (slopes[..., 1:] @ self.X.T).T
        z += slopes[..., 0] - slopes @ self.centre
        return z

    def __array__(self, dtype: object = None, copy: object = None) -> Floats:
        terms = np.empty(self.shape[::-1])
        terms[0], terms[1:] = 1, self.X.T
        terms -= self.centre[:, None]
        terms *= 1 / self.scale[:, None]
        return terms.T


@dataclass(frozen=True, eq=False)
class _Transposed:
    terms: BorrowedTerms

    def __matmul__(self, slope: Floats) -> Floats:
        total = slope.sum(axis=0)[..., None]
        sums = np.concatenate((total, slope.T @ self.terms.X), axis=-1)
        return ((sums - total * self.terms.centre) / self.terms.scale).T


def borrow_terms(X: Floats, means: Floats) -> BorrowedTerms | None:
    """None if a cell is missing, or a column's spread is too slight for its offset to be exact."""
    variance = np.einsum("ij,ij->j", X, X) / len(X) - means**2
    if not (np.isfinite(variance) & (variance > 1e-5 * means**2 + 1e-200)).all():
        return None
    return BorrowedTerms(X, np.append(0, means), np.append(1, np.sqrt(variance)))

"""Cook's distance: how far the weights would move without one row, or one group of rows."""

from collections.abc import Iterator

import numpy as np

from ..arrays import READ_CELLS, Floats, Indices
from .fitted import Fitted

ALONE = 1e-9  # with less of the information left, a group alone decides some weight


def cooks_distances(fitted: Fitted, groups: Indices, robust: bool = False) -> Floats:
    """One for each group, numbered from 0. It is NaN if some weight rests on that group alone.

    With `robust`, the groups are subjects, and the move is measured by their sandwich covariance.
    """
    distances = np.empty(groups.max() + 1)
    per_error: Floats = np.eye(fitted.width)
    if robust:
        scores = fitted.sums(fitted.terms, groups) @ fitted.root
        per_error = np.asarray(np.linalg.pinv(scores.T @ scores, hermitian=True), dtype=float)
    for members, rows in _of_equal_size(groups, fitted.rivals * fitted.width):
        moves = _moves(fitted, rows)
        # D = move' inverse(covariance) move / number of weights
        distances[members] = np.vecdot(moves @ per_error if robust else moves, moves) / fitted.width
    return distances


def pearson_residuals(fitted: Fitted, groups: Indices) -> Floats:
    """For two classes: each group's surplus of events, in standard deviations."""
    p = fitted.p[:, 0]
    variances = np.bincount(groups, p * (1 - p)).clip(1e-300)
    return np.asarray(np.bincount(groups, fitted.residuals[:, 0]) / np.sqrt(variances))


def _moves(fitted: Fitted, rows: Indices) -> Floats:
    """One Newton step on the other rows, for each group. `rows` is (groups, rows of each)."""
    shape = len(rows), -1, fitted.width
    design = fitted.design(rows.ravel())
    X, WX = design.reshape(shape), fitted.weighted(rows.ravel(), design).reshape(shape)
    residuals = fitted.residuals[rows].reshape(len(rows), -1, 1)
    # move = inverse(I - X' W X) X' (y - p) = X' inverse(I - W X X') (y - p): solve the smaller.
    # For one row of two classes, W X X' is its leverage.
    if X.shape[1] > fitted.width:
        return _solve_rest(X.mT @ WX, X.mT @ residuals)[..., 0]
    return (X.mT @ _solve_rest(WX @ X.mT, residuals))[..., 0]


def _solve_rest(leverages: Floats, right: Floats) -> Floats:
    identity = np.eye(leverages.shape[1])
    rest = identity - leverages
    is_alone = (np.linalg.det(rest) < ALONE)[:, None, None]
    return np.where(is_alone, np.nan, np.linalg.solve(np.where(is_alone, identity, rest), right))


def _of_equal_size(groups: Indices, cells_per_row: int) -> Iterator[tuple[Indices, Indices]]:
    """Batches of groups with their rows, so that NumPy can solve many at once."""
    sizes, order = np.bincount(groups), np.argsort(groups, kind="stable")
    starts = sizes.cumsum() - sizes
    for size in np.unique(sizes).tolist():
        members, batch = np.flatnonzero(sizes == size), 1 + READ_CELLS // (size * cells_per_row)
        for first in range(0, len(members), batch):
            chosen = members[first : first + batch]
            yield chosen, order[starts[chosen, None] + np.arange(size)]

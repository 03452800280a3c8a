"""What the training rows decide about the terms: fills, rare levels, origins and units."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats, blocks
from ..errors import InputError
from .encoding import Column
from .products import refuse_too_many
from .terms import Levels, Terms

FEW_LEVELS = 12  # a category with no more levels than this is never pooled
MOST_LEVELS = 30


def learn_terms(
    X: Floats, columns: Sequence[Column], degree: int, standardize: bool, intercept: bool
) -> Terms:
    parts = (X[block] for block in blocks(*X.shape))
    fills = np.add.reduce([np.ones(len(part)).dot(part) for part in parts]) / len(X)
    for index in np.flatnonzero(~np.isfinite(fills)).tolist():
        present = X[np.isfinite(X[:, index]), index]
        fills[index] = present.mean() if len(present) else float(columns[index].log)
    categories = []
    for index, column in enumerate(columns):
        if column.levels is not None:
            counts = _count_levels(X[:, index], column.name, len(column.levels))
            fills[index] = counts.argmax()
            kept, pooled = keep_or_pool(counts, column.pool_rare, column.keep_first)
            categories.append(Levels(index, kept, pooled))
        elif column.log and (X[:, index] <= 0).any():
            raise InputError(f"The column {column.name} has values of zero or less, with no log.")
    origin, unit = np.zeros(len(columns)), np.ones(len(columns))
    terms = Terms(tuple(columns), fills, tuple(categories), degree, origin, unit)
    refuse_too_many(columns, degree, terms.widths)
    return _with_origins(terms, X, intercept) if standardize and terms.multiplied else terms


def _with_origins(terms: Terms, X: Floats, intercept: bool) -> Terms:
    """Each number that is multiplied is measured from its mean, in standard deviations."""
    origin, unit = terms.origin.copy(), terms.unit.copy()
    for index in terms.multiplied:
        cells, mean = X[:, index], terms.fills[index]
        if terms.columns[index].log:
            cells = np.log(np.where(np.isnan(cells), mean, cells))
            mean = cells.mean()
        deviation = np.sqrt(np.nansum((cells - mean) ** 2) / len(X))
        origin[index] = mean if intercept else 0.0
        unit[index] = 1.0 if deviation <= 1e-13 * abs(mean) else deviation
    return replace(terms, origin=origin, unit=unit)


def _count_levels(cells: Floats, name: str, levels: int) -> Floats:
    present = cells[~np.isnan(cells)]
    if ((present < 0) | (present >= levels) | (present != np.floor(present))).any():
        raise InputError(f"The category {name} holds a value that is not one of its levels.")
    return np.bincount(present.astype(int), minlength=1).astype(float)


def keep_or_pool(
    counts: Floats, pool_rare: bool, keep_first: bool = False
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The levels that get a weight of their own, and those that share one."""
    seen = np.flatnonzero(counts) if counts.any() else np.zeros(1, int)  # all cells are missing
    if not pool_rare or len(seen) <= FEW_LEVELS:
        return tuple(seen.tolist()), ()
    claims = counts.astype(float)
    if keep_first and counts[0]:
        claims[0] = np.inf
    commonest = np.argsort(-claims, kind="stable")[:MOST_LEVELS]
    common = claims[commonest] >= min(max(5, counts.sum() / 100), 100)
    kept = np.sort(commonest[: max(1, np.count_nonzero(common))])
    return tuple(kept.tolist()), tuple(np.setdiff1d(seen, kept).tolist())

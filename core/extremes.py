"""Values that dwarf the rest, such as 99999999 for "unknown": finding them and working round them.

A row's length decides how hard it pulls, but not which side of a boundary it is on. So shortening
the longest rows changes neither whether the classes are separated nor which terms are redundant.
"""

import math
from dataclasses import replace

import numpy as np

from .arrays import Floats, Indices
from .linear import independent_terms
from .objective import Objective

GLANCE = 32  # rows, which are enough to see that a column is ordinary
FAR = 30.0  # typical distances from the median; a bell curve ends at about 6
EXTREME = 1e5  # times a term's typical size; plain Newton copes with less
ORDINARY = 10.0  # the length of the longest row that needs no care, in typical sizes


def glance(count: int) -> slice:
    """A few rows from all through the file."""
    return slice(None, None, count // GLANCE | 1)


def typical_size(values: Floats) -> float:
    """The median size of the values that are not zero."""
    sizes = np.abs(values[values != 0])
    return float(np.quantile(sizes, 0.5, method="lower")) if len(sizes) else 1.0


def stretched_columns(
    X: Floats, means: Floats, numeric: list[int], degree: int
) -> dict[int, float]:
    """The median of each column whose mean, or the mean of a power, is far from nearly all rows.

    Subtracting such a mean would round away the differences between those rows.
    """
    if degree == 1:
        few = X[glance(len(X))]
        gaps = np.abs(few[1:] - few[:-1])
        # A column is ordinary if its mean is about as near to the rows as they are to each other.
        offsets = np.abs(few[1:] - means)
        is_ordinary = ((gaps > offsets / 10) & (gaps < offsets * 10)).sum(axis=0) > len(gaps) / 2
        numeric = [column for column in numeric if not is_ordinary[column]]
    medians = {}
    for column in numeric:
        median, distances = _from_median(X[:, column])
        if distances.max() > FAR and np.mean(distances**degree) > 100:
            medians[column] = median
    return medians


def squeezed_column(X: Floats, numeric: list[int], degree: int) -> int | None:
    """A column whose deviation comes from a few huge values, so that standardising is no help."""
    for column in numeric:
        distances = _from_median(X[:, column])[1]
        if distances.max() > FAR and np.mean(distances ** (2 * degree)) > FAR ** (1 + degree):
            return column
    return None


def _from_median(cells: Floats) -> tuple[float, Floats]:
    """The median, and each cell's distance from it in typical distances."""
    cells = cells[np.isfinite(cells)]
    if ((cells == 0) | (cells == 1)).all():
        return 0.0, np.ones(1)  # common, and never extreme
    median = float(np.quantile(cells, 0.5, method="lower"))
    return median, np.abs(cells - median) / typical_size(cells - median)


def typical_sizes(objective: Objective) -> Floats | None:
    """Each term's typical size, or None if no row is extreme."""
    few = np.sort(np.abs(np.asarray(objective.rows[:, glance(objective.count)])))
    # No standardised value is far above sqrt(n), so only a term that is mostly tiny can hide one.
    usual = few[:, few.shape[1] // 2]
    suspects = np.flatnonzero(usual < 10 * math.sqrt(objective.count) / EXTREME)
    for term in suspects.tolist():
        values = np.eye(1, objective.width, term)[0] @ objective.rows
        largest = np.abs(values).max()
        if largest > usual[term] * EXTREME / 10 and largest > typical_size(values) * EXTREME:
            return np.array([typical_size(each) for each in np.asarray(objective.rows)])
    return None


def in_units_of(objective: Objective, sizes: Floats) -> Objective:
    """The same cost, for weights that are multiplied by `sizes`."""
    return replace(
        objective,
        rows=np.asarray(objective.rows) / sizes[:, None],
        l2=None if objective.l2 is None else objective.l2 / sizes**2,
        l1=None if objective.l1 is None else objective.l1 / sizes,
    )


def row_lengths(objective: Objective) -> Floats:
    lengths: Floats = np.abs(np.asarray(objective.rows)).max(axis=0)
    return lengths


def shortened(objective: Objective, longest: float | Floats) -> Objective:
    excess = np.maximum(row_lengths(objective) / longest, 1)
    return replace(objective, rows=np.asarray(objective.rows) / excess)


def needed_terms(objective: Objective) -> Indices:
    """The terms that are not redundant. Two that share one extreme row would look like twins."""
    if (sizes := typical_sizes(objective)) is not None:
        objective = shortened(in_units_of(objective, sizes), ORDINARY)
    return independent_terms(objective.gram)

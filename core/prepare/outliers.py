"""Columns with values that dwarf the rest, such as 99999999 for "unknown"."""

import numpy as np

from ..arrays import Floats

GLANCE = 32  # rows, which are enough to see that a column is ordinary
FAR = 30.0  # typical distances from the median; a bell curve ends at about 6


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
    if len(numeric) > GLANCE:  # columns of two values are never stretched, and can be many
        has_a_third = ((np.fmin.reduce(X) < X) & (np.fmax.reduce(X) > X)).any(axis=0)
        numeric = [column for column in numeric if has_a_third[column]]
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


def usual_deviation(cells: Floats, deviation: float) -> float:
    """The standard deviation, or that of the other values where a few huge ones make it."""
    if squeezed_column(cells[:, None], [0], 1) is None:
        return deviation
    return float(cells[np.isfinite(cells)][_from_median(cells)[1] <= FAR].std()) or deviation

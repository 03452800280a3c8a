"""How a column's cells are spread: the values that stand for it, and the outcome in each part."""

from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats, Indices
from .intervals import Z_95
from .model import Model
from .prepare.outliers import squeezed_column

FEW_VALUES = 10
BINS = 8
ROWS_IN_A_BIN = 15


class Observed(NamedTuple):
    """Arrays have a row for each line of a plot, and a column for each place along it."""

    places: Floats  # the mean cell; NaN with no rows
    rates: Floats
    rows: Indices
    middles: Floats  # the mean cell at each place, over all lines


def usual_values(model: Model, X: Floats, column: int) -> tuple[Floats, Floats]:
    """A few values that stand for the column, and the share of the rows for which each stands."""
    cells = X[:, column]
    if model.columns[column].levels is None:
        values, counts = np.unique(cells, return_counts=True)
        if len(values) > FEW_VALUES:
            middles = (np.arange(FEW_VALUES) + 0.5) / FEW_VALUES
            return np.quantile(cells, middles), np.full(FEW_VALUES, 1 / FEW_VALUES)
        return values, counts / len(cells)
    values, places = level_places(model, X, column)
    return values, np.bincount(places, minlength=len(values)) / len(cells)


def level_places(model: Model, X: Floats, column: int) -> tuple[Floats, Indices]:
    """A category's levels with the reference first, and each row's place among them."""
    category = next(c for c in model.preparation.terms.categories if c.column == column)
    levels = [*category.kept, *category.pooled[:1]]  # the rare levels share the last place
    place_of = np.full(len(model.columns[column].levels or ()), len(levels) - 1)
    place_of[levels] = np.arange(len(levels))
    return np.array(levels, float), place_of[X[:, column].astype(np.intp)]


def trend_alone(cells: Floats, events: Flags) -> int:
    """1 or -1 if events clearly become more or less common as the cells rise, and else 0."""
    gaps, surprises = cells - cells.mean(), events - events.mean()
    # The Cochran-Armitage test for a trend
    trend, variance = float(gaps @ surprises), (gaps @ gaps) * surprises.var()
    return int(np.sign(trend)) if trend**2 > Z_95**2 * variance else 0


def ordinary_values(cells: Floats) -> Floats:
    """All the cells, unless a few huge ones dwarf the rest. Then without 2% at each end."""
    if squeezed_column(cells[:, None], [0], 1) is None:
        return cells
    low, high = np.quantile(cells, 0.02, method="higher"), np.quantile(cells, 0.98, method="lower")
    return cells[(low <= cells) & (cells <= high)] if low < high else cells


def round_values(cells: Floats) -> Floats:
    """A low, a middle and a high value, with as few digits as keep them near where they were."""
    exact = np.unique(np.quantile(cells, [1 / 6, 1 / 2, 5 / 6], method="nearest"))
    if len(exact) == 1:  # most cells are the same, so the others must stand in
        others = cells[cells != exact[0]]
        return np.sort(np.append(exact, np.quantile(others, 0.5, method="nearest")))
    for digits in range(1, 16):
        rounded = np.array([float(f"{value:.{digits}g}") for value in exact])
        if np.abs(rounded - exact).max() < np.diff(exact).min() / 4:
            return rounded
    return exact


def nearest(cells: Floats, values: Floats) -> Indices:
    """For each cell, the place of the nearest of these rising values."""
    return np.searchsorted((values[1:] + values[:-1]) / 2, cells)


def equal_bins(cells: Floats, lines: int) -> Indices:
    """Ranges with about as many rows in each, or each value by itself if there are few."""
    values, codes = np.unique(cells, return_inverse=True)
    if len(values) <= FEW_VALUES:
        return codes
    count = int(np.clip(len(cells) // (lines * ROWS_IN_A_BIN), 3, BINS))
    edges = np.unique(np.quantile(cells, np.arange(1, count) / count, method="lower"))
    return np.searchsorted(edges[edges < values[-1]], cells)


def observed_rates(
    cells: Floats, events: Flags, bins: Indices, lines: Indices, shape: tuple[int, int]
) -> Observed:
    """`bins` and `lines` give each row's place in the result. A row with -1 is left out."""
    used = (bins >= 0) & (lines >= 0)
    codes = (lines * shape[1] + bins)[used]

    def total(values: Floats | Flags | None) -> Floats:
        weights = None if values is None else values[used]
        return np.bincount(codes, weights, shape[0] * shape[1]).reshape(shape).astype(float)

    rows = total(None)
    with np.errstate(invalid="ignore"):
        middles = total(cells).sum(axis=0) / rows.sum(axis=0)
        return Observed(total(cells) / rows, total(events) / rows, rows.astype(np.intp), middles)

"""Whether the log-odds follow a number in the way that the model assumes."""

from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Indices, Labels
from ..inference import chi_squared_tail
from ..intervals import Z_95, design_effect
from ..losses import sigmoid
from ..model import Model
from .fitted import Fitted

FEW_ZEROS = 0.02  # of the rows
MOST_BANDS, FEWEST_BANDS = 10, 4
INFORMATION_PER_BAND = 4  # which gives a standard error of 0.5 in the log-odds


class Bend(NamedTuple):
    """The score test of adding one more term."""

    statistic: float
    p_value: float
    size: float  # about how much it would change a row's log-odds


class PartialResiduals(NamedTuple):
    """The model's log-odds along one column, and what the rows say in each band of it."""

    grid: Floats
    curve: Floats
    places: Floats
    log_odds: Floats
    margins: Floats  # half of each 95% interval
    rows: Indices


def curvable_columns(model: Model, X: Floats) -> list[int]:
    """A straight line goes through any two values."""
    numbers = ((column, X[:, column]) for column in model.preparation.terms.numeric)
    return [c for c, cells in numbers if ((cells > cells.min()) & (cells < cells.max())).any()]


def other_shapes(cells: Floats, is_logged: bool) -> list[Floats]:
    """Terms that would bend the line: the square, the cube, and the log or its undoing."""
    centred = _standardised(np.log(cells) if is_logged else cells)
    shapes = [square := centred * centred, square * centred]
    if (has_log := rows_for_a_log(cells)).any():
        shapes.append(cells if is_logged else np.log(cells.clip(cells[has_log].min())))
    return [_standardised(shape) for shape in shapes]


def rows_for_a_log(cells: Floats) -> Flags:
    """Those above zero, if the others are a few zeros. Otherwise none."""
    is_possible = cells.min() >= 0 and np.mean(cells == 0) <= FEW_ZEROS
    return (cells > 0) & bool(is_possible)


def _standardised(cells: Floats) -> Floats:
    return np.asarray((cells - cells.mean()) / (cells.std() or 1.0))


def score_tests(fitted: Fitted, extras: Floats, subjects: Indices | None = None) -> list[Bend]:
    """For each column of `extras` by itself. None of them needs a new fit."""
    count, rivals = extras.shape[1], fitted.rivals
    shared, own = np.zeros((count, rivals, fitted.width)), np.zeros((count, rivals, rivals))
    for rows in fitted.blocks():
        shared += np.tensordot(extras[rows].T, fitted.weighted(rows, fitted.design(rows)), 1)
        own += np.tensordot(extras[rows].T ** 2, fitted.weighted(rows, np.eye(rivals)[None]), 1)
    # Only the part of a new term that the model's own terms cannot imitate counts:
    # score = extra' (y - p) - shared X' (y - p), and its variance = own - shared shared'
    gradient = (fitted.terms.T @ fitted.residuals).ravel() @ fitted.root
    scores, variances = extras.T @ fitted.residuals - shared @ gradient, own - shared @ shared.mT
    floors = 1e-9 * own.trace(axis1=1, axis2=2)
    gains = statistics = list(map(_squared_length, scores, variances, floors))
    if subjects is not None:  # the variance is how much the score differs between subjects
        gradients = fitted.sums(fitted.terms, subjects) @ fitted.root
        parts = fitted.sums(extras, subjects).reshape(-1, count, rivals).transpose(1, 2, 0)
        parts = parts - shared @ gradients.T
        statistics = list(map(_squared_length, scores, parts @ parts.mT, floors))
    information = float((fitted.p * (1 - fitted.p)).sum())
    return [
        Bend(statistic, chi_squared_tail(statistic, rivals), (gain / information) ** 0.5)
        for statistic, gain in zip(statistics, gains, strict=True)
    ]


def _squared_length(score: Floats, variance: Floats, floor: float) -> float:
    """score' inverse(variance) score. It is 0 for a term that the model already has."""
    strengths, directions = np.linalg.eigh(variance)
    is_new = strengths > floor
    return float(((score @ directions)[is_new] ** 2 / strengths[is_new]).sum())


def partial_residuals(
    model: Model, X: Floats, y: Labels, column: int, rival: int = 1, subjects: Indices | None = None
) -> PartialResiduals:
    """For class `rival` against class 0, with the other columns at their median or mode."""
    typical = model.preparation.terms.fills.copy()
    numeric = model.preparation.terms.numeric
    typical[numeric] = np.median(X[:, numeric], axis=0)
    if model.is_softmax:
        model, kept = model.one_against(rival, 0), (y == 0) | (y == rival)
        X, y, subjects = X[kept], y[kept] == rival, None if subjects is None else subjects[kept]

    def along(values: Floats) -> Floats:
        rows = np.tile(typical, (len(values), 1))
        rows[:, column] = values
        return model.scores(rows)

    cells, p = X[:, column], sigmoid(model.scores(X))
    weights, residuals = (p * (1 - p)).clip(1e-12), y - p
    bands = _equally_sure_bands(cells, weights)
    information = np.bincount(bands, weights)
    places = np.bincount(bands, weights * cells) / information
    # gap = sum(y - p) / sum(p (1 - p)): one Newton step for the band's own log-odds
    gaps, variances = np.bincount(bands, residuals) / information, 1 / information
    if subjects is not None:
        members = (bands == band for band in range(len(gaps)))
        variances *= [design_effect(residuals[rows], subjects[rows]) for rows in members]
    grid = np.linspace(places[0], places[-1], 80)
    margins = Z_95 * np.sqrt(variances)
    return PartialResiduals(
        grid, along(grid), places, along(places) + gaps, margins, np.bincount(bands)
    )


def _equally_sure_bands(cells: Floats, weights: Floats) -> Indices:
    """Each row's band. Bands hold about equal information, and equal values share one."""
    values, places = np.unique(cells, return_inverse=True)
    if len(values) <= FEWEST_BANDS:
        return places
    each = np.bincount(places, weights)
    count = np.clip(each.sum() // INFORMATION_PER_BAND, FEWEST_BANDS, MOST_BANDS)
    bands = ((each.cumsum() - each / 2) / each.sum() * count).astype(int).clip(max=count - 1)
    return np.unique(bands, return_inverse=True)[1][places]

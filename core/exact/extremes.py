"""Newton's method where a few rows dwarf the rest.

A row's length decides how hard it pulls, but not which side of a boundary it is on. So shortening
the longest rows changes neither whether the classes are separated nor which terms are redundant.
"""

import math
from collections.abc import Iterator

import numpy as np

from ..arrays import Flags, Floats, Indices
from ..outcome import SURE, Outcome, score_distance
from ..prepare.outliers import glance, typical_size
from .landscape import Landscape
from .linear import independent_terms
from .newton import (
    MOST_STEPS,
    Path,
    backtrack,
    follow_to_end,
    newton_step,
    plain_newton,
    step_size,
)

EXTREME = 1e5  # times a term's typical size; plain Newton copes with less
ORDINARY = 10.0  # the length of the longest row that needs no care, in typical sizes


def typical_sizes(landscape: Landscape) -> Floats | None:
    """Each term's typical size, or None if no row is extreme."""
    few = np.sort(np.abs(np.asarray(landscape.objective.X[glance(landscape.count)]).T))
    # No standardised value is far above sqrt(n), so only a term that is mostly tiny can hide one.
    usual = few[:, few.shape[1] // 2]
    suspects = np.flatnonzero(usual < 10 * math.sqrt(landscape.count) / EXTREME)
    for term in suspects.tolist():
        values = landscape.objective.X @ np.eye(1, landscape.width, term)[0]
        largest = np.abs(values).max()
        if largest > usual[term] * EXTREME / 10 and largest > typical_size(values) * EXTREME:
            return np.array([typical_size(each) for each in landscape.terms.T])
    return None


def in_units_of(landscape: Landscape, sizes: Floats) -> Landscape:
    """The same cost, for weights that are multiplied by `sizes`."""
    l2, l1, each = landscape.objective.l2, landscape.objective.l1, _per_weight(landscape, sizes)
    return landscape.but(
        X=landscape.terms / sizes,
        l2=None if l2 is None else l2 / each**2,
        l1=None if l1 is None else l1 / each,
    )


def _per_weight(landscape: Landscape, sizes: Floats) -> Floats:
    return sizes[:, None] if landscape.is_softmax else sizes


def row_lengths(landscape: Landscape) -> Floats:
    lengths: Floats = np.abs(landscape.terms).max(axis=1)
    return lengths


def shortened(landscape: Landscape, longest: float | Floats) -> Landscape:
    excess = np.maximum(row_lengths(landscape) / longest, 1)
    return landscape.but(X=landscape.terms / excess[:, None])


def needed_terms(landscape: Landscape) -> Indices:
    """The terms that are not redundant. Two that share one extreme row would look like twins."""
    if (sizes := typical_sizes(landscape)) is not None:
        landscape = shortened(in_units_of(landscape, sizes), ORDINARY)
    return independent_terms(landscape.gram)


def newton_with_extremes(
    landscape: Landscape, start: Floats, sizes: Floats, tolerance: float
) -> Path:
    """Fit with the extreme rows shortened, which settles separation, and then let them grow back.

    At full length, such a row would hide every other from the curvature and the tolerances.
    """
    first = point = landscape.at(start)
    yield point
    whole, sizes = in_units_of(landscape, sizes), _per_weight(landscape, sizes)
    short = shortened(whole, ORDINARY)
    found, outcome = follow_to_end(plain_newton(short, start * sizes, tolerance))
    stages = _grow_back(whole, short, found.weights, tolerance)
    for weights in stages if outcome == Outcome.CONVERGED else [found.weights]:
        trial = landscape.at(weights / sizes)
        if trial.cost <= point.cost + 1e-12:
            point = trial
            yield point
    if point is not first:
        return outcome
    # Nothing was gained: the start is in a deeper valley, or rounding spoils the longest rows.
    point, ending = follow_to_end(plain_newton(landscape, start, tolerance))
    yield point
    if outcome == Outcome.SEPARATED:
        return outcome
    return Outcome.STEP_LIMIT if ending == Outcome.SEPARATED else ending


def _grow_back(
    whole: Landscape, short: Landscape, weights: Floats, tolerance: float
) -> Iterator[Floats]:
    """The optimum for ever longer rows, until each is at full length or its score is sure."""
    lengths, free = row_lengths(whole), short.free
    stage, limits = short, np.full(whole.count, ORDINARY)
    yield weights
    while (growing := (lengths > limits) & _in_doubt(stage, weights)).any():
        limits[growing] *= 100
        stage = shortened(whole, limits)
        point = stage.at(weights)
        for _ in range(MOST_STEPS):
            step = newton_step(stage, point, stage.curvature(point.weights), free)
            margins, gains = stage.margins(point.weights), stage.margins(step)
            is_short = step_size(step, short.gram) <= min(tolerance, 1e-6)
            if is_short and score_distance(margins, margins + gains) < 1e-3:
                break
            # A sure row bends nothing, so the step cannot see it coming. Stop while it is right.
            hidden = (margins > SURE) & (margins + gains < 0) & (lengths > ORDINARY)
            reach = ((margins[hidden] - SURE / 2) / -gains[hidden]).min(initial=1)
            point = backtrack(stage, point, reach * step, short.gram)
        else:
            return  # rounding hides the rest of the way
        weights = point.weights + step
        yield weights


def _in_doubt(landscape: Landscape, weights: Floats) -> Flags:
    """The rows that have a margin which is not yet sure."""
    return np.asarray((np.abs(np.atleast_2d(landscape.margins(weights))) < SURE).any(axis=0))

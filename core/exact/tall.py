"""Newton on tall tables: most of the work is done on a few of the rows."""

import numpy as np

from ..arrays import Floats
from ..outcome import Outcome
from .landscape import Landscape
from .linear import independent_terms, refine
from .newton import (
    Path,
    backtrack,
    follow_to_end,
    last_step,
    newton_from,
    newton_step,
    plain_newton,
    step_size,
)

ROUGH_STEPS = 16  # how long a subsample's curvature is trusted


def fit_subsample(landscape: Landscape, start: Floats) -> tuple[Landscape, Floats] | None:
    """On tall data, a subsample gives a close start for little work.

    If it shows no redundant term and no separation, then all the rows have none either. If it
    does, a rare level or class may be the cause, and every row is needed.
    """
    unknowns = _unknowns(landscape)
    enough = 600 if landscape.is_softmax else 100  # below 600, quasi_newton is faster
    if landscape.count < enough * unknowns or landscape.count * unknowns**2 < 1e6:
        return None
    sample = _subsample(landscape, 30)
    sample = sample.but(X=np.asfortranarray(sample.terms))
    if len(independent_terms(sample.gram)) < landscape.width:
        return None
    point, outcome = follow_to_end(plain_newton(sample, start, 0.3))
    return (sample, point.weights) if outcome == Outcome.CONVERGED else None


def _unknowns(landscape: Landscape) -> int:
    return landscape.width * (landscape.objective.classes - 1)


def _subsample(landscape: Landscape, rows_per_weight: int) -> Landscape:
    """Rows from all through the file, which may be sorted. An odd stride sees both of each pair."""
    stride = min(landscape.count // (rows_per_weight * _unknowns(landscape)), 40) | 1
    return landscape.on_rows(slice(None, None, stride))


def rough_newton(
    landscape: Landscape, start: Floats, sample: Landscape, close: Floats, tolerance: float
) -> Path:
    """Gradients come from every row, so the answer is exact; only the curvature is estimated."""
    # At zero every row has the same cost, so a pass over all of them would tell nothing new.
    alike = landscape.objective.is_plain_log_loss and not start.any()
    yield (sample if alike else landscape).at(start)
    point = landscape.at(close)
    yield point
    curvature = sample.curvature(close)
    for _ in range(ROUGH_STEPS):
        step = newton_step(landscape, point, curvature, sample.free)
        if step_size(step, sample.gram) <= tolerance:
            yield last_step(landscape, point, step)
            return Outcome.CONVERGED
        before, point = point, backtrack(landscape, point, step, sample.gram)
        yield point
        move = point.weights - before.weights
        if step_size(move, sample.gram) > 0.7:
            curvature = _subsample(landscape, 100).curvature(point.weights)
        else:
            curvature = refine(curvature, move.ravel(), (point.gradient - before.gradient).ravel())
    return (yield from newton_from(landscape, point, tolerance))

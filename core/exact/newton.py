"""Newton's method: fit a bowl to the cost where we stand, and jump to the bottom of it."""

import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Indices, Progress
from ..objective import Point
from ..outcome import Outcome
from ..softmax import centred
from .landscape import Landscape
from .linear import lasso_step, refine, solve

# A solver yields its start and each later point. If it ends by itself, it returns why.
Path = Generator[Point, None, Outcome]

MOST_STEPS = 200


class Optimum(NamedTuple):
    point: Point
    outcome: Outcome


def plain_newton(landscape: Landscape, start: Floats, tolerance: float) -> Path:
    point = landscape.at(start)
    yield point
    return (yield from newton_from(landscape, point, tolerance))


def newton_from(landscape: Landscape, point: Point, tolerance: float) -> Path:
    maybe_separated = landscape.is_log_loss and not landscape.is_penalised
    curvature = landscape.curvature(point.weights)
    while True:
        step = newton_step(landscape, point, curvature, landscape.free)
        if maybe_separated:
            gains = landscape.margins(step)
            worst, best = gains.min(), gains.max()
            # With the optimum at infinity, every step moves some score by at least this much.
            maybe_separated = max(best, -worst) >= 0.5
        size = step_size(step, landscape.gram)
        if not maybe_separated and size <= tolerance:
            yield last_step(landscape, point, step)
            return Outcome.CONVERGED
        before, point = point, backtrack(landscape, point, step, landscape.gram, size)
        yield point
        # Separated: going on this way would never hurt a row, or every row is right already.
        if maybe_separated and (worst >= -1e-7 * best or _all_right(landscape, point)):
            return Outcome.SEPARATED
        curvature = _next_curvature(landscape, curvature, before, point)


def _next_curvature(landscape: Landscape, last: Floats, before: Point, point: Point) -> Floats:
    """MSE's is too rough to settle on the optimum, so near it, each move corrects the last one."""
    move = point.weights - before.weights
    if landscape.is_log_loss or step_size(move, landscape.gram) > 0.03:
        return landscape.curvature(point.weights)
    return refine(last, move.ravel(), (point.gradient - before.gradient).ravel())


def _all_right(landscape: Landscape, point: Point) -> bool:
    return bool((landscape.margins(point.weights)).min() > 0)


def newton_step(landscape: Landscape, point: Point, curvature: Floats, free: Indices) -> Floats:
    step, l1 = np.zeros(len(curvature)), landscape.objective.l1
    if len(free) < len(curvature):
        curvature = curvature[free][:, free]
    gradient = point.gradient.take(free)
    if l1 is None:
        # step = -inverse(curvature) gradient
        step[free] = -solve(curvature, gradient)
    else:
        step[free] = lasso_step(curvature, gradient, point.weights.take(free), l1.take(free))
    return landscape.as_step(step)


def backtrack(
    landscape: Landscape, point: Point, step: Floats, gram: Floats, size: float | None = None
) -> Point:
    """Take as much of the step as lowers the cost: far from the optimum the bowl is a poor fit."""
    size = size or step_size(step, gram)
    if size > 4:
        step = step * min(1, (4 + step_size(point.weights, gram)) / size)
    for _ in range(50):
        trial = landscape.at(point.weights + step)
        if trial.cost <= point.cost + 1e-14:
            return trial
        step = step / 2
    return point


def last_step(landscape: Landscape, point: Point, step: Floats) -> Point:
    fall = -float(np.vdot(point.gradient, step)) / 2
    if landscape.is_penalised or not landscape.objective.is_plain_log_loss or fall > 2e-9:
        return landscape.at(point.weights + step)
    # So short a step stays on the bowl, which gives its cost without another pass over the rows.
    return Point(point.weights + step, point.cost - fall, point.cost - fall, 0 * step)


def step_size(step: Floats, gram: Floats) -> float:
    """How far a step moves the scores: the root of their mean squared change."""
    step, scores_per_row = centred(step), step.size // len(step)
    return math.sqrt(max(np.vdot(step, gram.dot(step)), 0) / scores_per_row)


def follow_to_end(path: Path, progress: Progress | None = None) -> Optimum:
    point = next(path)
    for _ in range(MOST_STEPS):
        if progress:
            progress(0.0)
        try:
            point = next(path)
        except StopIteration as end:
            return Optimum(point, end.value)
    return Optimum(point, Outcome.STEP_LIMIT)

"""Newton's method: fit a bowl to the cost where we stand, and jump to the bottom of it."""

import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Indices, Progress
from ..objective import Point
from ..outcome import Outcome
from .landscape import Landscape
from .linear import independent_terms, lasso_step, solve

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
    free = free_terms(landscape)
    maybe_separated = landscape.is_log_loss and not landscape.is_penalised
    while True:
        step = newton_step(landscape, point, landscape.curvature(point.weights), free)
        if maybe_separated:
            gains = landscape.margins(step)
            worst, best = gains.min(), gains.max()
            # With the optimum at infinity, every step moves some score by at least this much.
            maybe_separated = max(best, -worst) >= 0.5
        if not maybe_separated and step_size(step, landscape.gram) <= tolerance:
            yield last_step(landscape, point, step)
            return Outcome.CONVERGED
        point = backtrack(landscape, point, step, landscape.gram)
        yield point
        # Separated: going on this way would never hurt a row, or every row is right already.
        if maybe_separated and (worst >= -1e-7 * best or _all_right(landscape, point)):
            return Outcome.SEPARATED


def free_terms(landscape: Landscape) -> Indices:
    penalty_decides = landscape.objective.l2 is not None or landscape.objective.l1 is not None
    return np.arange(landscape.width) if penalty_decides else independent_terms(landscape.gram)


def _all_right(landscape: Landscape, point: Point) -> bool:
    return bool((landscape.margins(point.weights)).min() > 0)


def newton_step(landscape: Landscape, point: Point, curvature: Floats, free: Indices) -> Floats:
    if landscape.objective.l1 is not None:
        return lasso_step(curvature, point.gradient, point.weights, landscape.objective.l1)
    # step = -inverse(curvature) gradient
    if len(free) == len(curvature):
        return -solve(curvature, point.gradient)
    step = np.zeros(len(curvature))
    step[free] = -solve(curvature[np.ix_(free, free)], point.gradient[free])
    return step


def backtrack(landscape: Landscape, point: Point, step: Floats, gram: Floats) -> Point:
    """Take as much of the step as lowers the cost: far from the optimum the bowl is a poor fit."""
    size = step_size(step, gram)
    if size > 4:
        step = step * min(1, (4 + step_size(point.weights, gram)) / size)
    for _ in range(50):
        trial = landscape.at(point.weights + step)
        if trial.cost <= point.cost + 1e-14:
            return trial
        step = step / 2
    return point


def last_step(landscape: Landscape, point: Point, step: Floats) -> Point:
    fall = -point.gradient.dot(step) / 2
    if landscape.is_penalised or not landscape.objective.is_plain_log_loss or fall > 2e-9:
        return landscape.at(point.weights + step)
    # So short a step stays on the bowl, which gives its cost without another pass over the rows.
    return Point(point.weights + step, point.cost - fall, point.cost - fall, 0 * step)


def step_size(step: Floats, gram: Floats) -> float:
    """How far a step moves the scores: the root of their mean squared change."""
    return math.sqrt(max(step.dot(gram).dot(step), 0))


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

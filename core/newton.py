"""Newton's method: fit a bowl to the cost where we stand, and jump to the bottom of it."""

import math
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Indices, Progress
from .extremes import ORDINARY, in_units_of, row_lengths, shortened, typical_sizes
from .linear import independent_terms, lasso_step, refine, solve
from .losses import LOG_LOSS
from .objective import Objective, Point
from .outcome import SURE, Outcome, score_distance

# A solver yields its start and each later point. If it ends by itself, it returns why.
Path = Generator[Point, None, Outcome]

MOST_STEPS = 200
ROUGH_STEPS = 12  # how long a subsample's curvature is trusted


class Optimum(NamedTuple):
    point: Point
    outcome: Outcome


def newton(objective: Objective, start: Floats, tolerance: float) -> Path:
    is_approximate = objective.loss is not LOG_LOSS or objective.firth
    if is_approximate:
        tolerance /= 1e4  # with an approximate curvature, a small step leaves more to do
    if (sizes := typical_sizes(objective)) is not None:
        return (yield from _newton_with_extremes(objective, start, sizes, tolerance))
    if not is_approximate and (head_start := _fit_subsample(objective, start)):
        return (yield from _rough_newton(objective, start, *head_start, tolerance))
    return (yield from _plain_newton(objective, start, tolerance))


def _plain_newton(objective: Objective, start: Floats, tolerance: float) -> Path:
    point = objective.at(start)
    yield point
    return (yield from _exact_newton(objective, point, tolerance))


def _exact_newton(objective: Objective, point: Point, tolerance: float) -> Path:
    free = _free_terms(objective)
    maybe_separated = objective.loss is LOG_LOSS and not objective.is_penalised
    while True:
        step = _step(objective, point, objective.curvature(point.weights), free)
        if maybe_separated:
            gains = step @ objective.rows
            worst, best = gains.min(), gains.max()
            # With the optimum at infinity, every step moves some score by at least this much.
            maybe_separated = max(best, -worst) >= 0.5
        if not maybe_separated and _size(step, objective.gram) <= tolerance:
            yield _last_step(objective, point, step)
            return Outcome.CONVERGED
        point = _backtrack(objective, point, step, objective.gram)
        yield point
        # Separated: going on this way would never hurt a row, or every row is right already.
        if maybe_separated and (worst >= -1e-7 * best or _all_right(objective, point)):
            return Outcome.SEPARATED


def _free_terms(objective: Objective) -> Indices:
    penalty_decides = objective.l2 is not None or objective.l1 is not None
    return np.arange(objective.width) if penalty_decides else independent_terms(objective.gram)


def _all_right(objective: Objective, point: Point) -> bool:
    return bool((point.weights @ objective.rows).min() > 0)


def _newton_with_extremes(
    objective: Objective, start: Floats, sizes: Floats, tolerance: float
) -> Path:
    """Fit with the extreme rows shortened, which settles separation, and then let them grow back.

    At full length, such a row would hide every other from the curvature and the tolerances.
    """
    first = point = objective.at(start)
    yield point
    whole = in_units_of(objective, sizes)
    short = shortened(whole, ORDINARY)
    found, outcome = follow_to_end(_plain_newton(short, start * sizes, tolerance))
    stages = _grow_back(whole, short, found.weights, tolerance)
    for weights in stages if outcome == Outcome.CONVERGED else [found.weights]:
        trial = objective.at(weights / sizes)
        if trial.cost <= point.cost + 1e-12:
            point = trial
            yield point
    if point is not first:
        return outcome
    # Nothing was gained: the start is in a deeper valley, or rounding spoils the longest rows.
    point, ending = follow_to_end(_plain_newton(objective, start, tolerance))
    yield point
    if outcome == Outcome.SEPARATED:
        return outcome
    return Outcome.STEP_LIMIT if ending == Outcome.SEPARATED else ending


def _grow_back(
    whole: Objective, short: Objective, weights: Floats, tolerance: float
) -> Iterator[Floats]:
    """The optimum for ever longer rows, until each is at full length or its score is sure."""
    lengths, free = row_lengths(whole), _free_terms(short)
    stage, limits = short, np.full(whole.count, ORDINARY)
    yield weights
    while (growing := (lengths > limits) & (np.abs(weights @ stage.rows) < SURE)).any():
        limits[growing] *= 100
        stage = shortened(whole, limits)
        point = stage.at(weights)
        for _ in range(MOST_STEPS):
            step = _step(stage, point, stage.curvature(point.weights), free)
            margins, gains = point.weights @ stage.rows, step @ stage.rows
            is_short = _size(step, short.gram) <= min(tolerance, 1e-6)
            if is_short and score_distance(margins, margins + gains) < 1e-3:
                break
            # A sure row bends nothing, so the step cannot see it coming. Stop while it is right.
            hidden = (margins > SURE) & (margins + gains < 0) & (lengths > ORDINARY)
            reach = ((margins[hidden] - SURE / 2) / -gains[hidden]).min(initial=1)
            point = _backtrack(stage, point, reach * step, short.gram)
        else:
            return  # rounding hides the rest of the way
        weights = point.weights + step
        yield weights


def _rough_newton(
    objective: Objective, start: Floats, sample: Objective, close: Floats, tolerance: float
) -> Path:
    """Gradients come from every row, so the answer is exact; only the curvature is estimated."""
    # At zero every row has the same cost, so a pass over all of them would tell nothing new.
    alike = objective.is_plain_log_loss and not start.any()
    yield (sample if alike else objective).at(start)
    point = objective.at(close)
    yield point
    curvature = sample.curvature(close)
    for _ in range(ROUGH_STEPS):
        step = _step(objective, point, curvature, np.arange(objective.width))
        if _size(step, sample.gram) <= tolerance:
            yield _last_step(objective, point, step)
            return Outcome.CONVERGED
        before, point = point, _backtrack(objective, point, step, sample.gram)
        yield point
        move = point.weights - before.weights
        if _size(move, sample.gram) > 0.15:
            curvature = _subsample(objective, 200).curvature(point.weights)
        else:
            curvature = refine(curvature, move, point.gradient - before.gradient)
    return (yield from _exact_newton(objective, point, tolerance))


def _step(objective: Objective, point: Point, curvature: Floats, free: Indices) -> Floats:
    if objective.l1 is not None:
        return lasso_step(curvature, point.gradient, point.weights, objective.l1)
    # step = -inverse(curvature) gradient
    if len(free) == len(curvature):
        return -solve(curvature, point.gradient)
    step = np.zeros(len(curvature))
    step[free] = -solve(curvature[np.ix_(free, free)], point.gradient[free])
    return step


def _backtrack(objective: Objective, point: Point, step: Floats, gram: Floats) -> Point:
    """Take as much of the step as lowers the cost: far from the optimum the bowl is a poor fit."""
    size = _size(step, gram)
    if size > 4:
        step = step * min(1, (4 + _size(point.weights, gram)) / size)
    for _ in range(50):
        trial = objective.at(point.weights + step)
        if trial.cost <= point.cost + 1e-14:
            return trial
        step = step / 2
    return point


def _last_step(objective: Objective, point: Point, step: Floats) -> Point:
    fall = -point.gradient.dot(step) / 2
    if objective.is_penalised or not objective.is_plain_log_loss or fall > 2e-9:
        return objective.at(point.weights + step)
    # So short a step stays on the bowl, which gives its cost without another pass over the rows.
    return Point(point.weights + step, point.cost - fall, point.cost - fall, 0 * step)


def _size(step: Floats, gram: Floats) -> float:
    """How far a step moves the scores: the root of their mean squared change."""
    return math.sqrt(max(step.dot(gram).dot(step), 0))


def _fit_subsample(objective: Objective, start: Floats) -> tuple[Objective, Floats] | None:
    """On tall data, a subsample gives a close start for little work.

    If it shows no redundant term and no separation, then all the rows have none either. If it
    does, a rare level or class may be the cause, and every row is needed.
    """
    if objective.count < 200 * objective.width or objective.count * objective.width**2 < 1e6:
        return None
    sample = _subsample(objective, 50)
    sample = replace(sample, rows=np.ascontiguousarray(sample.rows))
    if len(independent_terms(sample.gram)) < objective.width:
        return None
    point, outcome = follow_to_end(_plain_newton(sample, start, 0.3))
    return (sample, point.weights) if outcome == Outcome.CONVERGED else None


def _subsample(objective: Objective, rows_per_weight: int) -> Objective:
    """Rows from all through the file, which may be sorted. An odd stride sees both of each pair."""
    stride = min(objective.count // (rows_per_weight * objective.width), 40) | 1
    return objective.on_rows(slice(None, None, stride))


def find_optimum(
    objective: Objective,
    start: Floats | None = None,
    tolerance: float = 1e-7,
    progress: Progress | None = None,
) -> Optimum:
    """Where Newton's method ends, without the path there."""
    start = np.zeros(objective.width) if start is None else start
    return follow_to_end(newton(objective, start, tolerance), progress)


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


def least_squares(objective: Objective) -> Floats:
    """The normal equation: the line closest to the labels, scaled to cross 1/2 at z = 0."""
    # (X'X / n) w = X' (4 (y - 1/2)) / n
    matrix = objective.gram if objective.l2 is None else objective.gram + 4 * np.diag(objective.l2)
    target = objective.rows @ np.full(objective.count, 2 * objective.shares)
    free = independent_terms(matrix)
    weights = np.zeros(len(matrix))
    weights[free] = solve(matrix[np.ix_(free, free)], target[free])
    return weights

"""The optimum of a penalised cost with many weights, found without a matrix of curvatures.

It is L-BFGS. With L1, no move takes a weight across zero, where that penalty has its corner.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from ..arrays import Floats
from ..objective import Objective, Point
from ..outcome import Outcome
from .landscape import Landscape
from .lbfgs import RecentMoves
from .newton import Path, newton_from
from .quasi_newton import suits_quasi_newton

MANY_WEIGHTS = 150
MOVES_IN_A_STEP = 10
MOST_MOVES = 1500  # after these, the true curvature is worth its price
FACTORS = 4


def is_wide(landscape: Landscape) -> bool:
    if landscape.firth or not landscape.is_penalised:
        return False
    weights = landscape.width if suits_quasi_newton(landscape) else math.prod(landscape.shape)
    return weights >= MANY_WEIGHTS


def common_factors(landscape: Landscape) -> Floats:
    """(k, FACTORS): the few directions in which the terms vary together most, with their spread."""
    X = np.asarray(landscape.objective.X[:: landscape.count // 300 | 1])
    directions = np.random.default_rng(0).normal(size=(landscape.width, FACTORS))
    for _ in range(2):
        directions = np.linalg.qr(X.T @ (X @ directions))[0]
    scores = X @ directions
    variances, turn = np.linalg.eigh(scores.T @ scores / len(X))
    return np.asarray(directions @ turn * np.sqrt(variances - variances[0]))


def wide_newton(landscape: Landscape, start: Floats, tolerance: float, factors: Floats) -> Path:
    point = landscape.at(start)
    yield point
    # A weight's slope is at least about its penalty's strength times the way it has still to go.
    penalties = (landscape.objective.l2, landscape.objective.l1)
    strength = np.sum([each for each in penalties if each is not None], axis=0)
    strength[strength == 0] = 0.01  # the intercept has none, but every row bends it
    moves = _moves(landscape, point, factors)
    for count, (point, slope) in enumerate(moves, 1):
        size = max(float(np.linalg.norm(point.weights)), 1)
        if np.linalg.norm(slope / strength) <= tolerance * size:
            yield point
            return Outcome.CONVERGED
        if count % MOVES_IN_A_STEP == 0:
            yield point
    return (yield from newton_from(landscape, point, tolerance))


def _moves(landscape: Landscape, point: Point, factors: Floats) -> Iterator[tuple[Point, Floats]]:
    """Each point, with the slope of the whole cost there."""
    objective, recent = landscape.objective, RecentMoves()
    slope = _steepest_slope(objective, point)
    for count in range(MOST_MOVES):
        if count == 0 or objective.l1 is not None:  # L1 changes which weights can move
            guess = _guess(objective, factors, point, slope)
        before, trial = point, _lower_point(landscape, point, slope, -recent.divide(slope, guess))
        if trial is None:
            return
        point, slope = trial, _steepest_slope(objective, trial)
        yield point, slope
        move = point.weights - before.weights
        recent.remember(move, np.where(move == 0, 0.0, point.gradient - before.gradient))


def _guess(
    objective: Objective, factors: Floats, point: Point, slope: Floats
) -> Callable[[Floats], Floats]:
    """Divides by bend * (D + F F'), where F holds the factors and the diagonal D holds the rest."""
    bend = min(max(point.log_loss / 2, 1e-6), 1 / 4)  # rows that are fitted well bend little
    rest = np.maximum(1 - (factors**2).sum(axis=1), 0.05)
    if objective.l2 is not None:
        rest = rest + objective.l2.T / bend
    can_move = (point.weights != 0) | (slope != 0)
    inverse_rest = np.atleast_2d(can_move.T / rest)  # a row for each class
    # Woodbury: inverse(D + F F') = inverse(D) - S inverse(I + F'S) S', with S = inverse(D) F
    S = inverse_rest[..., None] * factors
    middle = np.linalg.inv(np.eye(factors.shape[1]) + factors.T @ S)

    def divide(pull: Floats) -> Floats:
        result = inverse_rest * pull.T - np.matvec(S, np.matvec(middle, np.vecmat(pull.T, S)))
        return np.reshape(result.T / bend, pull.shape)

    return divide


def _steepest_slope(objective: Objective, point: Point) -> Floats:
    """At zero, L1 holds a weight still unless its gradient is stronger than the penalty."""
    w, gradient, l1 = point.weights, point.gradient, objective.l1
    if l1 is None:
        return gradient
    return np.where(w == 0, gradient - gradient.clip(-l1, l1), gradient + l1 * np.sign(w))


def _lower_point(landscape: Landscape, point: Point, slope: Floats, step: Floats) -> Point | None:
    l1 = landscape.objective.l1
    for _ in range(50):
        w = point.weights + step
        if l1 is not None:
            side = np.where(point.weights == 0, -slope, point.weights)
            w[(w * side <= 0) & (l1 > 0)] = 0
        trial = landscape.at(w)
        if trial.cost <= point.cost + 1e-15:
            return trial
        step = step / 2
    return None

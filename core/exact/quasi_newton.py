"""Newton's method where the curvature takes too long to work out.

L-BFGS learns the curvature from what its last moves did to the gradient. It takes more steps, but
each is one plain pass over the rows. The gradient is exact, so the optimum is the same.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..objective import Point
from ..outcome import Outcome
from ..softmax import centred, softmax
from .landscape import Landscape
from .linear import independent_terms, solve
from .newton import Path, backtrack, follow_to_end, last_step, newton_from, plain_newton, step_size

MOST_CHEAP_STEPS = 120  # after these, the true curvature is worth its price
REMEMBERED = 10
LOOK_EVERY = 20  # steps between fresh guesses; an easy table is solved before the first


class _Move(NamedTuple):
    of_weights: Floats
    of_gradient: Floats
    product: float


def is_curvature_slow(landscape: Landscape) -> bool:
    if not landscape.is_softmax or landscape.objective.l1 is not None:
        return False
    weights = landscape.width * landscape.objective.classes
    return landscape.count >= 1000 or weights >= 100


def quasi_newton(landscape: Landscape, start: Floats, tolerance: float) -> Path:
    point = landscape.at(start)
    yield point
    if start.any():  # what all classes share only adds to the penalty, and no step would remove it
        point = landscape.at(centred(start))
    moves: deque[_Move] = deque(maxlen=REMEMBERED)
    guessed_at = 0 * start
    guess = _first_guess(landscape, guessed_at)
    for taken in range(1, MOST_CHEAP_STEPS):
        step = -_divide_by_curvature(point.gradient, moves, guess)
        is_short = step_size(step, landscape.gram) <= tolerance
        is_done = is_short and _is_surely_near(landscape, point, tolerance)
        # A guess that was made far from here can hide a long way to go.
        needs_a_look = not is_done and (is_short or taken % LOOK_EVERY == 0)
        if needs_a_look and step_size(point.weights - guessed_at, landscape.gram) > 0.3:
            guess, guessed_at = _first_guess(landscape, point.weights), point.weights
            moves.clear()
            continue
        if is_done or (is_short and landscape.is_penalised):
            yield last_step(landscape, point, step)
            return Outcome.CONVERGED
        if is_short:
            break
        before, point = point, backtrack(landscape, point, step, landscape.gram)
        yield point
        if not landscape.is_penalised and _is_all_right(landscape, point):
            return Outcome.SEPARATED
        move, change = point.weights - before.weights, point.gradient - before.gradient
        moves.append(_Move(move, change, float(np.vdot(move, change))))
        if moves[-1].product <= 0:  # rounding hides the way
            break
    if landscape.is_penalised:
        return (yield from newton_from(landscape, point, tolerance))
    # Far along a separating direction, rounding hides it. Newton's method sees it from zero.
    point, outcome = follow_to_end(plain_newton(landscape, 0 * start, tolerance))
    yield point
    return outcome


def _first_guess(landscape: Landscape, w: Floats) -> Floats:
    """(K, k, k): the inverse curvature if each class stood alone. At zero, one serves for all."""
    objective = landscape.objective
    if w.any():
        p = softmax(objective.X @ w).T
        bends = p * (1 - p) * (1.0 if objective.class_weights is None else objective.class_weights)
        curvatures = np.array([landscape.mean_square(None, bend) for bend in bends])
        curvatures += 1e-10 * landscape.gram
    else:
        curvatures = landscape.gram[None] / objective.classes
    if objective.l2 is not None:
        curvatures += np.diag(objective.l2[:, 0])
    free = independent_terms(curvatures.sum(axis=0))  # a redundant term is not moved
    inverse = np.zeros_like(curvatures)
    inverse[:, free[:, None], free] = np.linalg.inv(curvatures[:, free[:, None], free])
    return inverse


def _divide_by_curvature(gradient: Floats, moves: deque[_Move], guess: Floats) -> Floats:
    """The two loops of L-BFGS: take out what the moves explain, guess the rest, put it back."""

    def by_guess(pull: Floats) -> Floats:
        return centred(np.matvec(guess, pull.T).T)

    shares = []
    for move in reversed(moves):
        shares.append(np.vdot(move.of_weights, gradient) / move.product)
        gradient = gradient - shares[-1] * move.of_gradient
    result = by_guess(gradient)
    if moves:
        last = moves[-1]
        result *= last.product / np.vdot(last.of_gradient, by_guess(last.of_gradient))
    for move in moves:
        back = shares.pop() - np.vdot(move.of_gradient, result) / move.product
        result += back * move.of_weights
    return result


def _is_all_right(landscape: Landscape, point: Point) -> bool:
    """The margins are looked at only when the log-loss is low enough to allow it."""
    may_be = point.log_loss < 0.1
    return may_be and bool(landscape.margins(point.weights).min() > 0)


def _is_surely_near(landscape: Landscape, point: Point, tolerance: float) -> bool:
    """A short step may be a poor guess. Each row's smallest probability gives a safe bound."""
    objective = landscape.objective
    doubt = softmax(objective.X @ point.weights).min(axis=1)
    if objective.class_weights is not None:
        doubt *= objective.class_weights
    if objective.l2 is None:
        return _has_finite_optimum(landscape, point, doubt)
    least_curvature = landscape.mean_square(None, doubt) + np.diag(objective.l2[:, 0])
    longest_step = solve(least_curvature, point.gradient)
    return step_size(longest_step, landscape.gram) <= 10 * tolerance


def _has_finite_optimum(landscape: Landscape, point: Point, doubt: Floats) -> bool:
    """A proof that the classes are not separated.

    Along a direction d that hurts no row, the cost would fall by at least sqrt(d' G d / n), where
    G = mean(doubt^2 * row row'). It cannot, if n * gradient' inverse(G) gradient < 1.
    """
    terms = independent_terms(landscape.gram)
    bound, gradient = landscape.mean_square(None, doubt**2)[terms][:, terms], point.gradient[terms]
    if len(independent_terms(bound)) < len(terms):
        return False
    return bool(landscape.count * np.vdot(gradient, solve(bound, gradient)) < 1 / 2)

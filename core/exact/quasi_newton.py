"""Newton's method for softmax on many rows, where the curvature takes too long to work out.

L-BFGS learns the curvature from what its last moves did to the gradient. It takes more steps, but
each is one plain pass over the rows. The gradient is exact, so the optimum is the same.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats
from ..objective import Point
from ..outcome import Outcome
from ..softmax import centred, softmax
from .landscape import Landscape
from .lbfgs import RecentMoves
from .linear import independent_terms, solve
from .newton import Path, backtrack, follow_to_end, last_step, newton_from, plain_newton, step_size

MOST_CHEAP_STEPS = 120  # after these, the true curvature is worth its price
LOOK_EVERY = 20  # steps between fresh guesses; an easy table is solved before the first


def suits_quasi_newton(landscape: Landscape) -> bool:
    objective = landscape.objective
    if not (landscape.is_softmax and landscape.is_log_loss) or objective.l1 is not None:
        return False
    return landscape.count >= 1000 or landscape.width * objective.classes >= 100


def quasi_newton(landscape: Landscape, start: Floats, tolerance: float) -> Path:
    point = landscape.at(start)
    yield point
    if start.any():  # what all classes share only adds to the penalty, and no step would remove it
        point = landscape.at(centred(start))
    recent, guessed_at = RecentMoves(), 0 * start
    guess = _guess_at(landscape, guessed_at)
    for taken in range(1, MOST_CHEAP_STEPS):
        step = -recent.divide(point.gradient, guess)
        size = step_size(step, landscape.gram)
        is_short = size <= tolerance
        is_done = is_short and _is_surely_near(landscape, point, tolerance)
        # A guess that was made far from here can hide a long way to go.
        needs_a_look = not is_done and (is_short or taken % LOOK_EVERY == 0)
        if needs_a_look and step_size(point.weights - guessed_at, landscape.gram) > 0.3:
            recent, guessed_at = RecentMoves(), point.weights
            guess = _guess_at(landscape, guessed_at)
            continue
        if is_done or (is_short and landscape.is_penalised):
            yield last_step(landscape, point, step)
            return Outcome.CONVERGED
        if is_short:
            break
        before, point = point, backtrack(landscape, point, step, landscape.gram, size)
        yield point
        if not landscape.is_penalised and _is_all_right(landscape, point):
            return Outcome.SEPARATED
        if not recent.remember(point.weights - before.weights, point.gradient - before.gradient):
            break  # rounding hides the way
    if landscape.is_penalised:
        return (yield from newton_from(landscape, point, tolerance))
    # Far along a separating direction, rounding hides it. Newton's method sees it from zero.
    point, outcome = follow_to_end(plain_newton(landscape, 0 * start, tolerance))
    yield point
    return outcome


def _guess_at(landscape: Landscape, w: Floats) -> Callable[[Floats], Floats]:
    """Divides by the curvature that each class would have alone. At zero, all have the same."""
    objective = landscape.objective
    if not w.any():
        return _inverse(landscape, landscape.gram / objective.classes).dot
    p = softmax(objective.X @ w).T
    bends = p * (1 - p) * (1.0 if objective.class_weights is None else objective.class_weights)
    curvatures = (landscape.mean_square(None, bend) + 1e-10 * landscape.gram for bend in bends)
    inverses = np.array([_inverse(landscape, curvature) for curvature in curvatures])
    return lambda pull: centred(np.matvec(inverses, pull.T).T)


def _inverse(landscape: Landscape, curvature: Floats) -> Floats:
    """With the penalty's own bend. A redundant term is not moved."""
    if landscape.objective.l2 is not None:
        curvature = curvature + np.diag(landscape.objective.l2[:, 0])
    free = independent_terms(curvature)
    if len(free) == len(curvature):
        return np.asarray(np.linalg.inv(curvature), float)
    inverse, block = np.zeros_like(curvature), np.ix_(free, free)
    inverse[block] = np.linalg.inv(curvature[block])
    return inverse


def _is_all_right(landscape: Landscape, point: Point) -> bool:
    """The margins are looked at only when the log-loss is low enough to allow it."""
    may_be = point.log_loss < 0.1
    return may_be and bool(landscape.margins(point.weights).min() > 0)


def _is_surely_near(landscape: Landscape, point: Point, tolerance: float) -> bool:
    """A short step may be a poor guess. Each row's smallest probability gives a safe bound.

    Some of the rows give a bound too. It is weaker, but usually rules out separation.
    """
    is_tall = landscape.count > 200 * landscape.width
    strides = (5, 1) if is_tall and not landscape.is_penalised else (1,)
    return any(
        _is_shown_by(landscape.on_rows(slice(None, None, stride)), landscape, point, tolerance)
        for stride in strides
    )


def _is_shown_by(rows: Landscape, whole: Landscape, point: Point, tolerance: float) -> bool:
    objective, share = rows.objective, rows.count / whole.count
    doubt = softmax(objective.X @ point.weights).min(axis=1)
    if objective.class_weights is not None:
        doubt *= objective.class_weights
    if objective.l2 is None:
        return _has_finite_optimum(whole, point, share * rows.mean_square(None, doubt**2))
    least_curvature = share * rows.mean_square(None, doubt) + np.diag(objective.l2[:, 0])
    return step_size(solve(least_curvature, point.gradient), whole.gram) <= 10 * tolerance


def _has_finite_optimum(landscape: Landscape, point: Point, G: Floats) -> bool:
    """A proof that the classes are not separated.

    Along a direction d that hurts no row, the cost would fall by at least sqrt(d' G d / n), where
    G = mean(smallest p^2 * row row'). It cannot, if n * gradient' inverse(G) gradient < 1.
    """
    terms, gradient = independent_terms(G), point.gradient
    if len(terms) < len(G):
        if len(terms) < len(independent_terms(landscape.gram)):
            return False
        G, gradient = G[np.ix_(terms, terms)], gradient[terms]
    return bool(landscape.count * np.vdot(gradient, solve(G, gradient)) < 1 / 2)

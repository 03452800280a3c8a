"""The linear algebra under Newton's method: redundant terms, and the step with or without L1."""

import numpy as np

from ..arrays import Floats, Indices
from ..cancelling import chance_to_cancel
from ..errors import InputError

# A term is redundant when the earlier ones explain all but this share of it.
REDUNDANT = 1e-11


def independent_terms(gram: Floats) -> Indices:
    """The terms that add something to those before them. The later twin is dropped, as in R."""
    floor = REDUNDANT * gram.diagonal()
    try:
        if (np.linalg.cholesky(gram).diagonal() ** 2 > floor).all():
            return np.arange(len(gram))
    except np.linalg.LinAlgError:
        pass  # some term is redundant: find out which
    factor = np.zeros_like(gram)
    for term in range(len(gram)):
        chance_to_cancel()
        unexplained = gram[term:, term] - factor[term:, :term] @ factor[term, :term]
        if unexplained[0] > floor[term]:
            factor[term:, term] = unexplained / np.sqrt(unexplained[0])
    return np.flatnonzero(factor.diagonal())


def solve(curvature: Floats, gradient: Floats) -> Floats:
    chance_to_cancel()
    # A trace of extra curvature keeps the step finite where the cost has gone flat.
    padded = curvature.copy()
    padded.flat[:: len(padded) + 1] = curvature.diagonal() * (1 + 1e-13) + 1e-100
    return np.asarray(np.linalg.solve(padded, gradient), dtype=float)


def invert(curvature: Floats) -> Floats:
    """The inverse, to many digits however unlike the terms' sizes are, or else a refusal."""
    sizes = np.sqrt(curvature.diagonal()).clip(1e-150)
    strengths, directions = np.linalg.eigh(curvature / np.outer(sizes, sizes))
    if strengths[0] < 1e-14 * strengths[-1]:
        raise InputError(
            "Standard errors cannot be worked out: some terms are almost the same, or a few "
            "values are far larger than the rest. Correct those values, or lower the degree."
        )
    inverse: Floats = (directions / strengths) @ directions.T / np.outer(sizes, sizes)
    return inverse


def lasso_step(curvature: Floats, gradient: Floats, weights: Floats, l1: Floats) -> Floats:
    """The step to the lowest point of Newton's bowl plus the L1 penalty.

    With each weight's sign fixed the penalty is a plain slope, so guess the signs and solve. A
    weight that would cross zero stops there; a zero that is pulled harder than l1 is set free.
    """
    target, signs = weights.copy(), np.sign(weights)
    for _ in range(20 * len(weights)):
        free = (signs != 0) | (l1 == 0)
        slope = gradient + curvature @ (target - weights) + l1 * signs
        move = np.zeros_like(target)
        move[free] = -solve(curvature[np.ix_(free, free)], slope[free])
        crossing = np.flatnonzero((l1 > 0) & (signs * (target + move) < 0))
        if len(crossing):
            reach = -target[crossing] / move[crossing]
            target += reach.min() * move
            first = crossing[reach.argmin()]
            target[first] = signs[first] = 0
            continue
        target += move
        slope += curvature @ move
        excess = np.where(free, 0, np.abs(slope) - l1)
        strongest = excess.argmax()
        if excess[strongest] <= 1e-13:
            break
        signs[strongest] = -np.sign(slope[strongest])
    return target - weights


def refine(curvature: Floats, move: Floats, gradient_change: Floats) -> Floats:
    """Correct a rough curvature so that it explains what the last move did to the gradient."""
    expected = curvature @ move
    seen, predicted = gradient_change.dot(move), expected.dot(move)
    if min(seen, predicted) <= 0:
        return curvature
    # BFGS: H + y y' / (y's) - (H s)(H s)' / (s'H s)
    gained = np.outer(gradient_change, gradient_change / seen)
    return curvature + gained - np.outer(expected, expected / predicted)

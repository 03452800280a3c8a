"""The normal equation: the straight line that is closest to the labels."""

import numpy as np

from ..arrays import Floats
from ..outcome import Outcome
from .landscape import Landscape
from .linear import independent_terms, solve
from .newton import Path


def least_squares(landscape: Landscape) -> Floats:
    X, y, l2 = landscape.objective.X, landscape.objective.y, landscape.objective.l2
    # Stretching the labels to -2 and 2 puts the boundary at z = 0, as in the other solvers.
    target = 4 * (y - 0.5)
    if (class_weights := landscape.objective.class_weights) is not None:
        target = class_weights * target
    # Solve (X'X / n) w = X' target / n, leaving out any term that repeats the others.
    left, right = landscape.gram, X.T @ target / len(y)
    if l2 is not None:
        left = left + 4 * np.diag(l2)
    free = independent_terms(left)
    w = np.zeros(len(left))
    w[free] = solve(left[np.ix_(free, free)], right[free])
    return w


def normal_equation(landscape: Landscape, start: Floats, tolerance: float) -> Path:
    yield landscape.at(start)
    yield landscape.at(least_squares(landscape))
    return Outcome.CONVERGED

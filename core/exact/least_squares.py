"""The normal equation: the straight line that is closest to the labels."""

import numpy as np

from ..arrays import Floats
from ..outcome import Outcome
from .landscape import Landscape
from .linear import independent_terms, solve
from .newton import Path


def least_squares(landscape: Landscape) -> Floats:
    """With three or more classes, each has its own line."""
    objective, classes = landscape.objective, landscape.objective.classes
    # Stretched like this, the labels give Newton's first step from zero. For two classes they
    # become -2 and 2, which puts the boundary at z = 0, as in the other solvers.
    stretch = 4 if classes == 2 else classes
    target = stretch * (objective.y - 1 / classes)
    if objective.class_weights is not None:
        target = (objective.class_weights * target.T).T
    # Solve (X'X / n) w = X' target / n, leaving out any term that repeats the others.
    left, right = landscape.gram, objective.X.T @ target / landscape.count
    if objective.l2 is not None:
        left = left + stretch * np.diag(objective.l2 if classes == 2 else objective.l2[:, 0])
    free = independent_terms(left)
    w = np.zeros(landscape.shape)
    w[free] = solve(left[np.ix_(free, free)], right[free])
    return w


def normal_equation(landscape: Landscape, start: Floats, tolerance: float) -> Path:
    yield landscape.at(start)
    yield landscape.at(least_squares(landscape))
    return Outcome.CONVERGED

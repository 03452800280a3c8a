"""Intervals and tests for Firth's fit, from its profile likelihood.

Near separation the likelihood is far from a symmetric bowl, so "estimate ± 1.96 standard errors"
misleads. Instead, hold one coefficient at a value, fit the others again, and see how much worse
the fit has become.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Progress
from ..objective import Point
from .landscape import Landscape
from .linear import refine, solve

MOST_STEPS = 100
CLOSE_ENOUGH = 1e-10  # in deviance


@dataclass(frozen=True, eq=False)
class Profile:
    landscape: Landscape
    best: Point
    covariance: Floats  # of the weights
    progress: Progress | None = None

    def test_zero(self, recipe: Floats) -> float:
        """The likelihood-ratio statistic for "the coefficient recipe . weights is 0"."""
        direction = self._one_standard_error(recipe)
        distance = -(recipe @ self.best.weights) / (recipe @ direction)
        return self.refit(self.best.weights + distance * direction, _all_but(recipe))[1]

    def interval_end(self, recipe: Floats, z: float) -> float:
        """Where the statistic reaches z^2: above the estimate if z is positive, else below."""
        direction, free = math.copysign(1, z) * self._one_standard_error(recipe), _all_but(recipe)
        inside, outside, distance = 0.0, math.inf, abs(z)
        per_distance = direction
        for _ in range(MOST_STEPS):
            point, statistic = self.refit(self.best.weights + distance * per_distance, free)
            per_distance = (point.weights - self.best.weights) / distance
            # The statistic's root is nearly a straight line in the distance: follow its slope.
            root = math.sqrt(statistic)
            slope = self.landscape.count * float(point.gradient @ direction) / max(root, 1e-12)
            move = (abs(z) - root) / max(slope, 1e-12)
            inside, outside = (distance, outside) if root < abs(z) else (inside, distance)
            if abs(move) < 1e-4 or outside - inside < 1e-7:
                distance = min(max(distance + move, inside), outside)
                break
            distance = min(distance + move, 3 * distance)
            if not inside < distance < outside:
                distance = (inside + outside) / 2
        return float(recipe @ (self.best.weights + distance * direction))

    def refit(self, start: Floats, free: Floats) -> tuple[Point, float]:
        """The best fit that moves from `start` only along the columns of `free`, and its loss."""
        landscape, to_deviance = self.landscape, 2 * self.landscape.count
        point, curvature = landscape.at(start), landscape.curvature(start)
        for _ in range(MOST_STEPS if free.size else 0):
            if self.progress:
                self.progress(0.0)
            step = -free @ solve(free.T @ curvature @ free, free.T @ point.gradient)
            if -to_deviance * (point.gradient @ step) < CLOSE_ENOUGH:
                break
            before, point = point, self._downhill(point, step)
            if point is before:
                break
            move, change = point.weights - before.weights, point.gradient - before.gradient
            curvature = refine(curvature, move, change)
        return point, max(to_deviance * (point.cost - self.best.cost), 0.0)

    def _downhill(self, point: Point, step: Floats) -> Point:
        step = step / max(1.0, math.sqrt(abs(step @ self.landscape.gram @ step)) / 4)
        for halvings in range(30):
            trial = self.landscape.at(point.weights + step / 2**halvings)
            if trial.cost < point.cost:
                return trial
        return point

    def _one_standard_error(self, recipe: Floats) -> Floats:
        """The cheapest change of the weights that raises this coefficient by its standard error."""
        direction = self.covariance @ recipe
        return direction / math.sqrt(recipe @ direction)


def _all_but(recipe: Floats) -> Floats:
    """The directions that leave recipe . weights as it is."""
    return np.linalg.qr(recipe[:, None], mode="complete")[0][:, 1:].astype(float)

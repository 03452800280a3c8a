"""The sigmoid, and the two costs.

A loss takes scores z and labels y. For each row it returns the cost, and the slope of that cost:
how fast the cost changes as the row's score goes up.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats


def sigmoid(z: ArrayLike) -> Floats:
    z = np.maximum(z, -700.0)  # any lower, and exp(-z) would be too large for a float
    return 1 / (1 + np.exp(-z))


def log_odds(p: ArrayLike) -> Floats:
    # z = log(p / (1 - p)), the inverse of the sigmoid
    with np.errstate(divide="ignore"):
        return np.log(p) - np.log1p(np.negative(p))


def log_loss(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    p = sigmoid(z)
    # cost = -y log(p) - (1 - y) log(1 - p)
    # Since log(1 - p) = log(p) - z, that is the line below, which never takes log(0).
    log_p = np.minimum(np.log(p), z)  # log(p) is never above z: this keeps it right below -700
    cost = (1 - y) * z - log_p
    slope = p - y
    return cost, slope


def mse(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    p = sigmoid(z)
    cost = (p - y) ** 2 / 2
    # By the chain rule, where p (1 - p) is the slope of the sigmoid
    slope = (p - y) * p * (1 - p)
    return cost, slope


def log_loss_curvature(z: Floats) -> Floats:
    # p (1 - p), written so that it stays exact far from zero
    odds = np.exp(-np.abs(z))
    return odds / (1 + odds) ** 2


def mse_curvature(z: Floats) -> Floats:
    # (p (1 - p))^2: the Gauss-Newton part of the second derivative, which is never negative
    return log_loss_curvature(z) ** 2


class Loss(NamedTuple):
    name: str  # in Settings and in links
    label: str  # inside a sentence
    slope_formula: str
    cost_and_slope: Callable[[Floats, Floats], tuple[Floats, Floats]]
    curvature: Callable[[Floats], Floats]  # the slope of the slope, which only Newton needs
    sharpest_bend: float  # the largest second derivative, which limits a safe learning rate
    explanation: str  # what its slope means for learning
    definition: str = ""  # where the label alone could mislead

    @property
    def title(self) -> str:
        return self.label[0].upper() + self.label[1:]


LOG_LOSS = Loss(
    "log_loss",
    "log-loss",
    "(p − y)",
    log_loss,
    log_loss_curvature,
    sharpest_bend=1 / 4,
    explanation="The more wrong a row is, the larger its gradient.",
)
MSE = Loss(
    "mse",
    "MSE",
    "(p − y) × p(1 − p)",
    mse,
    mse_curvature,
    sharpest_bend=1 / 12.98,
    explanation="A row that is sure and wrong has almost no gradient.",
    definition="half the mean squared error",
)
LOSSES = {loss.name: loss for loss in (LOG_LOSS, MSE)}

"""Three or more classes: softmax in place of the sigmoid, and the same two costs.

Each of the K classes has its own column of weights, so a row has K scores: z = X w is (n, K).
y is one-hot: a row has 1 for its own class, and 0 for the others. The rest of training is the same.
"""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats
from .losses import LOG_LOSS, LOSSES, MSE, Loss


def softmax(z: ArrayLike) -> Floats:
    # p = exp(z) / sum(exp(z))
    odds = np.exp(below_the_top(z))
    return odds / odds.sum(axis=-1, keepdims=True)


def below_the_top(z: ArrayLike) -> Floats:
    """Only the differences between a row's scores matter. With the top one at 0, none overflows."""
    z = np.asarray(z, dtype=float, order="F")  # NumPy is faster with one class after another
    return z - z.max(axis=-1, keepdims=True)


def log_loss(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    z = below_the_top(z)
    odds = np.exp(z)
    total = odds.sum(axis=-1)
    p = odds / total[..., None]
    # cost = -log(p of the row's own class) = log(sum(exp(z))) - z of the row's own class
    cost = np.log(total) - (y * z).sum(axis=-1)
    slope = p - y
    return cost, slope


def mse(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    p = softmax(z)
    cost = ((p - y) ** 2).sum(axis=-1) / 2
    # By the chain rule: a score that rises takes probability from every other class.
    slope = p * ((p - y) - (p * (p - y)).sum(axis=-1, keepdims=True))
    return cost, slope


def log_loss_curvature(z: Floats) -> Floats:
    """(n, pairs of classes): how sharply the cost bends as the two scores move apart."""
    p_a, p_b = _pairs(softmax(z))
    return p_a * p_b


def mse_curvature(z: Floats) -> Floats:
    # The Gauss-Newton part, as with two classes
    p = softmax(z)
    p_a, p_b = _pairs(p)
    return p_a * p_b * (p_a + p_b - (p**2).sum(axis=-1, keepdims=True))


def _pairs(p: Floats) -> tuple[Floats, Floats]:
    a, b = np.triu_indices(p.shape[1], 1)
    return p.T[a].T, p.T[b].T


SOFTMAX_LOSSES = {
    LOG_LOSS.name: LOG_LOSS._replace(
        cost_and_slope=log_loss, curvature=log_loss_curvature, sharpest_bend=1 / 2
    ),
    MSE.name: MSE._replace(
        slope_formula="p × ((p − y) − Σ p(p − y))",
        cost_and_slope=mse,
        curvature=mse_curvature,
        sharpest_bend=1 / 3.24,
    ),
}


def loss_for(name: str, classes: int) -> Loss:
    return LOSSES[name] if classes == 2 else SOFTMAX_LOSSES[name]


def centred(w: Floats) -> Floats:
    """Adding the same weights to every class changes no probability. This takes them away."""
    return w if w.ndim == 1 else w - w.sum(axis=-1, keepdims=True) / w.shape[-1]

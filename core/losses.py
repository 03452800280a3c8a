"""The two costs. Each sees only margins: scores, signed so that positive means right."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Shares

# Beyond this margin a row's cost is below 1e-34, and stopping here keeps exp from overflowing.
CERTAIN = 80.0
FEW = 4096
_ONES = np.ones(FEW)


def sigmoid(z: ArrayLike) -> Floats:
    # p = 1 / (1 + exp(-z))
    return 1 / (1 + np.exp(-np.maximum(z, -700.0)))


def log_odds(p: ArrayLike) -> Floats:
    # z = log(p / (1 - p)), the sigmoid's inverse
    with np.errstate(divide="ignore"):
        return np.log(p) - np.log1p(np.negative(p))


def log_loss(margin: Floats, shares: Shares) -> tuple[Floats, Floats]:
    """The cost, and each row's pull: how fast its own cost falls as its margin grows."""
    margin = np.minimum(margin, CERTAIN)
    # miss = |p - y| = 1 / (1 + exp(margin))
    one_over_miss = np.exp(margin)
    one_over_miss += 1.0
    # cost = mean(-log(1 - miss)) = mean(log(1 + exp(margin)) - margin)
    cost = _mean_log(one_over_miss, shares) - _mean(margin, shares)
    # pull = miss
    return cost, np.reciprocal(one_over_miss, one_over_miss)


def mse(margin: Floats, shares: Shares) -> tuple[Floats, Floats]:
    """The cost, and each row's pull: how fast its own cost falls as its margin grows."""
    odds = np.exp(np.minimum(margin, CERTAIN))
    # miss = |p - y| = 1 / (1 + exp(margin))
    miss = 1 / (1 + odds)
    squared = miss * miss
    # cost = mean(miss^2) / 2
    cost = _mean(squared, shares) / 2
    # pull = miss * p (1 - p), where p (1 - p) = miss^2 * odds
    return cost, miss * squared * odds


def log_loss_curvature(margin: Floats) -> Floats:
    # p (1 - p), written so that it stays exact far from zero
    odds = np.exp(-np.abs(margin))
    return odds / (1 + odds) ** 2


def mse_curvature(margin: Floats) -> Floats:
    # (p (1 - p))^2: the Gauss-Newton part of the second derivative, which is never negative
    return log_loss_curvature(margin) ** 2


def _mean(values: Floats, shares: Shares) -> Floats:
    """Over the first axis, so that the margins of many models can be scored at once."""
    if not isinstance(shares, float):
        return shares @ values
    # On a few rows, the time goes on the call, and a dot product's is the shortest.
    return (_ONES[: len(values)].dot(values) if len(values) <= FEW else values.sum(0)) * shares


def _mean_log(values: Floats, shares: Shares) -> Floats:
    if isinstance(shares, float) and values.size > 1000:
        # Logs are slow, and log(a) + log(b) = log(a b): take one for every eight rows.
        whole = len(values) // 8 * 8
        products = np.multiply.reduce(values[:whole].reshape(8, -1, *values.shape[1:]))
        values = np.concatenate((products, values[whole:]))
    return _mean(np.log(values), shares)


class Loss(NamedTuple):
    cost_and_pull: Callable[[Floats, Shares], tuple[Floats, Floats]]
    curvature: Callable[[Floats], Floats]
    sharpest_bend: float  # the largest second derivative, which limits a safe learning rate


LOSSES = {
    "log_loss": Loss(log_loss, log_loss_curvature, 1 / 4),
    "mse": Loss(mse, mse_curvature, 1 / 12.98),
}
LOG_LOSS = LOSSES["log_loss"]

"""The losses as Newton needs them: with every digit kept where a row is nearly certain.

Where p rounds to 1, p - y is exactly 0. Descent loses nothing by that, but Newton divides it by a
curvature that is just as small.
"""

import numpy as np

from ..arrays import Floats
from ..losses import LOG_LOSS, Loss
from ..objective import Objective

CERTAIN = 80.0  # beyond this margin a row's cost is below 1e-34


def precise_loss(objective: Objective) -> Loss:
    loss, is_plain = objective.loss, objective.is_plain_log_loss
    if objective.classes == 2:
        return _SUMMED_LOG_LOSS if is_plain else mirrored(loss)
    return loss._replace(cost_and_slope=summed_softmax_log_loss) if is_plain else loss


def summed_softmax_log_loss(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    """It works in place, one class after another. Its costs are right only in their sum."""
    z, y = np.ascontiguousarray(z.T), y.T
    z -= z.max(axis=0)
    own = np.einsum("ij,ij->", z, y)
    p = np.exp(z, out=z)
    total = p.sum(axis=0)
    p *= 1 / total
    slope = np.subtract(p, y, out=p)
    return np.log(total).sum() - own, slope.T


def mirrored(loss: Loss) -> Loss:
    """Swapping the classes changes no cost, so work each row out where p is the small side."""

    def cost_and_slope(z: Floats, y: Floats) -> tuple[Floats, Floats]:
        is_swapped = z > 0
        cost, slope = loss.cost_and_slope(-np.abs(z), np.where(is_swapped, 1 - y, y))
        return cost, np.where(is_swapped, -slope, slope)

    return loss._replace(cost_and_slope=cost_and_slope)


def summed_log_loss(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Log-loss in about half the time. Its costs are right only in their sum."""
    sign = y + y
    sign -= 1
    margin = z * sign
    np.minimum(margin, CERTAIN, out=margin)
    # |p - y| = 1 / (1 + exp(margin)), and cost = log(1 + exp(margin)) - margin
    factors = np.exp(margin)
    factors += 1.0
    slope = np.divide(sign, factors, out=sign)
    if len(z) > 1000:
        # Logs are slow, and log(a) + log(b) = log(a b): take one for every eight rows.
        whole = len(z) // 8 * 8
        factors = np.append(np.multiply.reduce(factors[:whole].reshape(8, -1)), factors[whole:])
    total = abs(np.log(factors).sum() - margin.sum())  # a perfect fit can round to below zero
    return total, np.negative(slope, out=slope)


_SUMMED_LOG_LOSS = LOG_LOSS._replace(cost_and_slope=summed_log_loss)

"""The cost of a set of weights on the training rows, and its gradient."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Indices, blocks
from .caching import cached_property
from .losses import LOG_LOSS, Loss
from .softmax import loss_for


class Point(NamedTuple):
    """Where training stands."""

    weights: Floats
    cost: float  # what is being minimised, penalty included
    log_loss: float  # with no penalty or class weights, so that any two runs can be compared
    gradient: Floats


@dataclass(frozen=True)
class Objective:
    X: Floats  # (n, k): a column of 1s for the intercept, then the standardised terms
    y: Floats  # (n,): 0 or 1. With three or more classes it is (n, K): see softmax.py.
    loss: Loss = LOG_LOSS
    class_weights: Floats | None = None  # (n,): how much each row counts
    l2: Floats | None = None  # the penalty's strength for each weight
    l1: Floats | None = None

    def at(self, w: Floats) -> Point:
        n = len(self.y)
        cost = plain_log_loss = 0.0
        gradient = np.zeros(w.shape)
        for X, y, class_weights in self.blocks:
            z = X @ w
            row_costs, slope = self.loss.cost_and_slope(z, y)
            if class_weights is not None:
                row_costs, slope = class_weights * row_costs, (class_weights * slope.T).T
            cost += float(row_costs.sum()) / n
            # For log-loss the slope is p - y, so this is the textbook's X'(p - y) / n.
            gradient += X.T @ slope / n
            if not self.is_plain_log_loss:
                plain_log_loss += float(self.log_loss.cost_and_slope(z, y)[0].sum()) / n
        if self.is_plain_log_loss:
            plain_log_loss = cost
        if self.l2 is not None:
            gradient += self.l2 * w  # L1 has no slope at zero: descent.shrink applies it instead
        return Point(w, cost + self.penalty(w), plain_log_loss, gradient)

    def penalty(self, w: Floats) -> float:
        # l2 / 2 * sum(w^2) + l1 * sum(|w|)
        ridge = 0.0 if self.l2 is None else (self.l2 * w**2).sum() / 2
        lasso = 0.0 if self.l1 is None else (self.l1 * np.abs(w)).sum()
        return float(ridge + lasso)

    def on_rows(self, rows: slice | Indices) -> "Objective":
        """The same cost, estimated from some of the rows."""
        class_weights = None if self.class_weights is None else self.class_weights[rows]
        return Objective(self.X[rows], self.y[rows], self.loss, class_weights, self.l2, self.l1)

    @cached_property
    def blocks(self) -> list[tuple[Floats, Floats, Floats | None]]:
        """The rows, a few thousand at a time. The sums are the same, but come faster."""
        weights = self.class_weights
        return [
            (self.X[rows], self.y[rows], None if weights is None else weights[rows])
            for rows in blocks(*self.X.shape)
        ]

    @cached_property
    def is_plain_log_loss(self) -> bool:
        return self.loss.name == LOG_LOSS.name and self.class_weights is None

    @property
    def classes(self) -> int:
        return 2 if self.y.ndim == 1 else self.y.shape[1]

    @property
    def log_loss(self) -> Loss:
        return loss_for(LOG_LOSS.name, self.classes)

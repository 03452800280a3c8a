"""The cost of a set of weights on the training rows: a loss, the chain rule and the penalty."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .arrays import COPY_CELLS, Floats, Indices, Shares, blocks
from .losses import LOG_LOSS, Loss, log_loss
from .rows import Rows


class Point(NamedTuple):
    weights: Floats
    cost: float  # what is being minimised, penalty included
    log_loss: float  # the common yardstick: every row counts alike, and there is no penalty
    gradient: Floats  # of all but the L1 penalty, which has a corner at zero


@dataclass(frozen=True)
class Objective:
    rows: Rows  # (k, n): the terms, negated where y is 0, so that margin = w @ rows
    shares: Shares  # they sum to 1
    loss: Loss = LOG_LOSS
    l2: Floats | None = None  # (k,): a strength for each weight
    l1: Floats | None = None
    firth: bool = False

    @property
    def width(self) -> int:
        return self.rows.shape[0]

    @property
    def count(self) -> int:
        return self.rows.shape[1]

    @cached_property
    def parts(self) -> list[tuple[Rows, Shares]]:
        return [(self.rows[:, b], self._shares_of(b)) for b in blocks(self.count, self.width)]

    def _shares_of(self, chosen: slice | Indices) -> Shares:
        return self.shares if isinstance(self.shares, float) else self.shares[chosen]

    @cached_property
    def is_plain_log_loss(self) -> bool:
        return self.loss is LOG_LOSS and isinstance(self.shares, float)

    @cached_property
    def is_penalised(self) -> bool:
        return self.firth or self.l2 is not None or self.l1 is not None

    def at(self, weights: Floats) -> Point:
        """The cost and its gradient, from one pass over the rows."""
        cost = yardstick = 0.0
        gradient = np.zeros(len(weights))
        for rows, shares in self.parts:
            margin = weights @ rows
            part_cost, pulls = self.loss.cost_and_pull(margin, shares)
            cost += float(part_cost)
            # gradient = -mean(pull * row), which for log-loss is X' (p - y) / n
            pulls *= shares
            gradient -= rows @ pulls
            if not self.is_plain_log_loss:
                yardstick += float(log_loss(margin, 1 / self.count)[0])
        cost = abs(cost)  # rounding can leave a perfect fit a hair below zero
        point = Point(weights, cost, cost if self.is_plain_log_loss else abs(yardstick), gradient)
        return self.penalise(point) if self.is_penalised else point

    def penalise(self, point: Point) -> Point:
        weights, cost, yardstick, gradient = point
        if self.l2 is not None:
            # l2 / 2 * sum(w^2)
            cost += self.l2.dot(weights**2) / 2
            gradient = gradient + self.l2 * weights
        if self.l1 is not None:
            # l1 * sum(|w|)
            cost += self.l1.dot(np.abs(weights))
        if self.firth:
            # -log(det(information)) / (2 n), whose slope in a margin is -leverage (miss - 1/2) / n
            log_det, leverage = self._leverage(weights)
            miss = log_loss(weights @ self.rows, self.shares)[1]
            cost -= log_det / (2 * len(miss))
            gradient = gradient - self.rows @ (leverage * (miss - 0.5)) / len(miss)
        return Point(weights, cost, yardstick, gradient)

    def curvature(self, weights: Floats) -> Floats:
        """How the gradient changes with each weight: the (k, k) matrix that Newton divides by."""
        if self.firth:
            # Firth's penalty acts as if each row had been seen (1 + leverage) times.
            seen = self.shares * (1 + self._leverage(weights)[1])
            return Objective(self.rows, seen).curvature(weights)
        if weights.any():
            # mean(bend * row row')
            total = self._mean_square(lambda rows: self.loss.curvature(weights @ rows))
        else:
            total = self.gram * self.loss.curvature(np.zeros(1))  # every row bends alike
        return total if self.l2 is None else total + np.diag(self.l2)

    @cached_property
    def gram(self) -> Floats:
        """X'X / n. A change of weights moves the scores by sqrt(change' gram change) on average."""
        return self._mean_square(lambda rows: 1.0)

    def _mean_square(self, emphasis: Callable[[Floats], Shares]) -> Floats:
        total = np.zeros((self.width, self.width))
        for block in blocks(self.count, self.width, COPY_CELLS):
            rows = np.asarray(self.rows[:, block])
            scaled = rows * np.sqrt(emphasis(rows) * self._shares_of(block))
            total += scaled @ scaled.T
        return total

    def _leverage(self, weights: Floats) -> tuple[float, Floats]:
        # leverage = p (1 - p) row' inverse(information) row
        information = Objective(self.rows, self.shares).curvature(weights)
        strengths, directions = np.linalg.eigh(information)
        strengths = np.maximum(strengths, 1e-200)
        whiten = (directions / np.sqrt(strengths)).T
        lengths = [((whiten @ np.asarray(rows)) ** 2).sum(axis=0) for rows, _ in self.parts]
        bend = LOG_LOSS.curvature(weights @ self.rows)
        return np.log(strengths).sum(), np.concatenate(lengths) * bend * self.shares

    def on_rows(self, chosen: slice | Indices) -> "Objective":
        """The same cost, estimated from some of the rows."""
        rows = self.rows[:, chosen]
        shares = self._shares_of(chosen) * (self.count / rows.shape[1])
        return Objective(rows, shares, self.loss, self.l2, self.l1)

    def on_terms(self, chosen: Indices) -> "Objective":
        """The same loss with only some of the terms, and no penalty."""
        rows = self.rows if len(chosen) == self.width else np.asarray(self.rows)[chosen]
        return Objective(rows, self.shares, self.loss)

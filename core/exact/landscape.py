"""An objective, with what Newton's method must know beyond its gradient."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import COPY_CELLS, Floats, Indices, blocks
from ..caching import cached_property
from ..cancelling import chance_to_cancel
from ..losses import LOG_LOSS, sigmoid
from ..objective import Objective, Point
from ..outcome import score_distance
from . import classes
from .linear import independent_terms
from .quick_losses import precise_loss


@dataclass(frozen=True)
class Landscape:
    objective: Objective
    firth: bool = False  # add Firth's penalty

    @property
    def count(self) -> int:
        return self.objective.X.shape[0]

    @property
    def width(self) -> int:
        return self.objective.X.shape[1]

    @property
    def shape(self) -> tuple[int, ...]:
        """Of the weights."""
        return self.width, *self.objective.y.shape[1:]

    @property
    def is_softmax(self) -> bool:
        return self.objective.y.ndim == 2

    @property
    def terms(self) -> Floats:
        """X as a plain array, also where it is borrowed."""
        return np.asarray(self.objective.X)

    @property
    def is_log_loss(self) -> bool:
        return self.objective.loss.name == LOG_LOSS.name

    @property
    def is_penalised(self) -> bool:
        return self.firth or self.objective.l2 is not None or self.objective.l1 is not None

    @cached_property
    def _precise(self) -> Objective:
        return replace(self.objective, loss=precise_loss(self.objective))

    def at(self, w: Floats) -> Point:
        chance_to_cancel()
        point = self._precise.at(w)
        if not self.firth:
            return point
        # Firth's penalty is -log(det(information)) / (2 n). Its slope is leverage (p - 1/2).
        X, (log_det, leverage) = self.objective.X, self._leverage(w)
        return point._replace(
            cost=point.cost - log_det / (2 * self.count),
            gradient=point.gradient + X.T @ (leverage * (sigmoid(X @ w) - 0.5)) / self.count,
        )

    def margins(self, w: Floats) -> Floats:
        """Each row's score, signed so that positive means right."""
        chance_to_cancel()
        if self.is_softmax:
            return classes.margins(self.objective, w)
        return (self.objective.X @ w) * self._signs

    def distance(self, first: Floats, second: Floats) -> float:
        """The most that any row's log-odds differ between two sets of weights."""
        return score_distance(self.margins(first), self.margins(second))

    @cached_property
    def _signs(self) -> Floats:
        return 2 * self.objective.y - 1

    def curvature(self, w: Floats) -> Floats:
        """How the gradient changes with each weight: the matrix that Newton divides by."""
        objective = self.objective
        if self.firth:
            # Firth's penalty acts as if each row had been seen (1 + leverage) times.
            return self.mean_square(w, 1 + self._leverage(w)[1])
        if self.is_softmax and w.any():
            total = classes.curvature(objective, w)
        elif self.is_softmax:
            total = classes.curvature_at_zero(objective, self.gram)
        elif w.any():
            total = self.mean_square(w, objective.class_weights)
        else:
            total = self.gram * objective.loss.curvature(np.zeros(1))  # every row bends alike
        if objective.l2 is not None:
            total.flat[:: len(total) + 1] += objective.l2.ravel()
        return total

    @cached_property
    def free(self) -> Indices:
        """The weights that Newton moves. Moving the others too would give nothing new."""
        penalty_decides = self.objective.l2 is not None or self.objective.l1 is not None
        terms = np.arange(self.width) if penalty_decides else independent_terms(self.gram)
        return classes.free_weights(self.objective, terms) if self.is_softmax else terms

    def as_step(self, moves: Floats) -> Floats:
        """One move for each weight, in the shape of the weights."""
        return classes.shared_out(self.objective, moves) if self.is_softmax else moves

    @cached_property
    def gram(self) -> Floats:
        """X'X / n. A change of weights moves the scores by sqrt(change' gram change) on average."""
        return self.mean_square(None, self.objective.class_weights)

    def mean_square(self, w: Floats | None, row_weights: Floats | None) -> Floats:
        # mean(row weight * curvature * row row')
        total = np.zeros((self.width, self.width))
        for rows in blocks(self.count, self.width, COPY_CELLS):
            X = np.asarray(self.objective.X[rows])
            emphasis = None if w is None else self.objective.loss.curvature(X @ w)
            if row_weights is not None:
                emphasis = row_weights[rows] * (1.0 if emphasis is None else emphasis)
            if emphasis is not None:
                X = X * np.sqrt(emphasis)[:, None]
            total += X.T @ X
        return total / self.count

    def _leverage(self, w: Floats) -> tuple[float, Floats]:
        # leverage = p (1 - p) row' inverse(information) row
        strengths, directions = np.linalg.eigh(self.mean_square(w, None))
        strengths = np.maximum(strengths, 1e-200)
        whiten = (directions / np.sqrt(strengths)).T
        lengths = [((whiten @ np.asarray(X).T) ** 2).sum(axis=0) for X, *_ in self.objective.blocks]
        bend = LOG_LOSS.curvature(self.objective.X @ w)
        return np.log(strengths).sum(), np.concatenate(lengths) * bend / self.count

    def on_rows(self, rows: slice | Indices) -> "Landscape":
        return Landscape(self.objective.on_rows(rows))

    def on_terms(self, chosen: Indices) -> "Landscape":
        """The same loss with only some of the terms, and no penalty."""
        X = self.objective.X if len(chosen) == self.width else self.terms.T[chosen].T
        return Landscape(replace(self.objective, X=X, l2=None, l1=None))

    def but(self, **changes: object) -> "Landscape":
        """With these fields of its objective changed."""
        return Landscape(replace(self.objective, **changes), self.firth)  # type: ignore[arg-type]

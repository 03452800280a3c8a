"""A fit's residuals and information, in one form for two classes and for several.

R counts the classes other than class 0, and m the free weights: R for each term that is needed.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices, Labels, blocks, targets
from ..exact.extremes import needed_terms
from ..exact.landscape import Landscape
from ..inference import against_class_zero
from ..model import Model
from ..objective import Objective


@dataclass(frozen=True, eq=False)
class Fitted:
    terms: Floats  # (n, k)
    p: Floats  # (n, R)
    residuals: Floats  # (n, R): y - p
    root: Floats  # (m, m): root root' = inverse(information)

    @property
    def width(self) -> int:
        return len(self.root)

    @property
    def rivals(self) -> int:
        return self.p.shape[1]

    def design(self, rows: slice | Indices) -> Floats:
        """(rows, R, m): how the log-odds follow the weights, counted in standard errors."""
        by_term = self.root.reshape(self.terms.shape[1], -1)
        return (self.terms[rows] @ by_term).reshape(-1, self.rivals, self.width)

    def weighted(self, rows: slice | Indices, values: Floats) -> Floats:
        """W values, for values of shape (rows, R, any). With two classes, W = p (1 - p)."""
        # W = diagonal(p) - p p'
        p = self.p[rows][..., None]
        return np.asarray(p * (values - (p * values).sum(axis=1, keepdims=True)))

    def sums(self, values: Floats, groups: Indices) -> Floats:
        """(groups, columns x R): the sum of value * residual within each group."""
        products = (column * each for column in values.T for each in self.residuals.T)
        return np.column_stack([np.bincount(groups, product) for product in products])

    def blocks(self) -> list[slice]:
        return list(blocks(len(self.p), self.rivals * self.width))


def fitted_rows(model: Model, X: Floats, y: Labels) -> Fitted:
    """For a model at the optimum of its likelihood, or of Firth's, on these rows."""
    outcomes = targets(y, model.classes)
    whole = Landscape(Objective(model.preparation.transform(X).T, outcomes, model.loss))
    needed = needed_terms(whole)
    likelihood = whole.on_terms(needed)
    free = against_class_zero(likelihood)
    information = len(y) * likelihood.curvature(model.weights[needed])[np.ix_(free, free)]
    root = np.asarray(np.linalg.inv(np.linalg.cholesky(information)).T, dtype=float)
    p = model.predict_proba(X)
    rivals = np.s_[:, 1:] if model.is_softmax else np.s_[:, None]
    return Fitted(likelihood.terms, p[rivals], (outcomes - p)[rivals], root)

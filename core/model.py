"""A fitted preparation and a set of weights: raw columns in, probabilities out."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Indices, as_features, blocks
from .errors import InputError
from .losses import Loss, sigmoid
from .prepare.encoding import Column
from .prepare.preparation import Preparation
from .settings import Settings
from .softmax import loss_for, softmax


@dataclass(frozen=True, eq=False)
class Model:
    preparation: Preparation
    weights: Floats  # on the standardised terms, whichever units were trained: (k,) or (k, K)
    settings: Settings

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.preparation.terms.columns

    @property
    def term_names(self) -> list[str]:
        """The name of each coefficient."""
        return self.preparation.terms.names

    @property
    def classes(self) -> int:
        return self.preparation.classes

    @property
    def is_softmax(self) -> bool:
        return self.classes > 2

    @property
    def loss(self) -> Loss:
        return loss_for(self.settings.loss, self.classes)

    @property
    def intercept(self) -> Any:
        """A number, or one for each class if there are three or more."""
        values = self.preparation.to_units[0] @ self.weights
        if not self.settings.intercept:
            values = np.zeros_like(values)
        return values if self.is_softmax else float(values)

    @property
    def coefficients(self) -> Floats:
        """The change in score for one unit of each term, in the units of X. A class has a row."""
        return (self.preparation.to_units @ self.weights)[self.preparation.penalised].T

    def scores(self, X: ArrayLike) -> Floats:
        features = as_features(X)
        z = np.empty((len(features), *self.weights.shape[1:]))
        for block in blocks(len(features), len(self.weights)):
            z[block] = self.preparation.transform(features[block]).T @ self.weights
        return z

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(n,) for label 1, or (n, K) with three or more classes."""
        return softmax(self.scores(X)) if self.is_softmax else sigmoid(self.scores(X))

    def predict(self, X: ArrayLike, threshold: float = 0.5) -> Indices:
        if not 0 <= threshold <= 1:
            raise InputError(f"The threshold must be from 0 to 1, not {threshold}.")
        if self.preparation.terms.logged and np.isnan(self.scores(X)).any():
            raise InputError("A row has zero or less in a logged column, so it has no class.")
        if not self.is_softmax:
            return (self.predict_proba(X) >= threshold).astype(np.intp)
        if threshold != 0.5:
            raise InputError("A threshold needs two classes. With more, the likeliest is chosen.")
        return np.asarray(self.scores(X).argmax(axis=1))

    def one_against(self, first: int, second: int) -> "Model":
        """For two of several classes: softmax of two scores is the sigmoid of their difference."""
        weights = self.weights[:, first] - self.weights[:, second]
        return Model(replace(self.preparation, classes=2), weights, self.settings)

    def contributions(
        self, case: Floats, typical: Floats
    ) -> tuple[float, dict[tuple[int, ...], float]]:
        """The score of a typical row, and what each column (or set of them) adds for this case.

        With three or more classes, choose two by `one_against` first.
        """
        terms = self.preparation.transform(np.stack([typical, case]))
        added: dict[tuple[int, ...], float] = {}
        changes = self.weights * (terms[:, 1] - terms[:, 0])
        for source, change in zip(self.preparation.sources, changes, strict=True):
            if columns := tuple(sorted(set(source))):
                added[columns] = added.get(columns, 0.0) + float(change)
        return float(self.weights @ terms[:, 0]), added

"""A fitted preparation and a set of weights: raw columns in, probabilities out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Indices, as_features, blocks
from .errors import InputError
from .losses import sigmoid
from .prepare.encoding import Column
from .prepare.preparation import Preparation
from .settings import Settings


@dataclass(frozen=True, eq=False)
class Model:
    preparation: Preparation
    weights: Floats  # on the standardised terms, whichever units were trained
    settings: Settings

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.preparation.terms.columns

    @property
    def term_names(self) -> list[str]:
        """The name of each coefficient."""
        return self.preparation.terms.names

    @property
    def intercept(self) -> float:
        return (
            float(self.preparation.to_units[0] @ self.weights) if self.settings.intercept else 0.0
        )

    @property
    def coefficients(self) -> Floats:
        """The change in log-odds for one unit of each term, in the units of X."""
        return (self.preparation.to_units @ self.weights)[self.preparation.penalised]

    def scores(self, X: ArrayLike) -> Floats:
        features = as_features(X)
        z = np.empty(len(features))
        for block in blocks(len(features), len(self.weights)):
            z[block] = self.weights @ self.preparation.transform(features[block])
        return z

    def predict_proba(self, X: ArrayLike) -> Floats:
        return sigmoid(self.scores(X))

    def predict(self, X: ArrayLike, threshold: float = 0.5) -> Indices:
        if not 0 <= threshold <= 1:
            raise InputError(f"The threshold must be from 0 to 1, not {threshold}.")
        return (self.predict_proba(X) >= threshold).astype(np.intp)

    def contributions(
        self, case: Floats, typical: Floats
    ) -> tuple[float, dict[tuple[int, ...], float]]:
        """The score of a typical row, and what each column (or set of them) adds for this case."""
        terms = self.preparation.transform(np.stack([typical, case]))
        added: dict[tuple[int, ...], float] = {}
        changes = self.weights * (terms[:, 1] - terms[:, 0])
        for source, change in zip(self.preparation.sources, changes, strict=True):
            if columns := tuple(sorted(set(source))):
                added[columns] = added.get(columns, 0.0) + float(change)
        return float(self.weights @ terms[:, 0]), added

"""The variance inflation factor (VIF): how well each feature follows from the others."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices, blocks
from ..caching import cached_property
from ..exact.linear import independent_terms
from ..model import Model

MAIN_PARTNER = 0.25  # of the fall in log(VIF) that the closest partner's absence brings


@dataclass(frozen=True, eq=False)
class Overlap:
    correlations: Floats  # between terms
    owners: Indices  # the column that each term is made from

    @cached_property
    def _needed(self) -> Indices:
        return independent_terms(self.correlations)

    @cached_property
    def _among_needed(self) -> Floats:
        return self.correlations[np.ix_(self._needed, self._needed)]

    @cached_property
    def _inverse(self) -> Floats:
        return np.asarray(np.linalg.inv(self._among_needed), dtype=float)

    @cached_property
    def _terms_of(self) -> dict[int, Indices]:
        owners = self.owners[self._needed]
        return {column: np.flatnonzero(owners == column) for column in np.unique(owners).tolist()}

    @cached_property
    def factors(self) -> dict[int, float]:
        """By column, the largest first. A constant or wholly redundant column has none."""
        factors = {}
        for column, terms in self._terms_of.items():
            # For one term, VIF = 1 / (1 - R^2), which is its entry in inverse(correlations).
            # For a category, it is Fox and Monette's GVIF^(1 / terms), whatever the reference.
            own = np.ix_(terms, terms)
            log_gvif = _log_det(self._among_needed[own]) + _log_det(self._inverse[own])
            factors[column] = float(np.exp(log_gvif / len(terms)))
        return dict(sorted(factors.items(), key=lambda entry: -entry[1]))

    @property
    def redundant(self) -> list[int]:
        """The columns that vary, and yet follow wholly from those before them."""
        varying = np.unique(self.owners[self.correlations.diagonal() > 0.5]).tolist()
        return [column for column in varying if column not in self._terms_of]

    def partners(self, column: int) -> list[int]:
        """The columns whose absence would lower this one's VIF most, the closest first."""
        own, inverse, falls = self._terms_of[column], self._inverse, {}
        whole = inverse[np.ix_(own, own)]
        for other, theirs in self._terms_of.items():
            if other != column:
                shared = inverse[np.ix_(own, theirs)]
                lost = shared @ np.linalg.solve(inverse[np.ix_(theirs, theirs)], shared.T)
                falls[other] = _log_det(whole) - _log_det(whole - lost)
        enough = MAIN_PARTNER * max(falls.values(), default=0)
        return sorted((c for c in falls if falls[c] >= enough), key=lambda c: -falls[c])

    def without(self, columns: Collection[int]) -> "Overlap":
        kept = ~np.isin(self.owners, list(columns))
        return Overlap(self.correlations[np.ix_(kept, kept)], self.owners[kept])


def overlap_of(model: Model, X: Floats) -> Overlap:
    """Squares and interactions take no part: they are made to overlap with their own columns."""
    sources = model.preparation.sources
    plain = np.flatnonzero([len(source) == 1 for source in sources])
    first = model.preparation.transform(X[:1])[plain]
    sums, products = np.zeros(len(plain)), np.zeros((len(plain), len(plain)))
    for rows in blocks(len(X), len(sources)):
        terms = model.preparation.transform(X[rows])[plain] - first  # a constant is exactly 0
        sums += terms.sum(axis=1)
        products += terms @ terms.T
    covariances = products - np.outer(sums, sums) / len(X)
    sizes = np.sqrt(covariances.diagonal().clip(1e-200))
    owners = np.array([sources[term][0] for term in plain], np.intp)
    return Overlap(covariances / np.outer(sizes, sizes), owners)


def _log_det(matrix: Floats) -> float:
    return float(np.linalg.slogdet(matrix).logabsdet)

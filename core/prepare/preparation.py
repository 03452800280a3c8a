"""What is learned from the training rows before any weight is: the terms and their scales."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

import numpy as np

from ..arrays import Flags, Floats, Labels, class_count, targets
from ..caching import cached_property
from ..cancelling import chance_to_cancel
from ..errors import InputError
from ..exact.borrowed import borrow_terms
from ..objective import Objective
from ..settings import Settings
from ..softmax import loss_for
from ..solvers import NEWTON, SOLVERS
from .encoding import Column, numbered_columns
from .learning import learn_terms
from .outliers import stretched_columns
from .standardising import standardise
from .terms import Terms

WORTH_BORROWING = 150_000  # cells; below this a copy of X costs next to nothing


class Units(NamedTuple):
    """Between weights on standardised terms and the weights being trained.

    Each method takes one set, or a stack of sets. Without matrices, the two are the same.
    """

    to_trained: Floats | None = None
    from_trained: Floats | None = None
    has_classes: bool = False  # a set is (k, K), not (k,)

    def weights(self, standardised: Floats) -> Floats:
        return self._times(self.to_trained, standardised)

    def gradient(self, standardised: Floats) -> Floats:
        return self._times(None if self.from_trained is None else self.from_trained.T, standardised)

    def standardised(self, trained: Floats) -> Floats:
        return self._times(self.from_trained, trained)

    def _times(self, matrix: Floats | None, sets: Floats) -> Floats:
        if matrix is None:
            return sets
        return matrix @ sets if self.has_classes else sets @ matrix.T


@dataclass(frozen=True, eq=False)
class Preparation:
    """Its arrays have one entry a term, so they start with the intercept's if there is one."""

    terms: Terms
    intercept: bool
    centre: Floats  # all zero without an intercept: centring would smuggle one back in
    scale: Floats
    classes: int = 2

    @property
    def names(self) -> list[str]:
        return ["Intercept", *self.terms.names] if self.intercept else self.terms.names

    @property
    def sources(self) -> list[tuple[int, ...]]:
        return [(), *self.terms.sources] if self.intercept else self.terms.sources

    @property
    def penalised(self) -> Flags:
        return np.arange(len(self.scale)) >= self.intercept

    def per_weight(self, per_term: Floats) -> Floats:
        """In the shape of the weights. With three or more classes, a term has one for each."""
        return per_term if self.classes == 2 else np.outer(per_term, np.ones(self.classes))

    def transform(self, X: Floats) -> Floats:
        """The standardised terms of these rows, with shape (k, n)."""
        if X.shape[1] != len(self.terms.columns):
            expected = len(self.terms.columns)
            raise InputError(f"The model takes {expected} columns, but X has {X.shape[1]}.")
        chance_to_cancel()
        out = np.empty((len(self.scale), len(X)))
        out[: self.intercept] = 1
        self.terms.write(X, out[self.intercept :])
        # (term - mean) / deviation, with the training rows' mean and deviation
        out -= self.centre[:, None]
        out /= self.scale[:, None]
        return out

    def units(self, standardize: bool) -> Units:
        return Units() if standardize else Units(self.to_units, self.from_units, self.classes > 2)

    @cached_property
    def from_units(self) -> Floats:
        """Turns weights on unscaled terms into weights on standardised ones."""
        matrix = np.diag(self.scale)
        matrix[0] += self.centre
        return matrix

    @cached_property
    def to_units(self) -> Floats:
        """Turns weights on standardised terms into weights in the units of X."""
        matrix = np.diag(1 / self.scale)
        matrix[0] -= self.centre / self.scale
        first = 0 if self.intercept else 1
        return self.terms.expansion()[first:, first:] @ matrix


def prepare(
    X: Floats, y: Labels, settings: Settings, columns: Sequence[Column] | None = None
) -> tuple[Preparation, Objective]:
    columns = numbered_columns(X.shape[1]) if columns is None else columns
    if len(columns) != X.shape[1]:
        raise InputError(f"{len(columns)} columns are described, but X has {X.shape[1]}.")
    classes = class_count(y)
    if classes > 2 and (reason := SOLVERS[settings.solver].why_only_two_classes):
        raise InputError(reason)
    with np.errstate(over="ignore", invalid="ignore"):
        terms = learn_terms(X, columns, settings.degree, settings.standardize, settings.intercept)
        medians = stretched_columns(X, terms.fills, terms.unlogged, terms.highest_degree)
        if medians and terms.multiplied and settings.standardize and settings.intercept:
            origin = terms.origin.copy()
            origin[terms.multiplied] = [medians.get(c, origin[c]) for c in terms.multiplied]
            terms = replace(terms, origin=origin)
        is_changed = terms.categories or terms.multiplied or terms.logged or medians
        plain = settings.intercept and not is_changed
        few_passes = settings.solver == NEWTON.name and X.size > WORTH_BORROWING
        if plain and few_passes and (borrowed := borrow_terms(X, terms.fills)):
            prepared, centre, scale = cast(Floats, borrowed), borrowed.centre, borrowed.scale
        else:
            prepared, centre, scale = standardise(X, terms, settings.intercept, medians)
    preparation = Preparation(terms, settings.intercept, centre, scale, classes)
    return preparation, objective_for(prepared, y, preparation, settings)


def objective_for(
    prepared: Floats, y: Labels, preparation: Preparation, settings: Settings
) -> Objective:
    # The penalty is on the weights being trained, which may be the unscaled ones.
    size = 1.0 if settings.standardize else preparation.scale
    per_weight = preparation.per_weight(preparation.penalised / size)
    return Objective(
        prepared,
        targets(y, preparation.classes),
        loss_for(settings.loss, preparation.classes),
        class_weights(y) if settings.balanced else None,
        l2=settings.l2 * per_weight**2 if settings.l2 else None,
        l1=settings.l1 * per_weight if settings.l1 else None,
    )


def class_weights(y: Labels) -> Floats:
    """Each class has an equal share of the cost, and the mean weight is 1."""
    return (len(y) / class_count(y) / np.bincount(y).clip(1))[y.astype(np.intp)]

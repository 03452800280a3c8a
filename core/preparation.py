"""What is learned from the training rows before any weight is: the terms and their scales."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .arrays import Flags, Floats, Shares
from .columns import Column, numbered_columns
from .errors import InputError
from .extremes import stretched_columns
from .losses import LOSSES
from .objective import Objective
from .rows import borrow_rows, write_rows
from .settings import Settings
from .terms import Terms, learn_terms

WORTH_BORROWING = 150_000  # cells; below this a copy of X costs next to nothing


@dataclass(frozen=True, eq=False)
class Preparation:
    """Its arrays have one entry a weight, so they start with the intercept's if there is one."""

    terms: Terms
    intercept: bool
    centre: Floats  # all zero without an intercept: centring would smuggle one back in
    scale: Floats

    @property
    def names(self) -> list[str]:
        return ["Intercept"] * self.intercept + self.terms.names

    @property
    def sources(self) -> list[tuple[int, ...]]:
        return [()] * self.intercept + self.terms.sources

    @property
    def penalised(self) -> Flags:
        return np.arange(len(self.scale)) >= self.intercept

    def transform(self, X: Floats) -> Floats:
        """The standardised terms of these rows, with shape (k, n)."""
        if X.shape[1] != len(self.terms.columns):
            expected = len(self.terms.columns)
            raise InputError(f"The model takes {expected} columns, but X has {X.shape[1]}.")
        out = np.empty((len(self.scale), len(X)))
        out[: self.intercept] = 1
        self.terms.write(X, out[self.intercept :])
        # (term - mean) / deviation, with the training rows' mean and deviation
        out -= self.centre[:, None]
        out /= self.scale[:, None]
        return out

    def as_trained(self, weights: Floats, standardize: bool) -> Floats:
        """Weights on standardised terms (one set, or a row for each) in the units being trained."""
        return weights if standardize else weights @ self.to_units.T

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
    X: Floats, y: Flags, settings: Settings, columns: Sequence[Column] | None = None
) -> tuple[Preparation, Objective]:
    columns = numbered_columns(X.shape[1]) if columns is None else columns
    if len(columns) != X.shape[1]:
        raise InputError(f"{len(columns)} columns are described, but X has {X.shape[1]}.")
    with np.errstate(over="ignore", invalid="ignore"):
        terms = learn_terms(X, columns, settings.degree, settings.standardize, settings.intercept)
        medians = stretched_columns(X, terms.fills, terms.numeric, settings.degree)
        if medians and settings.degree > 1 and settings.standardize and settings.intercept:
            origin = [medians.get(column, mean) for column, mean in enumerate(terms.origin)]
            terms = replace(terms, origin=np.array(origin))
        plain = settings.degree == 1 and settings.intercept and not (terms.categories or medians)
        few_passes = settings.solver == "newton" and X.size > WORTH_BORROWING
        borrowed = borrow_rows(X, y, terms.fills) if plain and few_passes else None
        rows, centre, scale = borrowed or write_rows(X, y, terms, settings.intercept, medians)
    preparation = Preparation(terms, settings.intercept, centre, scale)
    # The penalty is on the weights being trained, which may be the unscaled ones.
    per_weight = preparation.penalised / (1.0 if settings.standardize else scale)
    return preparation, Objective(
        rows,
        shares_of(y, settings.balanced),
        LOSSES[settings.loss],
        l2=settings.l2 * per_weight**2 if settings.l2 else None,
        l1=settings.l1 * per_weight if settings.l1 else None,
    )


def shares_of(y: Flags, balanced: bool) -> Shares:
    if not balanced:
        return 1 / len(y)
    positives = np.count_nonzero(y)
    return np.where(y, 0.5 / positives, 0.5 / (len(y) - positives))

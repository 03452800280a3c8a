"""Raw columns to terms: fill missing cells, one-hot encode categories, multiply numbers."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement, product

import numpy as np

from ..arrays import Floats, blocks
from ..errors import InputError
from .encoding import Column

MOST_POLYNOMIAL_TERMS = 500
FEW_LEVELS = 12  # a category with no more levels than this is never pooled
MOST_LEVELS = 30
SUPERSCRIPTS = ("", "", "²", "³", "⁴", "⁵", "⁶")


@dataclass(frozen=True)
class Levels:
    """What training saw of one category. The first kept level is the reference and has no term."""

    column: int
    kept: tuple[int, ...]
    pooled: tuple[int, ...]  # the rare levels, which share one term

    @property
    def groups(self) -> list[tuple[int, ...]]:
        return [(level,) for level in self.kept[1:]] + ([self.pooled] if self.pooled else [])


@dataclass(frozen=True, eq=False)
class Terms:
    """In order: the numeric columns, their products by rising degree, then the levels."""

    columns: tuple[Column, ...]
    fills: Floats  # (d,): the training mean of a number, the commonest level of a category
    categories: tuple[Levels, ...]
    degree: int
    # Numbers are moved to this origin and unit before they are multiplied: powers of a year or
    # an income would otherwise be too alike to tell apart.
    origin: Floats
    unit: Floats

    @cached_property
    def numeric(self) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.levels is None]

    @cached_property
    def products(self) -> list[tuple[int, ...]]:
        """The columns that each numeric term multiplies together."""
        degrees = range(1, self.degree + 1)
        return [p for size in degrees for p in combinations_with_replacement(self.numeric, size)]

    @cached_property
    def sources(self) -> list[tuple[int, ...]]:
        """The columns that each term is made from."""
        return self.products + [(c.column,) for c in self.categories for _ in c.groups]

    @cached_property
    def names(self) -> list[str]:
        names = [
            " × ".join(self.columns[c].name + SUPERSCRIPTS[n] for c, n in Counter(factors).items())
            for factors in self.products
        ]
        for category in self.categories:
            name = self.columns[category.column].name
            names += [f"{name} = {self.level_name(category, group)}" for group in category.groups]
        return names

    def level_name(self, category: Levels, group: tuple[int, ...]) -> str:
        levels = self.columns[category.column].levels or ()
        return levels[group[0]] if len(group) == 1 else f"({len(group)} rare levels)"

    def write(self, X: Floats, out: Floats) -> None:
        """Fill `out`, of shape (terms, rows), with the terms of these rows."""
        numbers = out[: len(self.numeric)]
        numbers[:] = X.T if not self.categories else X.T[self.numeric]
        if not math.isfinite(numbers.sum()):
            if np.isinf(numbers).any():
                raise InputError("X holds an infinite value. Use NaN for a missing cell.")
            np.copyto(numbers, self.fills[self.numeric, None], where=np.isnan(numbers))
        if self.degree > 1:
            numbers -= self.origin[self.numeric, None]
            numbers /= self.unit[self.numeric, None]
            place = {factors: index for index, factors in enumerate(self.products)}
            for factors in self.products[len(numbers) :]:
                np.multiply(out[place[factors[:-1]]], out[place[factors[-1:]]], out[place[factors]])
        row = len(self.products)
        for category in self.categories:
            cells = X[:, category.column]
            cells = np.where(np.isnan(cells), self.fills[category.column], cells)
            for level in category.kept[1:]:
                out[row] = cells == level
                row += 1
            if category.pooled:  # a level that training never saw is rare too
                out[row] = ~np.isin(cells, category.kept)
                row += 1

    def expansion(self) -> Floats:
        """Multiplies out products of (x - origin) / unit: weights on them to weights on plain x."""
        place = {factors: index for index, factors in enumerate([(), *self.products])}
        matrix = np.eye(1 + len(self.sources))
        if self.degree == 1:
            return matrix
        matrix[:, 1 : len(place)] = 0
        for factors in self.products:
            # Each bracket gives either its x or its -origin.
            for picks in product((True, False), repeat=len(factors)):
                kept = tuple(c for c, pick in zip(factors, picks, strict=True) if pick)
                rest = [-self.origin[c] for c, pick in zip(factors, picks, strict=True) if not pick]
                units = math.prod(self.unit[c] for c in factors)
                matrix[place[kept], place[factors]] += math.prod(rest) / units
        return matrix


def polynomial_terms(numeric_columns: int, degree: int) -> int:
    return math.comb(numeric_columns + degree, degree) - 1


def learn_terms(
    X: Floats, columns: Sequence[Column], degree: int, standardize: bool, intercept: bool
) -> Terms:
    count = polynomial_terms(sum(column.levels is None for column in columns), degree)
    if degree > 1 and count > MOST_POLYNOMIAL_TERMS:
        raise InputError(
            f"Degree {degree} would make {count:,} terms, and the limit is "
            f"{MOST_POLYNOMIAL_TERMS}. Lower the degree or choose fewer features."
        )
    parts = (X[block] for block in blocks(*X.shape))
    fills = np.add.reduce([np.ones(len(part)).dot(part) for part in parts]) / len(X)
    for index in np.flatnonzero(~np.isfinite(fills)).tolist():
        present = X[np.isfinite(X[:, index]), index]
        fills[index] = present.mean() if len(present) else 0.0
    categories = []
    for index, column in enumerate(columns):
        if column.levels is not None:
            counts = _count_levels(X[:, index], column.name, len(column.levels))
            fills[index] = counts.argmax()
            categories.append(Levels(index, *keep_or_pool(counts, column.pool_rare)))
    origin, unit = np.zeros(len(columns)), np.ones(len(columns))
    if degree > 1 and standardize:
        origin = fills.copy() if intercept else origin
        unit = np.sqrt(np.nansum((X - fills) ** 2, axis=0) / len(X))
        unit[unit <= 1e-13 * np.abs(fills)] = 1.0
    return Terms(tuple(columns), fills, tuple(categories), degree, origin, unit)


def _count_levels(cells: Floats, name: str, levels: int) -> Floats:
    present = cells[~np.isnan(cells)]
    if ((present < 0) | (present >= levels) | (present != np.floor(present))).any():
        raise InputError(f"The category {name} holds a value that is not one of its levels.")
    return np.bincount(present.astype(int), minlength=1).astype(float)


def keep_or_pool(counts: Floats, pool_rare: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The levels that get a weight of their own, and those that share one."""
    seen = np.flatnonzero(counts) if counts.any() else np.zeros(1, int)  # all cells are missing
    if not pool_rare or len(seen) <= FEW_LEVELS:
        return tuple(seen.tolist()), ()
    commonest = np.argsort(-counts, kind="stable")[:MOST_LEVELS]
    common = counts[commonest] >= min(max(5, counts.sum() / 100), 100)
    kept = np.sort(commonest[: max(1, np.count_nonzero(common))])
    return tuple(kept.tolist()), tuple(np.setdiff1d(seen, kept).tolist())

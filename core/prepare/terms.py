"""Raw columns to terms: fill missing cells, take logs, one-hot encode categories, multiply."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

import numpy as np

from ..arrays import Flags, Floats
from ..caching import cached_property
from ..errors import InputError
from .encoding import Column
from .products import chosen_pairs

SUPERSCRIPTS = ("", "", "²", "³", "⁴", "⁵", "⁶")

# A term is a product of factors. A factor is a column with the levels for which it is 1, or with
# no levels if it is a number.
Factor = tuple[int, tuple[int, ...]]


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
    """In order: the numbers, their products by rising degree, the levels, then their products."""

    columns: tuple[Column, ...]
    fills: Floats  # (d,): the training mean of a number, the commonest level of a category
    categories: tuple[Levels, ...]
    degree: int
    # Numbers (or their logs) are moved to this origin and unit before they are multiplied: powers
    # of a year or an income would otherwise be too alike to tell apart.
    origin: Floats
    unit: Floats
    written_as: tuple[str, ...] = ()  # in place of the columns' labels, in the terms' names

    @cached_property
    def numeric(self) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.levels is None]

    @cached_property
    def logged(self) -> list[int]:
        return [index for index in self.numeric if self.columns[index].log]

    @cached_property
    def unlogged(self) -> list[int]:
        return [index for index in self.numeric if not self.columns[index].log]

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return chosen_pairs(self.columns, self.degree)

    @cached_property
    def multiplied(self) -> list[int]:
        """The numbers that are part of some product."""
        paired = {column for pair in self.pairs for column in pair}
        return [index for index in self.numeric if self.degree > 1 or index in paired]

    @cached_property
    def products(self) -> list[tuple[int, ...]]:
        """The columns that each term of numbers alone multiplies together."""
        degrees = range(1, self.degree + 1)
        every = [p for size in degrees for p in combinations_with_replacement(self.numeric, size)]
        return every + [p for p in self.pairs if all(self.columns[c].levels is None for c in p)]

    @property
    def highest_degree(self) -> int:
        return max(map(len, self.products), default=1)

    def highest_power(self, column: int) -> int:
        return 2 if (column, column) in self.pairs else self.degree

    @cached_property
    def _factors_of(self) -> list[list[Factor]]:
        groups = {category.column: category.groups for category in self.categories}
        return [[(c, group) for group in groups.get(c, [()])] for c in range(len(self.columns))]

    @property
    def widths(self) -> list[int]:
        """How many terms each column has by itself."""
        return [len(factors) for factors in self._factors_of]

    @cached_property
    def factors(self) -> list[tuple[Factor, ...]]:
        """What each term multiplies together."""
        sets = [*self.products, *((category.column,) for category in self.categories)]
        sets += [pair for pair in self.pairs if pair not in self.products]
        return [term for each in sets for term in product(*(self._factors_of[c] for c in each))]

    @cached_property
    def sources(self) -> list[tuple[int, ...]]:
        """The columns that each term is made from."""
        if not self.categories:  # the same, without spelling out each factor
            return self.products
        return [tuple(column for column, _ in term) for term in self.factors]

    @cached_property
    def names(self) -> list[str]:
        return [
            " × ".join(
                self._factor_name(factor, len(term) > 1) + SUPERSCRIPTS[power]
                for factor, power in Counter(term).items()
            )
            for term in self.factors
        ]

    def _factor_name(self, factor: Factor, is_in_product: bool) -> str:
        index, group = factor
        column = self.columns[index]
        if not group:
            return self.written_as[index] if self.written_as else column.label
        name = f"{column.name} = {_name_of_group(column, group)}"
        return f"({name})" if is_in_product else name

    def level_name(self, category: Levels, group: tuple[int, ...]) -> str:
        return _name_of_group(self.columns[category.column], group)

    def has_no_log(self, X: Floats) -> Flags:
        """The rows with zero or less in a logged column. Their terms and scores are NaN."""
        return np.asarray((X[:, self.logged] <= 0).any(axis=1))

    def with_logs(self, X: Floats) -> Floats:
        """A row or several, with each logged column's log in its place."""
        changed = X.astype(float)
        changed[..., self.logged] = _log(X[..., self.logged])
        return changed

    def write(self, X: Floats, out: Floats) -> None:
        """Fill `out`, of shape (terms, rows), with the terms of these rows."""
        self._write_numbers(X, out[: len(self.numeric)])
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
        for first, second, result in self._multiplications:
            np.multiply(out[first], out[second], out[result])

    def _write_numbers(self, X: Floats, numbers: Floats) -> None:
        numbers[:] = X.T if not self.categories else X.T[self.numeric]
        if not math.isfinite(numbers.sum()):
            if np.isinf(numbers).any():
                raise InputError("X holds an infinite value. Use NaN for a missing cell.")
            np.copyto(numbers, self.fills[self.numeric, None], where=np.isnan(numbers))
        for row in map(self.numeric.index, self.logged):
            numbers[row] = _log(numbers[row])
        if self.multiplied:
            numbers -= self.origin[self.numeric, None]
            numbers /= self.unit[self.numeric, None]

    @cached_property
    def _multiplications(self) -> list[tuple[int, int, int]]:
        """For each product: the places of two earlier terms that make it, and its own place."""
        place = {term: index for index, term in enumerate(self.factors)}
        return [(place[t[:-1]], place[t[-1:]], place[t]) for t in self.factors if len(t) > 1]

    def expansion(self) -> Floats:
        """Multiplies out products of (x - origin) / unit: weights on them to weights on plain x."""
        if not self.multiplied:
            return np.eye(1 + len(self.factors))
        place = {term: index for index, term in enumerate([(), *self.factors])}
        matrix = np.zeros((len(place), len(place)))
        for term, index in place.items():
            units = math.prod(self.unit[column] for column, group in term if not group)
            # Each number's bracket gives either its x or its -origin. A level has no bracket.
            for picks in product(*((True,) if group else (True, False) for _, group in term)):
                kept = tuple(factor for factor, pick in zip(term, picks, strict=True) if pick)
                rest = [
                    -self.origin[c] for (c, _), pick in zip(term, picks, strict=True) if not pick
                ]
                matrix[place[kept], index] += math.prod(rest) / units
        return matrix


def _log(cells: Floats) -> Floats:
    return np.log(np.where(cells > 0, cells, np.nan))


def _name_of_group(column: Column, group: tuple[int, ...]) -> str:
    return (column.levels or ())[group[0]] if len(group) == 1 else f"({len(group)} rare levels)"

"""Which columns are multiplied together: all numbers up to a degree, and the chosen pairs."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError
from .encoding import Column

MOST_POLYNOMIAL_TERMS = 500
MOST_CHOSEN_TERMS = 1_000


def polynomial_terms(numeric_columns: int, degree: int) -> int:
    return math.comb(numeric_columns + degree, degree) - 1


def chosen_pairs(columns: Sequence[Column], degree: int) -> list[tuple[int, int]]:
    """The squares and interactions that are asked for, less those that the degree gives anyway."""
    pairs = {(index, index) for index, column in enumerate(columns) if column.squared}
    places = {column.name: index for index, column in enumerate(columns)}
    for index, column in enumerate(columns):
        for name in column.times:
            if places.get(name, index) == index:
                raise InputError(f"{column.name} cannot be multiplied by {name}.")
            pairs.add((min(index, places[name]), max(index, places[name])))
    return sorted(p for p in pairs if degree == 1 or any(columns[c].levels is not None for c in p))


def without_pairs(columns: Sequence[Column]) -> tuple[Column, ...]:
    return tuple(replace(column, squared=False, times=()) for column in columns)


def count_terms(columns: Sequence[Column], degree: int, widths: Sequence[int]) -> int:
    """Without the intercept. A column's width is the number of terms that it has by itself."""
    numbers = sum(column.levels is None for column in columns)
    levels = sum(widths) - numbers
    return polynomial_terms(numbers, degree) + levels + _count_chosen(columns, degree, widths)


def _count_chosen(columns: Sequence[Column], degree: int, widths: Sequence[int]) -> int:
    return sum(widths[first] * widths[second] for first, second in chosen_pairs(columns, degree))


def refuse_too_many(columns: Sequence[Column], degree: int, widths: Sequence[int]) -> None:
    count = polynomial_terms(sum(column.levels is None for column in columns), degree)
    if degree > 1 and count > MOST_POLYNOMIAL_TERMS:
        raise InputError(
            f"Degree {degree} would make {count:,} terms, and the limit is "
            f"{MOST_POLYNOMIAL_TERMS}. Lower the degree or choose fewer features."
        )
    if (count := _count_chosen(columns, degree, widths)) > MOST_CHOSEN_TERMS:
        raise InputError(
            f"The interactions and squares would make {count:,} terms, and the limit is "
            f"{MOST_CHOSEN_TERMS:,}. Remove an interaction."
        )

"""What the columns of X are, and how a table of named columns becomes X."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..arrays import Floats
from ..errors import InputError

UNSEEN = -1.0


@dataclass(frozen=True)
class Column:
    name: str
    levels: tuple[str, ...] | None = None  # for a category; X holds positions in this tuple
    pool_rare: bool = True  # among many levels, the rare ones share a weight
    keep_first: bool = False  # the first level is the reference, however rare it is
    log: bool = False  # the model uses log(x) in place of x, also in squares and interactions
    squared: bool = False  # adds x squared
    times: tuple[str, ...] = ()  # adds an interaction with each of these other columns

    def __post_init__(self) -> None:
        if self.levels is not None and (self.log or self.squared):
            raise InputError(f"The column {self.name} is a category, so it has no log or square.")

    @property
    def label(self) -> str:
        """Its name in the names of terms."""
        return f"log({self.name})" if self.log else self.name


@lru_cache(maxsize=16)
def numbered_columns(count: int) -> tuple[Column, ...]:
    return tuple(Column(f"x{index + 1}") for index in range(count))


def encode(table: Any, columns: Sequence[Column]) -> Floats:
    """X from anything that gives a column by name, such as a dict of lists or a DataFrame."""
    absent = [column.name for column in columns if column.name not in table]
    if absent:
        raise InputError(f"These columns are missing: {', '.join(absent)}.")
    return np.column_stack([_encode_one(table[column.name], column) for column in columns])


def _encode_one(cells: Any, column: Column) -> Floats:
    if column.levels is None:
        try:
            return np.asarray(cells, dtype=float)
        except (TypeError, ValueError) as error:
            raise InputError(f"The column {column.name} must hold numbers.") from error
    positions = {level: position for position, level in enumerate(column.levels)}
    labels = map(label_of, cells)
    return np.array([np.nan if label is None else positions.get(label, UNSEEN) for label in labels])


def label_of(cell: object) -> str | None:
    """A cell as a level's name. The numbers 2 and 2.0 are the same level."""
    if isinstance(cell, float | np.floating):
        return None if np.isnan(cell) else repr(float(cell)).removesuffix(".0")
    return None if cell is None else str(cell)

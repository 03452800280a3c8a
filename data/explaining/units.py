"""The one unit of each numeric feature. Every table, plot and sentence of Explain uses it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.prepare.outliers import usual_deviation

from .study import Study

DOUBLING = 2.0


class Unit(NamedTuple):
    size: float
    between: tuple[float, float] | None = None  # the only two values that the feature has
    is_factor: bool = False  # the model uses the log, so a change multiplies the feature by `size`

    @property
    def words(self) -> str:
        """To follow "Where age is"."""
        if self.between:
            return f"{self.between[1]:g} rather than {self.between[0]:g}"
        if self.is_factor:
            return "twice as high" if self.size == DOUBLING else f"{self.size:,.10g} times as high"
        return f"higher by {self.size:,.10g}"

    @property
    def label(self) -> str:
        """To follow the feature's name in a table."""
        if self.is_factor:
            return "per doubling" if self.size == DOUBLING else f"per {self.size:,.10g}-fold rise"
        return self.words if self.between else f"per {self.size:,.10g}"

    def apply(self, cells: Floats) -> tuple[Floats, Floats]:
        """The feature's cells before and after a change of one unit."""
        if self.between:
            return np.full_like(cells, self.between[0]), np.full_like(cells, self.between[1])
        return cells, cells * self.size if self.is_factor else cells + self.size


def units_of(study: Study, chosen: Mapping[str, float]) -> dict[int, Unit]:
    """By the place of each numeric column. `chosen` holds the sizes that the visitor set."""
    units = {}
    for index in study.model.preparation.terms.numeric:
        column = study.model.columns[index]
        unit = usual_unit(study.dataset.train.X[:, index])
        if column.log and not unit.between:
            unit = Unit(DOUBLING, is_factor=True)
        size = chosen.get(column.name, unit.size)
        can_be_set = not unit.between and (size > 1 or not unit.is_factor)
        units[index] = unit._replace(size=size) if can_be_set else unit
    return units


def usual_unit(cells: Floats) -> Unit:
    """A change that the feature can really make: a round number near its standard deviation."""
    low, high = float(cells.min()), float(cells.max())
    if low < high and ((cells == low) | (cells == high)).all():
        return Unit(high - low, (low, high))
    size = float(f"{usual_deviation(cells, float(cells.std())):.1g}") or 1.0
    return Unit(size if (cells % 1).any() else max(size, 1.0))

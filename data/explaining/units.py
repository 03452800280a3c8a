"""The one unit of each numeric feature. Every table, plot and sentence of Explain uses it."""

from collections.abc import Mapping
from typing import NamedTuple

from core.arrays import Floats
from core.prepare.outliers import usual_deviation

from .study import Study


class Unit(NamedTuple):
    size: float
    between: tuple[float, float] | None = None  # the only two values that the feature has

    @property
    def words(self) -> str:
        """To follow "Where age is"."""
        if self.between:
            return f"{self.between[1]:g} rather than {self.between[0]:g}"
        return f"higher by {self.size:,.10g}"

    @property
    def label(self) -> str:
        """To follow the feature's name in a table."""
        return self.words if self.between else f"per {self.size:,.10g}"


def units_of(study: Study, chosen: Mapping[str, float]) -> dict[int, Unit]:
    """By the place of each numeric column. `chosen` holds the sizes that the visitor set."""
    units = {}
    for index in study.model.preparation.terms.numeric:
        usual, name = usual_unit(study.dataset.train.X[:, index]), study.model.columns[index].name
        units[index] = Unit(chosen[name]) if name in chosen and not usual.between else usual
    return units


def usual_unit(cells: Floats) -> Unit:
    """A change that the feature can really make: a round number near its standard deviation."""
    low, high = float(cells.min()), float(cells.max())
    if low < high and ((cells == low) | (cells == high)).all():
        return Unit(high - low, (low, high))
    size = float(f"{usual_deviation(cells, float(cells.std())):.1g}") or 1.0
    return Unit(size if (cells % 1).any() else max(size, 1.0))

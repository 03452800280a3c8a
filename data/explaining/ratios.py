"""Each odds ratio in its feature's unit. The table, the plot and the sentences all read these."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from core import Model
from core.odds import unit_in_terms
from core.prepare.terms import Factor

from .study import Study
from .units import Unit

MOST_DECIMALS = 6
LARGEST = 10_000
FURTHEST = 700  # log-odds, beyond which a ratio overflows
PARTIAL, TANGLED = " †", " ‡"
COLUMNS = ["coefficient", "standard error", "95% low", "95% high", "z", "p-value"]


class Ratio(NamedTuple):
    """On the scale of log-odds. What is not known is NaN, as all is for a redundant term."""

    factors: tuple[Factor, ...]  # the intercept has none
    label: str  # the term with its unit
    rival: str  # with several classes, the one that is compared with the reference class
    is_partial: bool  # a higher term holds its columns too, so it cannot be read by itself
    is_tangled: bool  # it also carries the effect of a redundant term, which was dropped
    coefficient: float
    error: float
    low: float
    high: float
    z: float
    p_value: float

    @property
    def columns(self) -> tuple[int, ...]:
        return _columns(self.factors)

    @property
    def mark(self) -> str:
        return TANGLED if self.is_tangled else PARTIAL if self.is_partial else ""


def ratios_of(study: Study, table: pd.DataFrame, units: Mapping[int, Unit]) -> list[Ratio]:
    """For each class: the features in their order, then the interactions, then the intercept.

    `table` has a row for each weight of the study's model, per 1 of each number.
    """
    model, names = study.model, study.model.preparation.names
    terms = model.preparation.terms.factors
    terms = [(), *terms] if model.preparation.intercept else terms
    order = sorted(range(len(terms)), key=lambda term: _place(_columns(terms[term])))
    steps = {
        index: unit_in_terms(unit.size, unit.between, model.columns[index].log)
        for index, unit in units.items()
    }
    by_class = table.reindex(columns=COLUMNS).to_numpy().reshape(-1, len(terms), len(COLUMNS))
    rivals = study.dataset.question.class_names[1:] if model.is_softmax else ("",)
    partial, ratios = _partial(terms), []
    for rival, rows in zip(rivals, by_class.tolist(), strict=True):
        for term in order:
            factors, (*sized, z, p_value) = terms[term], rows[term]
            size = math.prod(steps.get(column, 1.0) for column, _ in factors)
            coefficient, error, low, high = (value * size for value in sized)
            label = _label(model, factors, names[term], units)
            about = factors, label, rival, _columns(factors) in partial, term in study.tangled
            ratios.append(Ratio(*about, coefficient, error, low, high, z, p_value))
    return ratios


def _columns(factors: tuple[Factor, ...]) -> tuple[int, ...]:
    return tuple(sorted({column for column, _ in factors}))


def _place(columns: tuple[int, ...]) -> tuple[float, tuple[int, ...]]:
    return len(columns) or math.inf, columns


def _partial(terms: list[tuple[Factor, ...]]) -> set[tuple[int, ...]]:
    return {(column,) for factors in terms if len(factors) > 1 for column, _ in factors}


def _label(model: Model, factors: tuple[Factor, ...], name: str, units: Mapping[int, Unit]) -> str:
    numbers = [column for column in _columns(factors) if column in units]
    if not numbers:
        return name
    if len(factors) == 1:
        return f"{model.columns[numbers[0]].name} ({units[numbers[0]].label})"
    each = (f"{model.columns[column].name} {units[column].label}" for column in numbers)
    return f"{name} ({', '.join(each)})"


def decimals_for(ratios: list[Ratio]) -> int:
    """Two, or as many more as it takes to tell the ends of every interval near 1 apart."""
    widths = [r.high - r.low for r in ratios if r.factors and abs(r.coefficient) < 1]
    narrowest = min((width for width in widths if width > 0), default=1.0)
    return min(max(2, math.ceil(-math.log10(narrowest / 2))), MOST_DECIMALS)


def written_ratio(log_ratio: float, decimals: int) -> str:
    """One that is too large or too small for these decimals keeps two significant digits."""
    if math.isinf(log_ratio):  # an interval with no end on that side
        return "∞" if log_ratio > 0 else "0"
    if abs(log_ratio) > FURTHEST:
        return ">1e+300" if log_ratio > 0 else "<1e-300"
    ratio = math.exp(log_ratio)
    return (
        f"{ratio:,.{decimals}f}" if 10.0 ** (1 - decimals) <= ratio < LARGEST else f"{ratio:#.2g}"
    )

"""The numbers of an effect plot: the model's probability against a feature, and the real rates."""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Indices
from core.effects import Band, Effects
from core.spread import (
    Observed,
    equal_bins,
    level_places,
    nearest,
    observed_rates,
    ordinary_values,
    round_values,
    usual_values,
)
from data.phrases import counted, named, quoted

from .matters import effects_in, event_of, level_names
from .study import Study

CURVE_POINTS = 81
MOST_PLACES, MOST_LINES = 12, 8
FEW_NUMBERS = 4  # a second feature with no more values than this gets a line for each


class Parts(NamedTuple):
    """A feature as a few values."""

    values: Floats
    names: list[str]
    of_row: Indices  # each row's place among them, or -1
    note: str = ""


class EffectPlot(NamedTuple):
    event: str
    feature: str
    places: Floats  # along the horizontal axis
    levels: list[str]  # the names of those places, unless they are on a scale
    second: str
    lines: list[str]
    bands: list[Band]
    observed: Observed
    held: list[str]  # where each other feature is held
    model_notes: list[str]
    observed_notes: list[str]


def effect_plot(study: Study, first: int, second: int | None, of_class: int) -> EffectPlot:
    effects, X, columns = effects_in(study, of_class), study.dataset.train.X, study.model.columns
    lines = Parts(np.zeros(1), [""], np.zeros(len(X), np.intp))
    if second is not None:
        lines = _parts(effects, second, MOST_LINES)
    cells, notes = X[:, first], []
    observed_notes: list[str] = []
    if columns[first].levels is not None or len(np.unique(cells)) <= 2:
        values, levels, bins, note = _parts(effects, first, MOST_PLACES)
        places, cells = np.arange(len(values), dtype=float), bins.astype(float)
        notes.append(note)
    else:
        ordinary = ordinary_values(cells)
        places = values = np.linspace(ordinary.min(), ordinary.max(), CURVE_POINTS)
        inside = (places[0] <= cells) & (cells <= places[-1])
        levels, bins = [], np.full(len(X), -1)
        bins[inside] = equal_bins(ordinary, len(lines.values))
        if outside := len(cells) - len(ordinary):
            notes.append(f"Some values are huge, so both plots omit {counted(outside, 'case')}.")
    is_rounded = second is not None and columns[second].levels is None and bool(lines.note)
    (observed_notes if is_rounded else notes).append(lines.note)
    typical, bands = effects.typical_row(), []
    for value in lines.values:
        rows = np.tile(typical, (len(values), 1))
        rows[:, first] = values
        if second is not None:
            rows[:, second] = value
        bands.append(effects.band(rows))
    plotted = [first] if second is None else [first, second]
    if np.isnan([band.probability for band in bands]).any():
        notes.append(_why_gaps(effects, plotted))
    shape = len(lines.values), int(bins.max()) + 1
    return EffectPlot(
        event=event_of(study, of_class),
        feature=columns[first].name,
        places=places,
        levels=levels,
        second="" if second is None else columns[second].name,
        lines=lines.names,
        bands=bands,
        observed=observed_rates(cells, effects.events, bins, lines.of_row, shape),
        held=[_held(effects, c, typical[c]) for c in range(len(columns)) if c not in plotted],
        model_notes=list(filter(None, notes)),
        observed_notes=list(filter(None, observed_notes)),
    )


def _parts(effects: Effects, column: int, most: int) -> Parts:
    cells, described = effects.X[:, column], effects.model.columns[column]
    if described.levels is None:
        values, note = np.unique(cells), ""
        if len(values) > FEW_NUMBERS:
            values = round_values(cells)
            note = f"Each case counts for the nearest value of {quoted(described.name)}."
        return Parts(values, [f"{value:.10g}" for value in values], nearest(cells, values), note)
    values, shares = usual_values(effects.model, effects.X, column)
    names = level_names(effects, column)
    shown = np.sort(np.argsort(-shares, kind="stable")[:most])
    place_of = np.full(len(values), -1)
    place_of[shown] = np.arange(len(shown))
    note = ""
    if len(values) > most:
        note = f"Only the {most} most common levels of {quoted(described.name)} are shown."
    of_row = place_of[level_places(effects.model, effects.X, column)[1]]
    return Parts(values[shown], [names[place] for place in shown], of_row, note)


def _held(effects: Effects, column: int, value: float) -> str:
    described = effects.model.columns[column]
    if described.levels:
        return f"{described.name} = {described.levels[int(value)]}"
    return f"{described.name} = {value:.{'0f' if abs(value) >= 1000 else '4g'}}"


def _why_gaps(effects: Effects, plotted: list[int]) -> str:
    aliases = sorted({other for column in plotted for other in effects.aliases(column)})
    if not aliases:
        return "Some probabilities are not drawn, because the data has no cases like them."
    names = named([effects.model.columns[column].name for column in aliases], 2)
    return f"Some values are not drawn: they never occur with the held values of {names}."

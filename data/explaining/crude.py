"""Crude odds ratios: each feature in a model of its own, on the rows of the full model."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from core import Model, Settings, train
from core.arrays import Flags, Progress, part_of
from core.prepare.terms import Factor
from core.spread import level_places
from data.modelling.dataset import Part

from .coefficients import explain
from .study import Study, study


class Crude(NamedTuple):
    table: pd.DataFrame  # a row for each weight of the full model, empty where it has no crude twin
    separated: list[int]  # the columns that separate the classes by themselves
    settings: Settings


def crude_fits(full: Study, settings: Settings, progress: Progress) -> Crude:
    """A feature keeps its log and its square, and loses its interactions."""
    (X, y, lines), preparation = full.dataset.train, full.model.preparation
    places_of = _places(full.model)
    tables, separated = [pd.DataFrame(dtype=float)], []
    for index, column in enumerate(full.model.columns):
        if not preparation.terms.widths[index]:  # a category with one level
            continue
        report = part_of(progress, index, X.shape[1])
        columns, rows = (replace(column, times=()),), Part(X[:, [index]], y, lines)
        run = train(rows.X, y, settings, columns, report)
        if run.separated:
            separated.append(index)
            kept = _in_mixed_levels(run.model, rows)
            if not kept.any():
                continue
            rows = Part(rows.X[kept], y[kept], lines[kept])
            run = train(rows.X, rows.y, settings, columns, report)
        alone = study(run.model, replace(full.dataset, columns=columns, train=rows))
        places = [
            places_of.get((rival, tuple((index, group) for _, group in factors)), -1)
            if factors
            else -1
            for rival, factors in _places(run.model)
        ]
        table = explain(alone, report).table.set_axis(places)
        tables.append(table[table.index >= 0])
    return Crude(pd.concat(tables).reindex(range(len(places_of))), separated, settings)


def _places(model: Model) -> dict[tuple[int, tuple[Factor, ...]], int]:
    """The row of the table of coefficients for each class and term."""
    terms = model.preparation.terms.factors
    terms = [(), *terms] if model.preparation.intercept else terms
    return {key: place for place, key in enumerate(product(range(model.classes - 1), terms))}


def _in_mixed_levels(model: Model, rows: Part) -> Flags:
    """A level that lacks a class has no finite odds ratio, and does not change the others'."""
    if model.columns[0].levels is None or not model.settings.intercept:
        return np.zeros(len(rows.y), bool)
    values, places = level_places(model, rows.X, 0)
    is_mixed = np.array(
        [len(set(rows.y[places == p])) == model.classes for p in range(len(values))]
    )
    return np.asarray(is_mixed[places] & is_mixed[0] & (is_mixed.sum() > 1))

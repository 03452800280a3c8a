"""Crude odds ratios: each feature in a model of its own, on the rows of the full model."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from core import Settings, train
from core.arrays import Progress, part_of

from .coefficients import explain
from .study import Study, study


class Crude(NamedTuple):
    table: pd.DataFrame  # a row for each weight of the full model, empty where it has no crude twin
    separated: list[int]  # the columns that separate the classes by themselves
    settings: Settings


def crude_fits(full: Study, settings: Settings, progress: Progress) -> Crude:
    """A feature keeps its log and its square, and loses its interactions."""
    (X, y, _), preparation = full.dataset.train, full.model.preparation
    sources = preparation.sources * (full.model.classes - 1)
    tables, separated = [pd.DataFrame(dtype=float)], []
    for index, column in enumerate(full.model.columns):
        places = [place for place, source in enumerate(sources) if set(source) == {index}]
        if not places:  # a category with one level
            continue
        report = part_of(progress, index, X.shape[1])
        columns, rows = (replace(column, times=()),), full.dataset.train._replace(X=X[:, [index]])
        run = train(rows.X, y, settings, columns, report)
        if run.separated:
            separated.append(index)
            continue
        alone = study(run.model, replace(full.dataset, columns=columns, train=rows))
        is_slope = list(map(bool, run.model.preparation.sources)) * (full.model.classes - 1)
        tables.append(explain(alone, report).table[is_slope].set_axis(places))
    return Crude(pd.concat(tables).reindex(range(len(sources))), separated, settings)

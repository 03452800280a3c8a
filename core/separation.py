"""Names the columns at fault: those that separate the classes, and those that add nothing."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Labels, Progress, blocks
from .exact.extremes import needed_terms
from .exact.landscape import Landscape
from .exact.linear import independent_terms
from .exact.optimum import find_optimum
from .model import Model
from .objective import Objective
from .outcome import Outcome
from .prepare.outliers import stretched_columns
from .prepare.preparation import prepare
from .prepare.products import without_pairs
from .settings import Settings


class Cause(NamedTuple):
    """Columns that separate the classes together; for one category, the levels lacking a class."""

    columns: tuple[str, ...]
    levels: tuple[str, ...] = ()


def separating_columns(
    model: Model, X: Floats, y: Labels, progress: Progress | None = None
) -> list[Cause]:
    """Each column that separates these rows by itself, or else one small set that does."""
    causes = _lone_causes(model, X, y) if model.settings.intercept else []
    return causes or _joint_cause(model, X, y, progress)


def separates_without_pairs(
    model: Model, X: Floats, y: Labels, progress: Progress | None = None
) -> bool:
    """Whether these rows are still separated without the chosen squares and interactions."""
    plain = Settings(degree=model.settings.degree, intercept=model.settings.intercept)
    objective = prepare(X, y, plain, without_pairs(model.columns))[1]
    found = find_optimum(Landscape(objective), tolerance=1.0, progress=progress)
    return found.outcome == Outcome.SEPARATED


def _lone_causes(model: Model, X: Floats, y: Labels) -> list[Cause]:
    terms = model.preparation.terms
    causes = []
    filled = (np.where(np.isnan(c), fill, c) for c, fill in zip(X.T, terms.fills, strict=True))
    categories = {category.column: category for category in terms.categories}
    for index, cells in enumerate(filled):
        name = terms.columns[index].name
        if category := categories.get(index):
            groups = [category.kept[:1], *category.groups] if category.groups else []
            pure = [g for g in groups if 0 < len(np.unique(y[np.isin(cells, g)])) < model.classes]
            if pure:
                causes.append(Cause((name,), tuple(terms.level_name(category, g) for g in pure)))
        elif cells.min() < cells.max() and _has_a_gap(cells, y, model.classes):
            causes.append(Cause((name,)))
    return causes


def _has_a_gap(cells: Floats, y: Labels, classes: int) -> bool:
    """Whether some value has whole classes below it, and all the others above it."""
    of_class = (cells[y == each] for each in range(classes))
    lows, highs = np.array(sorted((own.min(), own.max()) for own in of_class)).T
    return bool((np.maximum.accumulate(highs)[:-1] <= lows[1:]).any())


def _joint_cause(model: Model, X: Floats, y: Labels, progress: Progress | None) -> list[Cause]:
    plain = Settings(degree=model.settings.degree, intercept=model.settings.intercept)
    preparation, objective = prepare(X, y, plain, model.columns)
    landscape = Landscape(objective)
    sources = [set(source) for source in preparation.sources]

    def separates(columns: list[int]) -> bool:
        chosen = np.flatnonzero([source <= set(columns) for source in sources])
        if len(chosen) == 0:
            return False
        found = find_optimum(landscape.on_terms(chosen), tolerance=1.0, progress=progress)
        return found.outcome == Outcome.SEPARATED

    found = find_optimum(landscape, tolerance=1.0, progress=progress)
    if found.outcome != Outcome.SEPARATED:
        return []
    weight = np.zeros(X.shape[1])
    for source, size in zip(sources, np.abs(found.point.weights), strict=True):
        weight[list(source)] += size.sum()
    # The fewest of the heaviest columns that still separate, less any that can be spared.
    order = np.argsort(-weight).tolist()
    needed = order[: bisect_left(range(len(order)), True, key=lambda n: separates(order[:n]))]
    for column in needed[-2::-1][:12]:
        if separates(rest := [other for other in needed if other != column]):
            needed = rest
    return [Cause(tuple(model.columns[index].name for index in sorted(needed)))]


def redundant_terms(model: Model, X: Floats) -> list[int]:
    """The weights whose terms are constant in these rows, or follow from the terms before them."""
    width = len(model.weights)
    gram = np.zeros((width, width))
    for block in blocks(len(X), width):
        terms = model.preparation.transform(X[block])
        gram += terms @ terms.T
    needed, terms_of = independent_terms(gram), model.preparation.terms
    if len(needed) < width and stretched_columns(X, terms_of.fills, terms_of.unlogged, 2):
        needed = needed_terms(
            Landscape(Objective(model.preparation.transform(X).T, np.zeros(len(X))))
        )
    return sorted(set(range(width)) - set(needed.tolist()))

"""A feature as an axis, and the model's scores over the plot as a few numbers for each frame."""

from typing import NamedTuple

import numpy as np

from core import Model, sigmoid
from core.arrays import Floats
from core.inspection import scores_along
from data.modelling.dataset import Dataset

from .glossary import term
from .panel import Spec, moving, tag
from .style import CLASS_COLOURS, axis, channels, named_axis, padded, shorten

GRID_COLUMNS, GRID_ROWS = 96, 72
DEEPEST = 84  # the shading's opacity, out of 255
SHADED_REACH = 6.0  # in log-odds; the shading is at its deepest beyond this


class FeatureAxis(NamedTuple):
    """A few nodes fix the score along an axis: it is a polynomial in x or log(x), or steps."""

    column: int
    spec: Spec
    nodes: Floats
    fill: float
    is_category: bool
    is_logged: bool = False

    @property
    def limits(self) -> tuple[float, float]:
        low, high = self.spec["range"]
        return low, high

    def basis(self, count: int) -> Floats:
        """(nodes, count): each node's share of the score at evenly spaced places on the axis."""
        places = np.linspace(*self.limits, count)
        if self.is_category:
            bands = np.clip(places.round(), 0, len(self.nodes) - 1)
            return (bands == np.arange(len(self.nodes))[:, None]).astype(float)
        nodes, places = (np.log(x) if self.is_logged else x for x in (self.nodes, places))
        powers = [
            np.vander(np.interp(x, places[[0, -1]], (-1, 1)), len(nodes)) for x in (nodes, places)
        ]
        return np.linalg.solve(powers[0].T, powers[1].T).astype(float)

    def place(self, X: Floats) -> Floats:
        """A missing cell is drawn where the model takes it to be."""
        values = np.where(np.isnan(X[:, self.column]), self.fill, X[:, self.column])
        if not self.is_category:
            return values
        bands = np.full(int(max(values.max(), self.nodes.max())) + 1, len(self.nodes) - 1.0)
        bands[self.nodes.astype(int)] = np.arange(len(self.nodes))
        return bands[values.astype(int)] + jitter(len(X), 0.3, self.column)


def jitter(count: int, reach: float, seed: int = 0) -> Floats:
    return np.random.default_rng([seed, count]).uniform(-reach, reach, count)


def feature_axis(dataset: Dataset, model: Model, column: int, room: float = 0.06) -> FeatureAxis:
    terms, name = model.preparation.terms, dataset.columns[column].name
    fill = float(terms.fills[column])
    for category in terms.categories:
        if category.column == column:
            groups = [category.kept[:1], *category.groups]
            names = [terms.level_name(category, group) for group in groups]
            nodes = [group[0] for group in groups]
            if not category.pooled and len(groups) < len(dataset.columns[column].levels or ()):
                names, nodes = [*names, "(not in training)"], [*nodes, _unseen(nodes)]
            return FeatureAxis(column, named_axis(name, names), np.array(nodes, float), fill, True)
    own = [np.append(part.X[part.lines > 0, column], fill) for part in dataset.parts.values()]
    ends = np.array([(np.nanmin(cells), np.nanmax(cells)) for cells in own])
    low, high = padded(ends, room)
    added = dataset.train.X[dataset.train.lines < 0, column]
    if not ((low <= added) & (added <= high)).all():
        low, high = padded(np.append(added, [low, high]), 0.03)
    count, is_logged = terms.highest_power(column) + 1, column in terms.logged
    if is_logged:  # the axis stops short of zero, which has no log
        low = max(low, float(np.append(ends, added).min()) / 2)
    spread = np.geomspace(low, high, count) if is_logged else np.linspace(low, high, count)
    return FeatureAxis(column, axis(name, (low, high)), spread, fill, False, is_logged)


def _unseen(levels: list[int]) -> int:
    return min(set(range(len(levels) + 1)) - set(levels))


def node_rows(model: Model, axes: list[FeatureAxis]) -> Floats:
    """A row for each node, the last axis running fastest. Other features stay at their fills."""
    grids = np.meshgrid(*(each.nodes for each in axes), indexing="ij")
    X = np.tile(model.preparation.terms.fills, (grids[0].size, 1))
    for each, grid in zip(axes, grids, strict=True):
        X[:, each.column] = grid.ravel()
    return X


def node_scores(model: Model, path: Floats, axes: list[FeatureAxis]) -> Floats:
    """(frames, nodes)."""
    return scores_along(model, path, node_rows(model, axes))


def shading(
    scores: Floats, across: Floats, down: Floats | None, level: float, width: float = 2.5
) -> Spec:
    """Shading by probability, with a line where the score is `level`."""
    down = np.ones((1, 2)) if down is None else down
    return {
        "kind": "shading",
        "scores": moving(scores),
        "across": across,
        "down": down.T[::-1],
        "columns": across.shape[1],
        "rows": down.shape[1],
        "level": level,
        "width": width,
        "palette": _PALETTE,
        "reach": SHADED_REACH,
    }


def colour_key(dataset: Dataset) -> list[Spec]:
    negative, positive = (f"{colour}{DEEPEST:02x}" for colour in CLASS_COLOURS)
    scale = f"background: linear-gradient(to right, {negative}, transparent, {positive})"
    name = shorten(dataset.question.class_names[1], 22)
    bar = tag("i", "0.5", class_="lp-scale", style=scale)
    return [tag("span", term("Probability"), f" of “{name}”: 0", bar, "1", class_="lp-colour-key")]


def _palette() -> Floats:
    p = sigmoid(np.linspace(-SHADED_REACH, SHADED_REACH, 255))
    colours = np.array([channels(colour) for colour in CLASS_COLOURS])
    return np.column_stack([colours[(p >= 0.5).astype(int)], DEEPEST * np.abs(2 * p - 1)])


_PALETTE = _palette().round().astype(np.uint8)

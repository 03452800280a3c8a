"""What a click on the plane means: a new training point, or the end of an old one."""

import numpy as np

from core import Model
from data.modelling.dataset import Dataset
from ui.figures.axes import feature_axis
from ui.figures.points import MOST_STILL, draw_sample
from ui.state.fields import MOST_EDITS
from ui.state.scene import Changes, changing

ROOM = 0.3  # of the data's width, on each side, for outliers
REACH = 0.018  # of the plot


def _rounded(value: float, limits: tuple[float, float]) -> float:
    """To less than a pixel: the digits beyond that were not chosen by anyone."""
    return round(value, 4 - int(np.floor(np.log10(limits[1] - limits[0]))))


def after_click(dataset: Dataset, model: Model, x: float, y: float, positive: bool) -> Changes:
    axes = [feature_axis(dataset, model, column, ROOM) for column in (0, 1)]
    groups = draw_sample(dataset, MOST_STILL)
    X, lines = np.vstack([g.X for g in groups]), np.concatenate([g.lines for g in groups])
    gaps = [
        (each.place(X) - at) / np.ptp(each.limits) for each, at in zip(axes, (x, y), strict=True)
    ]
    distances = np.hypot(*gaps)
    added, removed = dataset.choices.added, dataset.choices.removed
    if distances.min() > REACH:
        point = _rounded(x, axes[0].limits), _rounded(y, axes[1].limits), int(positive)
        return changing(added=(*added, point)) if len(added) < MOST_EDITS else {}
    line = int(lines[distances.argmin()])
    if line < 0:
        return changing(added=tuple(p for index, p in enumerate(added) if index != -1 - line))
    return changing(removed=(*removed, line)) if len(removed) < MOST_EDITS else {}

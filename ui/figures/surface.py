"""The cost over two of the weights, with the path that training took across it."""

from typing import NamedTuple

import numpy as np

from core import Run
from core.arrays import Floats
from core.inspection import costs_at
from data.modelling.dataset import Dataset
from data.phrases import counted

from .boundary import heading, panel_name
from .measures import cost_name
from .panel import Panel, trail
from .playback import Playback, Side
from .style import NEUTRAL, axis, curve, figure, markers, short_names

SIDE = 37
CLICK_TO_START = " Click inside the dotted box to start there."
MOST_ROWS = 3_000
REACH, FURTHEST = 12.0, 1e6
MARGIN = 1.35  # times the reach: MSE often moves outward from its start


class WeightPair(NamedTuple):
    pair: tuple[int, int]
    held: Floats  # all the weights; the pair's own are at the middle of the plot
    reach: float  # from the middle to the edge of the square in which a click can start a run

    @property
    def window(self) -> tuple[float, ...]:
        return (*self.held[list(self.pair)].tolist(), self.reach)

    def ends(self, times_reach: float) -> Floats:
        """The lowest and the highest value of each of the two weights."""
        return self.held[list(self.pair), None] + np.array([-1, 1]) * times_reach * self.reach

    def start_at(self, x: float, y: float) -> Floats:
        return self.weights_at(*np.clip([x, y], *self.ends(1).T))

    def weights_at(self, x: Floats | float, y: Floats | float) -> Floats:
        weights = np.tile(self.held, (*np.shape(x), 1))
        weights[..., self.pair[0]], weights[..., self.pair[1]] = x, y
        return weights


def choose_pair(
    runs: list[Run], wanted: tuple[int, ...], window: tuple[float, ...] = ()
) -> WeightPair:
    """By default the two weights that travel furthest, with room for every path.

    After a click, `window` keeps the axes as they were.
    """
    run = runs[0]
    held = (run.best or run.model).weights.copy()
    if len(set(wanted)) != 2 or max(wanted) >= len(held):
        wanted = tuple(sorted(np.argsort(-np.abs(held - run.path[0]), kind="stable")[:2].tolist()))
    first, second = wanted
    both = [first, second]
    if len(window) == 3 and not isinstance(run.model.settings.start, str):
        *middle, reach = window
        if np.abs(run.path[0, both] - middle).max() < 1.001 * reach and reach <= FURTHEST:
            held[both] = middle
            return WeightPair((first, second), held, reach)
    held[both] = held[both].round(2)
    gaps = [np.abs(each.path[:, both] - held[both]) for each in runs]
    reach = max(gaps[0][0].max(), *(1.05 * gap.max() / MARGIN for gap in gaps))
    return WeightPair((first, second), held, float(np.clip(np.ceil(reach), REACH, FURTHEST)))


def surface_costs(run: Run, dataset: Dataset, weights: Floats) -> Floats:
    """The cost that `run` is trained on, for each row of `weights`."""
    X, y, _ = dataset.train
    return costs_at(
        run.model, X, y, weights, np.random.default_rng(0).permutation(len(y))[:MOST_ROWS]
    )


def surface_panel(playback: Playback, side: Side, cut: WeightPair) -> Panel:
    run, dataset = side.run, playback.dataset
    xs, ys = (np.linspace(low, high, SIDE) for low, high in cut.ends(MARGIN))
    costs = surface_costs(run, dataset, cut.weights_at(*(g.ravel() for g in np.meshgrid(xs, ys))))
    red, green, blue = bytes.fromhex(side.colour[1:])
    contours = {
        "type": "contour",
        "x": xs,
        "y": ys,
        "z": costs.reshape(SIDE, SIDE),
        "colorscale": [[end, f"rgba({red},{green},{blue},{0.02 + 0.13 * end})"] for end in (0, 1)],
        "showscale": False,
        "ncontours": 16,
        "line": {"color": f"rgba({red},{green},{blue},0.55)", "width": 0.7},
        "hovertemplate": f"training {cost_name(run.model.settings)}: %{{z:.3f}}<extra></extra>",
    }
    traces = [contours]
    if run.best:
        x, y = ([run.best.weights[w]] for w in cut.pair)
        traces.append(
            markers("", x, y, {"symbol": "x", "size": 10, "color": NEUTRAL}, hoverinfo="skip")
        )
    (left, right), (bottom, top) = cut.ends(1).tolist()
    square = [left, right, right, left, left], [bottom, bottom, top, top, bottom]
    outline = {"line": {"color": NEUTRAL, "dash": "dot", "width": 1}, "hoverinfo": "skip"}
    traces.append(curve("", *square, NEUTRAL) | outline)
    path = side.path[:, cut.pair]
    drawn = path.clip(*cut.ends(0.99 * MARGIN).T)
    caption = _caption(playback, side)
    if (drawn != path).any():
        caption += " Where the path goes beyond the chart, it is drawn along the edge."
    names = short_names([run.model.preparation.names[w] for w in cut.pair], 24)
    across, up = (
        axis(f"standardised weight: {name}", (ends[0], ends[-1]), showgrid=False)
        for name, ends in zip(names, (xs, ys), strict=True)
    )
    return Panel(
        panel_name("surface", playback, side),
        heading(playback, side, ""),
        figure(traces, across, up, left=46),
        f"{side.name} over the standardised weights of {' and '.join(names)}, with the path taken.",
        [trail(drawn[:, 0], drawn[:, 1], "ink")],
        caption=caption,
        over=True,
        click="Start training from here.",
    )


def _caption(playback: Playback, side: Side) -> str:
    settings, lead = side.run.model.settings, playback.sides[0]
    caption = f"More colour means more training {cost_name(settings)}, on this chart's own scale."
    if side is lead:
        if len(playback.dataset.train.y) > MOST_ROWS:
            caption += f" Estimated from {MOST_ROWS:,} rows."
        if not settings.standardize:
            caption += " Training is unscaled: its path is converted to standardised weights."
        return caption + CLICK_TO_START
    others = side.run.path.shape[1] - 2
    if not others:
        return f"{caption} The model has only these two weights."
    where = "the log-loss optimum" if lead.run.best else "log-loss's last step"
    return f"{caption} Both are slices, with {counted(others, 'other weight')} held at {where}."

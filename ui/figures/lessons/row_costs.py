"""Each row's cost, as a bar beneath its place on the S-curve."""

import numpy as np

from core import Run
from core.losses import LOSSES
from data.modelling.dataset import Dataset

from ..axes import feature_axis
from ..panel import Panel, readout, tag
from ..points import MOST_STILL, draw_sample
from ..style import ACCENT, NEUTRAL, axis, curve, figure

LEAST_TOP = 4.0  # so that the bars, and not the axis, change as the fit improves


def row_costs_panel(dataset: Dataset, run: Run) -> Panel:
    """For one feature, and a cost that is the plain mean over the rows."""
    model, mean = run.model, float(run.costs[-1])
    x, loss = feature_axis(dataset, model, 0), LOSSES[model.settings.loss]
    traces, top = [], LEAST_TOP
    for group in draw_sample(dataset, MOST_STILL, {"train": dataset.train}):
        labels = np.full(len(group.X), float(group.positive))
        costs, _ = loss.cost_and_slope(model.scores(group.X), labels)
        stems = {"symmetric": False, "array": 0 * costs, "arrayminus": costs, "width": 0}
        traces.append(
            group.trace(x.place(group.X), costs)
            | group.hover(model.preparation.terms, [0], "cost: %{y:.3f}")
            | {"error_y": stems | {"color": group.colour}, "showlegend": False}
        )
        top = max(top, float(costs.max()))
    traces.append(curve("mean", x.limits, [mean] * 2, ACCENT, hoverinfo="skip"))
    if run.best_cost is not None:
        name = f"lowest possible mean, {run.best_cost:.4f}"
        traces.append(curve(name, x.limits, [run.best_cost] * 2, NEUTRAL, "dash", hoverinfo="skip"))
    return Panel(
        "row-costs",
        [f"Each row's cost. Mean ({loss.label}): ", tag("b", readout(mean, 4))],
        figure(traces, x.spec, axis("cost", (0, 1.08 * top))),
        f"A bar for the cost of each training row. Their mean is {mean:.4f}.",
    )

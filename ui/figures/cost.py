"""The cost curve: pale in full from the start, and inked in as the timeline reaches it."""

import numpy as np

from core.arrays import Floats, Indices

from .panel import PREVIEW, Panel, Spec, tag, trail
from .playback import Playback, Side, stretch
from .style import MEASURE_NAMES, NEUTRAL, axis, curve, figure

TICKS = np.array([0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000])
HOVER = "%{y:.4f} at step %{customdata}"


def step_axis(last: int) -> Spec:
    ticks = TICKS[last >= TICKS]
    ticks = ticks[:: 1 + len(ticks) // 11]
    end = float(stretch(np.array(max(last, 1))))
    marks = {"tickvals": stretch(ticks).tolist(), "ticktext": [f"{tick:,}" for tick in ticks]}
    return axis(
        "step (the early ones are stretched)", (-0.02 * end, 1.02 * end), tickangle=0, **marks
    )


def cost_axis(curves: list[Floats], headroom: float = 1000) -> Spec:
    """A runaway leaves by the top rather than flattening everything else."""
    start, top = max(float(c[0]) for c in curves), max(float(c.max()) for c in curves)
    top = min(top, max(headroom * start, 1.0)) or 1.0
    return axis("", (-0.03 * top, 1.08 * top), nticks=5)


def cost_curve(name: str, steps: Indices, costs: Floats, colour: str, dash: str = "solid") -> Spec:
    return curve(name, stretch(steps), costs, colour, dash, customdata=steps, hovertemplate=HOVER)


def cost_panel(playback: Playback) -> Panel:
    steps, sides, measure = playback.steps, playback.sides, MEASURE_NAMES[playback.measure]
    is_race = len(sides) > 1
    traces, layers, curves = [], [], []
    for side in sides:
        for part in playback.dataset.parts:
            costs, is_test = _costs(playback, side, part), part == "test"
            name = ("" if is_test else side.name) if is_race else part
            trace = cost_curve(name, steps, costs, side.colour, "dot" if is_test else "solid")
            traces.append(
                trace | {"meta": PREVIEW, "opacity": 0.55, "line": trace["line"] | {"width": 1.5}}
            )
            layers.append(trail(stretch(steps), costs, side.colour, 2.5 if is_test else 3, is_test))
            curves.append(costs)
    if is_race and len(playback.dataset.parts) > 1:
        traces.append(curve("test", [None], [None], NEUTRAL, "dot"))
    x = step_axis(int(steps[-1]))
    lead = sides[0]
    if lead.run.best_cost is not None:
        is_own = playback.measure == lead.loss and (_shows_own_cost(playback) or not _extras(lead))
        best = lead.run.best_cost if is_own else float(lead.scores.measured["train"][-1])
        name = "best reachable" if is_own else f"{lead.name} optimum"
        name = "best found" if is_own and lead.loss == "mse" else name
        traces.append(
            curve(name, x["range"], [best] * 2, NEUTRAL, "dash", hovertemplate="%{y:.4f}")
        )
    return Panel(
        "cost",
        [f"{measure} ", tag("small", _subtitle(playback))],
        figure(traces, x, cost_axis(curves), left=40),
        f"{measure} at each step, from {curves[0][0]:.3g} to {curves[0][-1]:.3g} in training.",
        layers,
    )


def _shows_own_cost(playback: Playback) -> bool:
    return len(playback.sides) == 1 and playback.measure == playback.sides[0].loss


def _costs(playback: Playback, side: Side, part: str) -> Floats:
    if part == "train" and _shows_own_cost(playback):
        return side.own_costs
    return side.scores.measured[part][side.frames]


def _extras(side: Side) -> list[str]:
    settings = side.run.model.settings
    extras = {
        f"L2 {settings.l2:g}": settings.l2,
        f"L1 {settings.l1:g}": settings.l1,
        "Firth's penalty": settings.solver == "firth",
        "class weights": settings.balanced,
    }
    return [name for name, is_on in extras.items() if is_on]


def _subtitle(playback: Playback) -> str:
    lead = playback.sides[0]
    if len(playback.sides) > 1:
        return "as one yardstick for both"
    if lead.run.model.settings.solver == "normal_equation":
        return "of a fit by least squares"
    if not _shows_own_cost(playback):
        return f"of a model trained on {lead.name}"
    extras = " and ".join(_extras(lead))
    return f"as trained on: train includes {extras}" if extras else "as trained on, with no penalty"

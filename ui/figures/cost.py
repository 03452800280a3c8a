"""The cost curve: pale in full from the start, and inked in as the timeline reaches it."""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Indices
from core.losses import MSE
from core.solvers import NORMAL_EQUATION

from .glossary import term
from .measures import MEASURE_NAMES, MEASURE_WORDS, cost_extras
from .panel import Content, Panel, Spec, readout, tag, trail
from .playback import Playback, stretch
from .style import ACCENT, NEUTRAL, axis, curve, figure

TICKS = np.array([0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000])
HOVER = "%{y:.4f} at step %{customdata}"


class _Curve(NamedTuple):
    name: str
    costs: Floats
    colour: str
    part: str


def step_axis(last: int) -> Spec:
    ticks = TICKS[last >= TICKS]
    ticks = ticks[:: 1 + len(ticks) // 11]
    end = float(stretch(np.array(max(last, 1))))
    marks = {"tickvals": stretch(ticks).tolist(), "ticktext": [f"{tick:,}" for tick in ticks]}
    return axis("step (logarithmic scale)", (-0.02 * end, 1.02 * end), tickangle=0, **marks)


def cost_axis(curves: list[Floats], headroom: float = 1000) -> Spec:
    """A runaway leaves by the top rather than flattening everything else."""
    start, top = max(float(c[0]) for c in curves), max(float(c.max()) for c in curves)
    top = min(top, max(headroom * start, 1.0)) or 1.0
    return axis("", (-0.03 * top, 1.08 * top), nticks=5)


def cost_curve(name: str, steps: Indices, costs: Floats, colour: str, dash: str = "solid") -> Spec:
    return curve(name, stretch(steps), costs, colour, dash, customdata=steps, hovertemplate=HOVER)


def cost_panel(playback: Playback) -> Panel:
    """Training and test rows are measured alike. A cost that holds more has its own curve."""
    steps, sides, measure = playback.steps, playback.sides, MEASURE_NAMES[playback.measure]
    lead, parts, is_race = sides[0], playback.dataset.parts, len(sides) > 1
    curves = [
        _Curve(f"{side.name}, {part}" if is_race else part, side.measured(part), side.colour, part)
        for side in sides
        for part in parts
    ]
    if extras := _extras_shown(playback):
        curves.append(_Curve(f"train with {extras}", lead.own_costs, ACCENT, "train"))
    traces, layers = [], []
    for name, costs, colour, part in curves:
        is_test = part == "test"
        trace = cost_curve(name, steps, costs, colour, "dot" if is_test else "solid")
        pale = {"opacity": 0.55, "line": trace["line"] | {"width": 1.5}}
        traces.append(trace | pale)
        layers.append(trail(stretch(steps), costs, colour, 2.5 if is_test else 3, is_test))
    x = step_axis(int(steps[-1]))
    if lead.run.best_cost is not None:
        name, best = _goal(playback, lead.run.best_cost)
        traces.append(
            curve(name, x["range"], [best] * 2, NEUTRAL, "dash", hovertemplate="%{y:.4f}")
        )
    first = curves[0].costs
    return Panel(
        "cost",
        _title(playback),
        figure(traces, x, cost_axis([each.costs for each in curves]), left=40),
        f"{measure} at each step, from {first[0]:.3g} to {first[-1]:.3g} in training.",
        layers,
    )


def _extras_shown(playback: Playback) -> str:
    lead, *rivals = playback.sides
    return (
        "" if rivals or playback.measure != lead.loss.name else cost_extras(lead.run.model.settings)
    )


def _goal(playback: Playback, best_cost: float) -> tuple[str, float]:
    lead = playback.sides[0]
    best = "lowest found" if lead.loss.name == MSE.name else "lowest possible"
    if extras := _extras_shown(playback):
        return f"{best}, train with {extras}", best_cost
    if playback.measure == lead.loss.name and not cost_extras(lead.run.model.settings):
        return f"{best}, train", best_cost
    return f"{lead.name} optimum, train", float(lead.measurements.measured["train"][-1])


def _title(playback: Playback) -> list[Content]:
    """It prints the current value of the training curve. In a race, each picture prints its own."""
    lead, measure = playback.sides[0], MEASURE_WORDS[playback.measure]
    if len(playback.sides) > 1:
        return [term(MEASURE_NAMES[playback.measure]), tag("small", " of both models")]
    if lead.run.model.settings.solver == NORMAL_EQUATION.name:
        return _printed("Measure", lead.measured("train"), measure, " of a least-squares fit")
    if playback.measure != lead.loss.name:
        trained = f"; trained on {lead.loss.label}"
        return _printed("Measure", lead.measured("train"), measure, trained)
    extras = _extras_shown(playback)
    return _printed("Cost", lead.own_costs, measure, f" with {extras}" if extras else "")


def _printed(name: str, values: Floats, measure: str, more: str) -> list[Content]:
    number = tag("b", readout(values, 4), class_="lp-current")
    return [term(name), " ", number, tag("small", " training ", term(measure), more)]

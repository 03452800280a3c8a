"""The weights as they move, beside the equation."""

import numpy as np

from core import Model
from core.arrays import Floats
from core.inspection import heaviest_weights, trained_weights
from data.phrases import counted

from .boundary import heading, panel_name
from .equation_box import equation
from .glossary import term
from .panel import Panel, moving
from .playback import Playback, Side
from .style import (
    CLASS_COLOURS,
    LONGEST,
    NEUTRAL,
    axis,
    curve,
    figure,
    label,
    markers,
    named_axis,
    room_for,
)

MOST_BARS = 10
TERMS_IN_SIGHT = 4  # lines of the equation's box


def heaviest(side: Side, most: int) -> list[int]:
    """At the optimum, where there is one."""
    return heaviest_weights(side.run.best or side.run.model, most)


def _bar_lengths(model: Model, weights: Floats) -> Floats:
    """Unscaled training never centres, so its intercept is shown as it is being trained."""
    return np.where(model.preparation.penalised, weights, trained_weights(model, weights))


def weights_panel(playback: Playback, side: Side) -> Panel:
    model, best, names = side.run.model, side.run.best, side.run.model.preparation.names
    shown = heaviest(playback.sides[0], MOST_BARS)
    lengths = {each: _bar_lengths(model, each.path)[:, shown] for each in playback.sides}
    reach = min(max(float(np.abs(each).max()) for each in lengths.values()), 1e6)
    traces = [curve("", [0, 0], [-1, len(shown)], NEUTRAL, hoverinfo="skip")]
    if best:
        tick = {"symbol": "line-ns-open", "size": 14, "color": NEUTRAL, "line": {"width": 2}}
        hover = {
            "text": [label(names[w], LONGEST) for w in shown],
            "hovertemplate": "%{text}<br>standardised, at the optimum: %{x:.3f}<extra></extra>",
        }
        optimum = _bar_lengths(model, best.weights)[shown]
        traces.append(markers("", optimum, np.arange(len(shown)), tick, **hover))
    x = axis("standardised weight", (-1.1 * reach - 0.01, 1.1 * reach + 0.01))
    most = 28 if len(playback.sides) == 1 else 22
    y = named_axis("", [names[w] for w in shown], most, downward=True)
    return Panel(
        panel_name("weights", playback, side),
        heading(playback, side, term("Weights"), "standardised, with the whole equation"),
        figure(traces, x, y, room_for(y)),
        "A bar for each standardised weight, with a mark at its optimum.",
        [{"kind": "bars", "lengths": moving(lengths[side]), "colours": CLASS_COLOURS}],
        board=[equation(playback, side)],
        caption=_about_weights(model, len(shown)),
    )


def _about_weights(model: Model, drawn: int) -> str:
    count = len(model.weights)
    caption = f"The equation has {counted(count, 'term')}, in the file's own units."
    if count > TERMS_IN_SIGHT:
        caption += " Scroll it to see them all."
    if drawn < count:
        caption += f" Only the {drawn - model.settings.intercept} largest terms have bars."
    if model.preparation.terms.origin.any():
        return f"{caption} Bars are for centred features, so their signs can differ from it."
    if drawn == count:
        return f"{caption} A term's bar is its coefficient times its standard deviation."
    return caption

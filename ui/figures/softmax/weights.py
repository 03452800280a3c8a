"""Each class's weights as they move, as bars beside the equations."""

import numpy as np

from core import Model
from core.arrays import Floats
from core.inspection import trained_weights

from ..boundary import heading, panel_name
from ..glossary import term
from ..panel import Panel, moving
from ..playback import Playback, Side
from ..points import class_keys
from ..style import (
    NEUTRAL,
    axis,
    class_colour,
    class_symbol,
    curve,
    figure,
    named_axis,
    room_for,
)
from ..weights import heaviest
from .equations import MOST_COEFFICIENTS, equations

MOST_BARS = 50
MOST_EQUATIONS = 5  # more would leave no room for the bars
BAND = 0.66  # of a term's row, shared by its classes


def bars_panel(playback: Playback, side: Side) -> Panel:
    model, names = side.run.model, side.run.model.preparation.names
    shown = heaviest(playback.sides[0], min(MOST_BARS // model.classes, 10))
    lengths = {each: _bar_lengths(model, each.path)[:, shown] for each in playback.sides}
    reach = 1.1 * min(max(float(np.abs(each).max()) for each in lengths.values()), 1e6) + 0.01
    layers, thickness = [], BAND / model.classes
    for c in range(model.classes):
        ends, colour = moving(lengths[side][..., c]), class_colour(c)
        offset = (c + 0.5) * thickness - BAND / 2
        bars = {"lengths": ends, "colours": [colour] * 2, "offset": offset}
        tips = {"x": ends, "y": np.arange(len(shown)) + offset, "symbol": class_symbol(c)}
        layers.append({"kind": "bars", **bars, "thickness": thickness * 0.3})
        layers.append({"kind": "dots", **tips, "colour": colour, "size": 9})
    zero = curve("", [0, 0], [-1, len(shown)], NEUTRAL, hoverinfo="skip")
    y = named_axis("", [names[w] for w in shown], 22, downward=True)
    x = axis("standardised weight", (-reach, reach))
    has_room = model.weights.size <= MOST_COEFFICIENTS and model.classes <= MOST_EQUATIONS
    caption = "Each class has its own weights. Only the differences between classes matter."
    if len(shown) < len(names):
        caption += f" Only the {len(shown) - model.settings.intercept} largest terms have bars."
    if has_room:
        caption += " The equations are in the file's own units."
    else:
        caption += f" The model file on the Predict page has all {model.weights.size:,} weights."
    return Panel(
        panel_name("weights", playback, side),
        heading(playback, side, term("Weights"), "standardised, for each class"),
        figure([zero, *class_keys(playback.dataset)], x, y, room_for(y)),
        "A bar for each class's standardised weight on each term.",
        layers,
        board=[equations(playback, side)] if has_room else [],
        caption=caption,
    )


def _bar_lengths(model: Model, path: Floats) -> Floats:
    """Unscaled training never centres, so its intercept is shown as it is being trained."""
    return np.where(model.preparation.penalised[:, None], path, trained_weights(model, path))

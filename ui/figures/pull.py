"""How much each row adds to the gradient."""

import numpy as np

from core.inspection import slope_sizes

from .boundary import heading, panel_name
from .panel import Panel, Spec, lookup_table, moving
from .playback import Playback, Side
from .points import Group, draw_sample, sample_note
from .style import axis, curve, figure

MOST_PULLING = 400
MOST_WRONG = 13
WRONGNESS = np.linspace(-MOST_WRONG, MOST_WRONG, 261)
PULL_HOVER = "gradient %{y:.3f} when wrong by %{x:.1f}<extra></extra>"


def pull_panel(playback: Playback, side: Side) -> Panel:
    dataset, preparation = playback.dataset, side.run.model.preparation
    pulls = slope_sizes(side.loss, WRONGNESS)
    groups = draw_sample(dataset, MOST_PULLING, {"train": dataset.train})
    layers = []
    for group in groups:
        toward_wrong = preparation.transform(group.X) * (-1 if group.positive else 1)
        heights = moving(side.path, toward_wrong, lookup_table(WRONGNESS, pulls))
        layers.append(group._replace(size=9).dots(moving(side.path, toward_wrong), heights))
    x, y = pull_axes(f"gradient: size of {side.loss.slope_formula}")
    return Panel(
        panel_name("pull", playback, side),
        heading(playback, side, ""),
        figure([curve("", WRONGNESS, pulls, side.colour, hovertemplate=PULL_HOVER)], x, y),
        f"Each row's share of the {side.name} gradient. {side.loss.explanation} ",
        layers,
        caption=pull_caption(playback, side, groups),
        over=True,
    )


def pull_axes(title: str) -> tuple[Spec, Spec]:
    """One scale for both costs."""
    x = axis("how wrong a training row is, in log-odds →", (-MOST_WRONG, MOST_WRONG))
    return x, axis(title, (-0.04, 1.05))


def pull_caption(playback: Playback, side: Side, groups: list[Group]) -> str:
    caption = f"{side.loss.explanation} " + sample_note(groups, len(playback.dataset.train.y))
    if side.run.model.settings.balanced:
        caption += "Each value is then multiplied by its class's weight."
    return caption

"""Pictures in which every row moves. They are exact for any number of features."""

import numpy as np

from core.arrays import Floats
from core.softmax_inspection import (
    class_scores,
    in_triangle,
    log_odds_against,
    margins,
    own_class_sums,
)

from ..axes import jitter
from ..boundary import heading, hover_only, panel_name
from ..glossary import term
from ..panel import Panel, Spec, bounded
from ..playback import Playback, Side
from ..points import Group, class_keys, draw_sample, legend_for_test_rows, sample_note
from ..pull import MOST_PULLING, MOST_WRONG, pull_axes, pull_caption
from ..style import (
    CLEAR,
    GRID,
    LONGEST,
    NEUTRAL,
    axis,
    channels,
    class_colour,
    curve,
    figure,
    hidden_axis,
    label,
    named_axis,
    room_for,
    short_names,
)

MOST_ROWS = 800  # each row's place is sent for every frame
CORNERS = np.array([[0.0, 0.0], [1.0, 0.0], [0.5, 1.0]])
WRONG_SIDE = "rgba(209,73,91,0.08)"


def triangle_panel(playback: Playback, side: Side) -> Panel:
    dataset, groups = playback.dataset, draw_sample(playback.dataset, MOST_ROWS)
    dots = []
    for index, group in enumerate(groups):
        places = in_triangle(class_scores(side.run.model, side.path, group.X), CORNERS)
        x, y = (bounded(places[..., direction], 0, 1) for direction in (0, 1))
        dots.append(group.dots(x, y) | {"trace": index})
    hovers = [_hover(side, group, np.zeros(len(group.X))) for group in groups]
    return Panel(
        panel_name("scores", playback, side),
        heading(
            playback,
            side,
            "The triangle of probabilities",
            "Learning moves each row toward the corner of its class.",
        ),
        figure(
            [*hovers, *_triangle(), *class_keys(dataset), *legend_for_test_rows(groups)],
            hidden_axis((-0.06, 1.06)),
            hidden_axis((-0.04, 1.1)),
            left=12,
            annotations=_corner_names(dataset.question.class_names),
        ),
        "Each row is nearest to the corner of its most likely class.",
        dots,
        caption=sample_note(groups, dataset.row_count)
        + "A corner is probability 1 for its class, and the opposite side is 0. "
        "A region's colour is the predicted class.",
    )


def _triangle() -> list[Spec]:
    """Each corner's region, with faint lines where its probability is 0.25, 0.5 and 0.75."""
    traces = []
    for c, corner in enumerate(CORNERS):
        others = np.delete(CORNERS, c, axis=0)
        for p in (0.25, 0.5, 0.75):
            traces.append(_outline(p * corner + (1 - p) * others, GRID))
        one, other = (corner + others) / 2
        region = _outline(np.array([corner, one, CORNERS.mean(axis=0), other, corner]), NEUTRAL)
        traces.append(region | {"fill": "toself", "fillcolor": _faint(class_colour(c))})
    return traces


def _faint(colour: str) -> str:
    return "rgba({},{},{},0.13)".format(*channels(colour))


def _outline(points: Floats, colour: str) -> Spec:
    trace = curve("", points[:, 0], points[:, 1], colour, hoverinfo="skip")
    return trace | {"line": trace["line"] | {"width": 1}}


def _corner_names(names: tuple[str, ...]) -> list[Spec]:
    sides = [("left", "top", -6), ("right", "top", -6), ("center", "bottom", 6)]
    return [
        {"x": x, "y": y, "text": f"<b>{label(name, LONGEST)}</b>", "showarrow": False}
        | {"xanchor": across, "yanchor": up, "yshift": shift}
        for (x, y), name, (across, up, shift) in zip(
            CORNERS, short_names(names, 22), sides, strict=True
        )
    ]


def margins_panel(playback: Playback, side: Side) -> Panel:
    dataset, groups = playback.dataset, draw_sample(playback.dataset, MOST_ROWS)
    reach = _reach(playback.sides[0], groups)
    hovers, dots = [], []
    for index, group in enumerate(groups):
        heights = group.label + jitter(len(group.X), 0.3, index)
        places = bounded(_margins(side, side.path, group), -reach, reach)
        hovers.append(_hover(side, group, heights))
        dots.append(group.dots(places, heights) | {"trace": index})
    y = named_axis("actual class", dataset.question.class_names, downward=True)
    zero = curve("", [0, 0], y["range"], NEUTRAL, hoverinfo="skip")
    wrong = {"type": "rect", "x0": -reach, "x1": 0, "yref": "paper", "y0": 0, "y1": 1}
    return Panel(
        panel_name("scores", playback, side),
        heading(playback, side, term("Margins"), "Learning moves each row to the right."),
        figure(
            [*hovers, zero, *class_keys(dataset), *legend_for_test_rows(groups)],
            axis("own score − best other", (-reach, reach)),
            y,
            room_for(y) + 6,
            shapes=[wrong | {"fillcolor": WRONG_SIDE, "line": {"color": CLEAR}}],
        ),
        "Each row at its margin, in the band of its class.",
        dots,
        caption=sample_note(groups, dataset.row_count)
        + "Each mark is a row. Rows left of the line are predicted wrongly.",
    )


def _margins(side: Side, path: Floats, group: Group) -> Floats:
    return margins(class_scores(side.run.model, path, group.X), group.labels)


def _reach(lead: Side, groups: list[Group]) -> float:
    """Far enough for most rows, at the start and the end. The rest are drawn at the edge."""
    ends = np.hstack([_margins(lead, lead.path[[0, -1]], group) for group in groups])
    return float(np.clip(np.ceil(np.quantile(np.abs(ends), 0.95, axis=1).max() * 1.2), 3, 50))


def _hover(side: Side, group: Group, heights: Floats) -> Spec:
    return hover_only(group, heights) | group.hover(side.run.model.preparation.terms, [])


def pull_panel(playback: Playback, side: Side) -> Panel:
    dataset = playback.dataset
    groups = draw_sample(dataset, MOST_PULLING, {"train": dataset.train})
    layers = []
    for group in groups:
        sums = own_class_sums(side.run.model, side.path, group.X, group.labels)
        x = bounded(log_odds_against(sums.p), -MOST_WRONG, MOST_WRONG)
        y = bounded(np.abs(sums.slope), 0, 1)
        layers.append(group._replace(size=9).dots(x, y))
    return Panel(
        panel_name("pull", playback, side),
        heading(playback, side, ""),
        figure(class_keys(dataset), *pull_axes("gradient for the row's own class")),
        f"Each row's share of the {side.name} gradient. {side.loss.explanation}",
        layers,
        caption=pull_caption(playback, side, groups),
        over=True,
    )

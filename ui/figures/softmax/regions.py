"""Where each class is predicted: a curve for each class, or regions on a plane."""

import numpy as np

from core import Model
from core.arrays import Floats
from core.softmax import softmax
from core.softmax_inspection import class_scores, confidence, log_odds_against_first

from ..axes import DEEPEST, GRID_COLUMNS, GRID_ROWS, FeatureAxis, feature_axis, jitter, node_rows
from ..boundary import heading, panel_name, plane_of_rows
from ..glossary import term
from ..panel import Panel, Spec, bounded, line, moving, tag
from ..playback import Playback, Side
from ..points import MOST_STILL, class_keys, draw_sample, legend_for_test_rows, sample_note
from ..style import NEUTRAL, axis, channels, class_colour, class_symbol, figure, shorten

CURVE_POINTS = 160
MARGINS = np.linspace(0, 6, 512)  # the shading is at its deepest beyond the last
# The root keeps a region in sight where its class is only a little ahead.
OPACITIES = (DEEPEST * np.sqrt(confidence(MARGINS))).round().astype(np.uint8)
LANE = 0.045  # the height of one class's rows under the curves


def regions_panel(
    playback: Playback, side: Side, pair: tuple[int, int], room: float = 0.06
) -> Panel:
    dataset, model = playback.dataset, side.run.model
    x, y = (feature_axis(dataset, model, column, room) for column in pair)
    nodes, bases = node_rows(model, [y, x]), (x.basis(GRID_COLUMNS), y.basis(GRID_ROWS))
    if len(nodes) > len(model.weights):  # then the weights are less to send than the scores
        layer = _regions(side.path, *bases, width=2) | {"terms": model.preparation.transform(nodes)}
    else:
        layer = _regions(class_scores(model, side.path, nodes), *bases, width=2)
    note = "Each mark is a row. A region's colour is the predicted class."
    return plane_of_rows(playback, side, x, y, note)._replace(
        layers=[layer], colour_key=_confidence_key()
    )


def curves_panel(playback: Playback, side: Side) -> Panel:
    dataset, model = playback.dataset, side.run.model
    x, groups = feature_axis(dataset, model, 0), draw_sample(dataset, MOST_STILL)
    traces = [
        g.trace(x.place(g.X), -LANE * (g.label + 1 + jitter(len(g.X), 0.2, 9)))
        | g.hover(model.preparation.terms, [0])
        for g in groups
    ]
    scores, basis = _node_scores(model, side.path, x), x.basis(CURVE_POINTS)
    heights = softmax(basis.T @ scores)
    curves = [
        line(np.linspace(*x.limits, CURVE_POINTS), bounded(heights[..., c], 0, 1), class_colour(c))
        for c in range(model.classes)
    ]
    y = axis("probability", (-LANE * (model.classes + 1), 1.05), tickvals=[0, 0.25, 0.5, 0.75, 1])
    return Panel(
        panel_name("boundary", playback, side),
        heading(playback, side, "A curve for each class", "The highest curve is the prediction."),
        figure(traces + legend_for_test_rows(groups), x.spec, y),
        f"The probability of each class against {dataset.columns[0].name}, over the rows.",
        [_bands(scores, basis), *curves, *_badges(playback, x, heights)],
        caption=sample_note(groups, dataset.row_count)
        + "The curves add up to 1 everywhere. Each mark under them is a row.",
        colour_key=_confidence_key(),
    )


def log_odds_panel(playback: Playback, side: Side) -> Panel:
    dataset, model = playback.dataset, side.run.model
    x = feature_axis(dataset, model, 0)
    scores, basis = _node_scores(model, side.path, x), x.basis(CURVE_POINTS)
    nodes, places = log_odds_against_first(scores), np.linspace(*x.limits, CURVE_POINTS)
    lines = [
        line(places, moving(nodes[..., c], basis), class_colour(c)) for c in range(model.classes)
    ]
    reach = float(np.clip(np.abs(nodes[-1]).max() * 1.1, 2, 50))
    y = axis(f"log-odds against {shorten(dataset.question.class_names[0], 16)}", (-reach, reach))
    return Panel(
        "log-odds",
        ["The same model in ", term("log-odds")],
        figure(class_keys(dataset), x.spec, y),
        f"The log-odds of each class against the first, along {dataset.columns[0].name}.",
        [_bands(scores, basis), *lines, *_badges(playback, x, basis.T @ nodes)],
        caption="Each line is a class's score minus the first class's score.",
    )


def _node_scores(model: Model, path: Floats, x: FeatureAxis) -> Floats:
    return class_scores(model, path, node_rows(model, [x]))


def _badges(playback: Playback, x: FeatureAxis, heights: Floats) -> list[Spec]:
    """Each curve carries its class's shape, above that class's middle row."""
    train, places = playback.dataset.train, np.linspace(*x.limits, CURVE_POINTS)
    badges = []
    for c in range(heights.shape[-1]):
        middle = np.abs(places - np.median(x.place(train.X[train.y == c]))).argmin()
        look = {"colour": class_colour(c), "symbol": class_symbol(c), "size": 13}
        badges.append(
            {"kind": "dots", "x": places[[middle]], "y": moving(heights[:, [middle], c]), **look}
        )
    return badges


def _bands(scores: Floats, across: Floats) -> Spec:
    """Paler than regions, so that a curve shows against its own colour."""
    return _regions(scores, across, np.ones((1, 2)), width=0.7) | {"opacities": OPACITIES // 2}


def _regions(scores: Floats, across: Floats, down: Floats, width: float) -> Spec:
    """The colour of the class with the highest score, deeper where that class leads by more.

    `scores` is (frames, nodes, K), or the weights if the layer is also given the nodes' `terms`.
    """
    return {
        "kind": "regions",
        "scores": [moving(scores[..., c]) for c in range(scores.shape[-1])],
        "across": across,
        "down": down.T[::-1],
        "columns": across.shape[1],
        "rows": down.shape[1],
        "width": width,
        "colours": [channels(class_colour(c)) for c in range(scores.shape[-1])],
        "opacities": OPACITIES,
        "reach": MARGINS[-1],
    }


def _confidence_key() -> list[Spec]:
    scale = f"background: linear-gradient(to right, transparent, {NEUTRAL}a0)"
    bar = tag("i", "\xa0", class_="lp-scale", style=scale)
    return [tag("span", "Shading: not sure", bar, "sure", class_="lp-colour-key")]

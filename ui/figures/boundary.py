"""Where the model draws its line: the S-curve, the plane, a slice, or every row by its score."""

import math

import numpy as np

from core import Model, sigmoid
from core.arrays import Floats
from core.inspection import line_height, weight_sizes
from core.losses import log_odds
from core.solvers import NORMAL_EQUATION
from data.phrases import listed

from .axes import (
    GRID_COLUMNS,
    GRID_ROWS,
    FeatureAxis,
    colour_key,
    feature_axis,
    jitter,
    node_scores,
    shading,
)
from .glossary import term
from .measures import MEASURE_WORDS
from .panel import Content, Panel, Spec, line, lookup_table, moving, readout, swatch, tag
from .playback import Playback, Side
from .points import (
    MOST_MOVING,
    MOST_STILL,
    Group,
    class_keys,
    draw_sample,
    fill_of,
    legend_for_test_rows,
    sample_note,
)
from .style import CLEAR, NEUTRAL, axis, curve, figure, padded, room_for, shorten

SIDES = "Each mark is a row. The prediction changes at the line."
SCORES = np.linspace(-12, 12, 241)
SIGMOID = lookup_table(SCORES, sigmoid(SCORES))
CURVE_POINTS = 200
MOST_ERRORS = 150  # more lines would merge into a block of colour


def heading(playback: Playback, side: Side, alone: Content, note: str = "") -> list[Content]:
    """In a race, both sides show the same measure, whatever each is trained on."""
    if len(playback.sides) == 1:
        return [alone, " ", tag("small", note)]
    words = f" model · training {MEASURE_WORDS[playback.measure]} "
    measured = tag("small", words, readout(side.measured("train"), 4))
    return [swatch(side.colour), term(side.name), measured]


def panel_name(kind: str, playback: Playback, side: Side) -> str:
    return kind if side is playback.sides[0] else f"{kind}-{side.loss.name}"


def boundary_panel(playback: Playback, side: Side, room: float = 0.06) -> Panel:
    count = len(playback.dataset.columns)
    if count > 2:
        return scores_panel(playback, side)
    return curve_panel(playback, side) if count == 1 else plane_panel(playback, side, (0, 1), room)


def plane_panel(playback: Playback, side: Side, pair: tuple[int, int], room: float = 0.06) -> Panel:
    dataset, model = playback.dataset, side.run.model
    x, y = (feature_axis(dataset, model, column, room) for column in pair)
    scores = node_scores(model, side.path, [y, x])
    shaded = shading(scores, x.basis(GRID_COLUMNS), y.basis(GRID_ROWS), _level(playback))
    panel = plane_of_rows(playback, side, x, y, SIDES)
    return panel._replace(layers=[shaded], colour_key=colour_key(dataset))


def plane_of_rows(
    playback: Playback, side: Side, x: FeatureAxis, y: FeatureAxis, note: str
) -> Panel:
    """All that stands still."""
    dataset, model, pair = playback.dataset, side.run.model, (x.column, y.column)
    groups = draw_sample(dataset, MOST_STILL)
    terms = model.preparation.terms
    traces = [g.trace(x.place(g.X), y.place(g.X)) | g.hover(terms, pair) for g in groups]
    held = _held(model, pair)
    return Panel(
        panel_name("boundary", playback, side),
        heading(
            playback, side, term("A slice of the model" if held else "Decision boundary"), note
        ),
        figure(
            traces + legend_for_test_rows(groups),
            x.spec,
            y.spec,
            room_for(y.spec) if y.is_category else 58,
        ),
        f"The rows by {' and '.join(dataset.columns[c].name for c in pair)}, with the boundary.",
        caption=sample_note(groups, dataset.row_count) + held,
    )


def curve_panel(playback: Playback, side: Side, straight: Model | None = None) -> Panel:
    """`straight` is a least-squares fit to draw beside the S-curve."""
    dataset, model = playback.dataset, side.run.model
    x = feature_axis(dataset, model, 0)
    groups = draw_sample(dataset, MOST_STILL)
    traces = [
        g.trace(x.place(g.X), g.positive + jitter(len(g.X), 0.025, 9))
        | g.hover(model.preparation.terms, [0])
        for g in groups
    ]
    places, basis = np.linspace(*x.limits, CURVE_POINTS), x.basis(CURVE_POINTS)
    scores = node_scores(model, side.path, [x])
    is_straight = model.settings.solver == NORMAL_EQUATION.name
    heights = moving(line_height(scores), basis) if is_straight else moving(scores, basis, SIGMOID)
    level, positive = _level(playback), shorten(dataset.question.class_names[1], 16)
    cut = float(line_height(np.array(level))) if is_straight else playback.threshold
    traces.append(_threshold_line(playback, x.limits, cut))
    if straight:
        fitted = line_height(node_scores(straight, straight.weights, [x])) @ basis
        traces.append(curve("straight line", places, fitted, NEUTRAL, "dash"))
    low, high = (-0.07, 1.07)
    if is_straight or straight:
        ends = line_height(scores[-1]) @ basis if is_straight else fitted
        low, high = padded(np.clip(np.append(ends, [0, 1, cut]), -2, 3), 0.04)
    title, caption = f"probability of {positive}", sample_note(groups, dataset.row_count)
    if is_straight:
        title = f"height of the line ({positive} is 1)"
        caption += (
            "The height is not a probability. The model's probability is sigmoid(4 × (height − "
            f"0.5)), so threshold {playback.threshold:g} is at height {cut:.3g}."
        )
    return Panel(
        panel_name("boundary", playback, side),
        heading(playback, side, term("The least-squares line" if is_straight else "The S-curve")),
        figure(traces + legend_for_test_rows(groups), x.spec, axis(title, (low, high))),
        f"The {title} against {dataset.columns[0].name}, over the rows.",
        [shading(scores, basis, None, level, width=1), line(places, heights)],
        caption=caption,
        colour_key=colour_key(dataset),
    )


def _threshold_line(playback: Playback, limits: tuple[float, float], height: float) -> Spec:
    name = f"threshold {playback.threshold:g}"
    return curve(name, limits, [height] * 2, NEUTRAL, "dot", hoverinfo="skip")


def log_odds_panel(playback: Playback, side: Side) -> Panel:
    dataset, model = playback.dataset, side.run.model
    x = feature_axis(dataset, model, 0)
    scores, basis = node_scores(model, side.path, [x]), x.basis(CURVE_POINTS)
    level, title = _level(playback), f"log-odds of {shorten(dataset.question.class_names[1], 16)}"
    reach = float(np.clip(np.abs(np.append(scores[-1], level)).max() * 1.1, 2, 50))
    return Panel(
        "log-odds",
        ["The same model in ", term("log-odds")],
        figure([_threshold_line(playback, x.limits, level)], x.spec, axis(title, (-reach, reach))),
        f"The log-odds against {dataset.columns[0].name}.",
        [
            shading(scores, basis, None, level, width=1),
            line(np.linspace(*x.limits, CURVE_POINTS), moving(scores, basis)),
        ],
    )


def scores_panel(playback: Playback, side: Side) -> Panel:
    """Exact for any number of features: each row at its score, at the height of its class."""
    dataset, lead = playback.dataset, playback.sides[0].run.model
    groups = draw_sample(dataset, MOST_MOVING)
    prepared = [lead.preparation.transform(group.X) for group in groups]
    reach = _reach_of_scores(lead, np.hstack(prepared))
    every = math.ceil(sum(len(group.X) for group in groups) / MOST_ERRORS)
    hovers, errors, dots = [], [], []
    for index, (group, terms) in enumerate(zip(groups, prepared, strict=True)):
        heights = group.positive + jitter(len(group.X), 0.045, 9)
        heights[::every] = group.positive  # so that the length of a line is exactly the error
        hover = group.hover(lead.preparation.terms, [], "score: %{text}")
        hovers.append(hover_only(group, heights) | hover)
        errors.append(_error_lines(group, side.path, terms[:, ::every]))
        dots.append(group.dots(moving(side.path, terms), heights) | {"trace": index})
    keys = class_keys(dataset) + legend_for_test_rows(groups)
    keys.append(curve(f"threshold {playback.threshold:g}", [None], [None], NEUTRAL))
    across, places = (np.linspace(-reach, reach, count) for count in (GRID_COLUMNS, CURVE_POINTS))
    positive = shorten(dataset.question.class_names[1], 24)
    x = axis(f"score from {len(dataset.columns)} features (log-odds)", (-reach, reach))
    y = axis(f"probability of {positive}", (-0.08, 1.08))
    errors_note = "A thin line from a row to the curve is its error" + (
        f" (drawn for 1 row in {every})." if every > 1 else "."
    )
    return Panel(
        panel_name("scores", playback, side),
        heading(
            playback,
            side,
            term("The S-curve"),
            "Each mark is a row. Learning moves the two classes apart.",
        ),
        figure(hovers + keys, x, y),
        "Each row at its score. Rows right of the upright line are predicted positive.",
        [
            shading(np.ones((1, 1)), across[None], None, _level(playback), width=1),
            *errors,
            line(places, sigmoid(places)),
            *dots,
        ],
        caption=sample_note(groups, dataset.row_count) + errors_note,
        colour_key=colour_key(dataset),
    )


def _reach_of_scores(model: Model, terms: Floats) -> float:
    """Far enough for most rows. The rest are drawn at the edge."""
    most = np.ceil(np.quantile(np.abs(model.weights @ terms), 0.9) * 1.2)
    return float(np.clip(most, 13 if model.settings.start == "wrong" else 5, 25))


def _error_lines(group: Group, path: Floats, terms: Floats) -> Spec:
    ends = {"x": moving(path, terms), "y": moving(path, terms, SIGMOID)}
    return {"kind": "stems", **ends, "base": float(group.positive), "colour": group.colour}


def hover_only(group: Group, heights: Floats) -> dict[str, object]:
    """One unseen line through the dots answers to hover, and costs far less than markers."""
    unseen = {"mode": "lines", "line": {"color": CLEAR, "width": 0}, "showlegend": False}
    return (
        group.trace(np.zeros(len(heights)), heights)
        | unseen
        | {"hoverlabel": {"bgcolor": group.colour}}
    )


def _held(model: Model, pair: tuple[int, int]) -> str:
    others = [
        shorten(f"{column.name} = {fill_of(model.preparation.terms, index)}", 44)
        for index, column in enumerate(model.columns)
        if index not in pair
    ]
    if not others:
        return ""
    return (
        "Other features are held at their training mean or most common level: "
        f"{listed(others[:3], len(others))}. "
        "A row's own prediction may differ."
    )


def _level(playback: Playback) -> float:
    return float(log_odds(playback.threshold))


def slice_pair(model: Model, chosen: tuple[str, ...]) -> tuple[int, int]:
    """The chosen features, then those with most weight. Never the same one twice."""
    names = [column.name for column in model.columns]
    by_weight = sorted(zip(-weight_sizes(model), model.preparation.sources, strict=True))
    order = [names.index(name) for name in chosen if name in names]
    order += [column for _, source in by_weight for column in source] + [0, 1]
    first, second, *_ = dict.fromkeys(order)
    return first, second

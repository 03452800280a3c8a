"""Inside a step: each row's pull, the weights as they move, and the sums in numbers."""

import numpy as np

from core import Model
from core.arrays import Floats, Indices
from core.inspection import is_plain_descent, row_sums, slope_sizes, trained_weights, weight_sums
from core.losses import LOSSES
from data.modelling.dataset import Part
from data.phrases import counted

from .boundary import heading, panel_name
from .equation import equation
from .panel import Content, Panel, lookup_table, moving, readout, row, swatch, table
from .playback import Playback, Side
from .points import draw_sample, origin_of, sample_note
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

WRONGNESS = np.linspace(-13, 13, 261)
TERMS_IN_SIGHT = 4  # lines of the equation's box
PULL_HOVER = "pull %{y:.3f} when wrong by %{x:.1f}<extra></extra>"
MOST_PULLING, MOST_BARS, SHOWN_ROWS, SHOWN_WEIGHTS = 400, 10, 6, 6


def pull_panel(playback: Playback, side: Side) -> Panel:
    dataset, preparation = playback.dataset, side.run.model.preparation
    pulls = slope_sizes(LOSSES[side.loss], WRONGNESS)
    groups = draw_sample(dataset, MOST_PULLING, {"train": dataset.train})
    layers = []
    for group in groups:
        toward_wrong = preparation.transform(group.X) * (-1 if group.positive else 1)
        heights = moving(side.path, toward_wrong, lookup_table(WRONGNESS, pulls))
        layers.append(group._replace(size=9).dots(moving(side.path, toward_wrong), heights))
    x = axis("how wrong a training row is, in log-odds →", (-13, 13))
    y = axis(
        f"pull: size of {LOSSES[side.loss].slope_formula}", (-0.04, 1.05)
    )  # one scale for both costs
    lessons = {
        "log_loss": "The more wrong a row is, the harder it pulls. ",
        "mse": "A row that is sure and wrong hardly pulls at all. ",
    }
    caption = lessons[side.loss] + sample_note(groups, len(dataset.train.y))
    if side.run.model.settings.balanced:
        caption += "Each pull is then multiplied by its class's weight."
    return Panel(
        panel_name("pull", playback, side),
        heading(playback, side, ""),
        figure([curve("", WRONGNESS, pulls, side.colour, hovertemplate=PULL_HOVER)], x, y),
        f"Each row's pull on the {side.name} gradient. {lessons[side.loss]}",
        layers,
        caption=caption,
        over=True,
    )


def _heaviest(side: Side, most: int) -> list[int]:
    """The intercept, and the weights that end up largest."""
    model = side.run.model
    size = np.where(model.preparation.penalised, np.abs((side.run.best or model).weights), np.inf)
    return sorted(np.argsort(-size, kind="stable")[:most].tolist())


def _bar_lengths(model: Model, weights: Floats) -> Floats:
    """Unscaled training never centres, so its intercept is shown as it is being trained."""
    return np.where(model.preparation.penalised, weights, trained_weights(model, weights))


def weights_panel(playback: Playback, side: Side) -> Panel:
    model, best, names = side.run.model, side.run.best, side.run.model.preparation.names
    shown = _heaviest(playback.sides[0], MOST_BARS)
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
        heading(playback, side, "Standardised weights, and the equation"),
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
    if model.settings.degree > 1 and model.settings.standardize and model.settings.intercept:
        return f"{caption} Bars are for centred features, so their signs can differ from it."
    if drawn == count:
        return f"{caption} A term's bar is its coefficient times its standard deviation."
    return caption


def step_panel(playback: Playback, side: Side) -> Panel:
    title: list[Content] = [swatch(side.colour), f"{side.name}: this step in numbers"]
    board = [_rows_table(playback, side), _update_table(playback, side)]
    return Panel(panel_name("step", playback, side), title, board=board, caption=_rule(side))


def _rows_table(playback: Playback, side: Side) -> Content:
    train = playback.dataset.train
    rows = np.sort(np.concatenate([_first_rows(train, positive) for positive in (False, True)]))
    z, p, error, slope = row_sums(side.run.model, side.path, train.X[rows], train.y[rows])
    columns = {"score z": z, "p": p, "p − y": error}
    columns |= {"×p(1−p)": slope} if side.loss == "mse" else {}
    body = [
        row(
            [f"y={train.y[r]:d}, {origin_of(train.lines[r])}"],
            (
                readout(v[:, i], 2 if v is slope else 3, significant=v is slope)
                for v in columns.values()
            ),
        )
        for i, r in enumerate(rows)
    ]
    return table("rows", [f"{len(rows)} of {len(train.y):,} train rows", *columns], body)


def _first_rows(part: Part, positive: bool) -> Indices:
    """Each from another line of the file, since a table of counts repeats its lines."""
    rows = np.flatnonzero(part.y == positive)
    return rows[np.sort(np.unique(part.lines[rows], return_index=True)[1])[: SHOWN_ROWS // 2]]


def _update_table(playback: Playback, side: Side) -> Content:
    preparation, scaled = side.run.model.preparation, side.run.model.settings.standardize
    weights, gradients, updates = weight_sums(side.run, side.frames)
    body = [
        row(
            [preparation.names[w]],
            (readout(v[:, w], 3, significant=True) for v in (weights, gradients, updates)),
        )
        for w in _heaviest(playback.sides[0], SHOWN_WEIGHTS)
    ]
    corner = "Standardised" if scaled else "In the file's units"
    if len(body) < weights.shape[1]:
        corner += f", {len(body)} of {weights.shape[1]}"
    return table("update", [corner, "weight", "gradient", "update"], body)


def _rule(side: Side) -> str:
    settings = side.run.model.settings
    mean = "class-weighted mean" if settings.balanced else "mean"
    feature = "standardised feature" if settings.standardize else "feature"
    gradient = (
        f"gradient = {mean} over the training rows of {LOSSES[side.loss].slope_formula} × {feature}"
    )
    if settings.l2:
        gradient += f", plus {settings.l2:g} × weight (not for the intercept)"
    if settings.solver == "firth":
        gradient += ", plus the slope of Firth's penalty"
    if is_plain_descent(side.run):
        return f"{gradient}; update = −{side.run.learning_rate:.3g} × gradient"
    return f"{gradient}; the update is the solver's move to the next step on the timeline"

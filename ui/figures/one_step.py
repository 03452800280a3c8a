"""One step of training, with its sums in numbers."""

import numpy as np

from core.arrays import Indices
from core.inspection import is_plain_descent, row_sums, weight_sums
from core.losses import MSE
from core.solvers import SOLVERS
from data.modelling.dataset import Part

from .boundary import panel_name
from .panel import Content, Panel, readout, row, swatch, table
from .playback import Playback, Side
from .points import origin_of
from .weights import heaviest

SHOWN_ROWS, SHOWN_WEIGHTS = 6, 6


def step_panel(playback: Playback, side: Side) -> Panel:
    title: list[Content] = [swatch(side.colour), f"{side.name}: this step in numbers"]
    board = [_rows_table(playback, side), _update_table(playback, side)]
    return Panel(panel_name("step", playback, side), title, board=board, caption=_rule(side))


def _rows_table(playback: Playback, side: Side) -> Content:
    train = playback.dataset.train
    rows = np.sort(np.concatenate([_first_rows(train, positive) for positive in (False, True)]))
    z, p, error, slope = row_sums(side.run.model, side.path, train.X[rows], train.y[rows])
    columns = {"score z": z, "p": p, "p − y": error}
    columns |= {"×p(1−p)": slope} if side.loss is MSE else {}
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
        for w in heaviest(playback.sides[0], SHOWN_WEIGHTS)
    ]
    corner = "Standardised" if scaled else "In the file's units"
    if len(body) < weights.shape[1]:
        corner += f", {len(body)} of {weights.shape[1]}"
    return table("update", [corner, "weight", "gradient", "update"], body)


def _rule(side: Side) -> str:
    settings = side.run.model.settings
    mean = "class-weighted mean" if settings.balanced else "mean"
    feature = "standardised feature" if settings.standardize else "feature"
    gradient = f"gradient = {mean} over the training rows of {side.loss.slope_formula} × {feature}"
    if settings.l2:
        gradient += f", plus {settings.l2:g} × weight (not for the intercept)"
    if penalty := SOLVERS[settings.solver].own_penalty:
        gradient += f", plus the slope of {penalty}"
    if is_plain_descent(side.run):
        return f"{gradient}; update = −{side.run.learning_rate:.3g} × gradient"
    return f"{gradient}; the update is the solver's move to the next step on the timeline"

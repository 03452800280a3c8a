"""One step of training, with its sums in numbers."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Indices
from core.inspection import RowSums, is_plain_descent, row_sums, weight_sums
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
    return step_board(playback, side, [_rows_table(playback, side), _update_table(playback, side)])


def step_board(playback: Playback, side: Side, tables: list[Content]) -> Panel:
    title: list[Content] = [swatch(side.colour), f"{side.name}: this step in numbers"]
    return Panel(panel_name("step", playback, side), title, board=tables, caption=_rule(side))


def _rows_table(playback: Playback, side: Side) -> Content:
    train = playback.dataset.train
    rows = np.sort(np.concatenate([first_rows(train, y, SHOWN_ROWS // 2) for y in (0, 1)]))
    sums = row_sums(side.run.model, side.path, train.X[rows], train.y[rows])
    return rows_table(side, train, rows, ("y=0", "y=1"), sums, "×p(1−p)")


def first_rows(part: Part, label: int, most: int) -> Indices:
    """Each from another line of the file, since a table of counts repeats its lines."""
    rows = np.flatnonzero(part.y == label)
    return rows[np.sort(np.unique(part.lines[rows], return_index=True)[1])[:most]]


def rows_table(
    side: Side, train: Part, rows: Indices, names: Sequence[str], sums: RowSums, slope_name: str
) -> Content:
    z, p, error, slope = sums
    columns = {"score z": z, "p": p, "p − y": error}
    columns |= {slope_name: slope} if side.loss.name == MSE.name else {}
    body = [
        row(
            [f"{names[int(train.y[r])]}, {origin_of(train.lines[r])}"],
            (
                readout(v[:, i], 2 if v is slope else 3, significant=v is slope)
                for v in columns.values()
            ),
        )
        for i, r in enumerate(rows)
    ]
    return table("rows", [f"{len(rows)} of {len(train.y):,} train rows", *columns], body)


def _update_table(playback: Playback, side: Side) -> Content:
    names, sums = side.run.model.preparation.names, weight_sums(side.run, side.frames)
    shown = heaviest(playback.sides[0], SHOWN_WEIGHTS)
    return update_table(side, [(names[w], [values[:, w] for values in sums]) for w in shown])


def update_table(side: Side, shown: list[tuple[str, list[Floats]]]) -> Content:
    """Each weight's name comes with its value, gradient and update at every frame."""
    model = side.run.model
    body = [row([name], (readout(v, 3, significant=True) for v in sums)) for name, sums in shown]
    corner = "Standardised" if model.settings.standardize else "In the file's units"
    if len(body) < model.weights.size:
        corner += f", {len(body)} of {model.weights.size}"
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

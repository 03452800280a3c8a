"""One step of training, with its sums in numbers."""

import numpy as np

from core.inspection import weight_sums
from core.softmax_inspection import own_class_sums

from ..one_step import SHOWN_ROWS, first_rows, rows_table, step_board, update_table
from ..panel import Content, Panel
from ..playback import Playback, Side
from ..style import short_names
from ..weights import heaviest

SHOWN_CLASSES, SHOWN_TERMS = 3, 2


def step_panel(playback: Playback, side: Side) -> Panel:
    names = short_names(playback.dataset.question.class_names, 12)
    tables = [_rows_table(playback, side, names), _update_table(playback, side, names)]
    panel = step_board(playback, side, tables)
    about = "Each row's numbers are for its own class, where y is 1. For each class's weights, "
    return panel._replace(caption=about + panel.caption)


def _rows_table(playback: Playback, side: Side, names: list[str]) -> Content:
    train = playback.dataset.train
    each = max(SHOWN_ROWS // len(names), 1)
    rows = np.concatenate([first_rows(train, c, each) for c in range(len(names))])[:SHOWN_ROWS]
    labels = train.y[rows].astype(np.intp)
    sums = own_class_sums(side.run.model, side.path, train.X[rows], labels)
    return rows_table(side, train, rows, names, sums, "slope")


def _update_table(playback: Playback, side: Side, names: list[str]) -> Content:
    terms, sums = side.run.model.preparation.names, weight_sums(side.run, side.frames)
    shown = [
        (f"{name}: {terms[w]}", [values[:, w, c] for values in sums])
        for c, name in enumerate(names[:SHOWN_CLASSES])
        for w in heaviest(playback.sides[0], SHOWN_TERMS)
    ]
    return update_table(side, shown)

"""The classes that a new file says its rows have, to compare a softmax model's predictions with."""

import numpy as np

from core import Column
from core.arrays import Flags, Indices
from core.prepare.encoding import UNSEEN
from data.phrases import named, quoted
from data.reading.values import Written

from .new_values import Doubt, read_levels
from .predictor import Predictor

NO_CLASS = -1


def read_actual(
    predictor: Predictor, column: Written, is_unreadable: Flags
) -> tuple[Indices | None, list[Doubt]]:
    """Each row's class: NO_CLASS without a label, and one past the last for an unknown label.

    A column that has no label at all gives None.
    """
    names = predictor.class_names
    places = read_levels(predictor, column, Column(predictor.target, names))
    places[is_unreadable] = np.nan
    if np.isnan(places).all():
        return None, []
    is_unknown = places == UNSEEN
    places[is_unknown] = len(names)
    labels = named(column.cells[is_unknown].str.strip().unique().tolist())
    problem = f"{quoted(predictor.target)} is not one of the model's classes"
    doubt = Doubt(is_unknown, problem, f"so the prediction counts as wrong for {labels}")
    return np.nan_to_num(places, nan=NO_CLASS).astype(np.intp), [doubt]

"""Where training begins."""

import numpy as np

from .arrays import Flags, Floats
from .errors import InputError
from .newton import least_squares
from .objective import Objective
from .preparation import Preparation
from .settings import Settings

CONFIDENT = 10.0  # in log-odds: 99.995% sure


def starting_weights(
    objective: Objective, preparation: Preparation, y: Flags, settings: Settings
) -> Floats:
    """The first weights, on the standardised terms."""
    width = objective.width
    if settings.start == "zeros":
        return np.zeros(width)
    if settings.start == "wrong":
        return _confidently_wrong(objective, preparation, y)
    if settings.start == "random":
        weights = np.random.RandomState(settings.seed).rand(width)
        weights[objective.gram.diagonal() == 0] = (
            0  # nothing would ever correct a constant's weight
        )
    else:
        weights = np.array(settings.start)
        if len(weights) != width:
            raise InputError(f"This model has {width} weights, but start holds {len(weights)}.")
    return weights if settings.standardize else preparation.from_units @ weights


def _confidently_wrong(objective: Objective, preparation: Preparation, y: Flags) -> Floats:
    """Sure that every row belongs to the rarer class, and with every slope backwards."""
    weights = -least_squares(objective) * preparation.penalised
    spread = np.sqrt(weights @ objective.gram @ weights)
    if spread > 1e-12:
        weights *= (1 if preparation.intercept else CONFIDENT) / spread
    if preparation.intercept:
        weights[0] = CONFIDENT if y.mean() <= 0.5 else -CONFIDENT
    return weights

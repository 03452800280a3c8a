"""Where training begins."""

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..exact.landscape import Landscape
from ..exact.least_squares import least_squares
from ..settings import Settings
from .preparation import Preparation

CONFIDENT = 10.0  # in log-odds: 99.995% sure


def starting_weights(landscape: Landscape, preparation: Preparation, settings: Settings) -> Floats:
    """The first weights, on the standardised terms."""
    width = landscape.width
    if settings.start == "zeros":
        return np.zeros(width)
    if settings.start == "wrong":
        return _confidently_wrong(landscape, preparation)
    if settings.start == "random":
        weights = np.random.RandomState(settings.seed).rand(width)
        # Nothing would ever correct the weight of a constant.
        weights[landscape.gram.diagonal() == 0] = 0
    else:
        weights = np.array(settings.start)
        if len(weights) != width:
            raise InputError(f"This model has {width} weights, but start holds {len(weights)}.")
    return preparation.units(settings.standardize).standardised(weights)


def _confidently_wrong(landscape: Landscape, preparation: Preparation) -> Floats:
    """Sure that every row belongs to the rarer class, and with every slope backwards."""
    weights = -least_squares(landscape) * preparation.penalised
    spread = np.sqrt(weights @ landscape.gram @ weights)
    if spread > 1e-12:
        weights *= (1 if preparation.intercept else CONFIDENT) / spread
    if preparation.intercept:
        weights[0] = CONFIDENT if landscape.objective.y.mean() <= 0.5 else -CONFIDENT
    return weights

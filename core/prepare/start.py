"""Where training begins."""

import math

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
    if settings.start == "zeros":
        return np.zeros(landscape.shape)
    if settings.start == "wrong":
        return _confidently_wrong(landscape, preparation)
    count = math.prod(landscape.shape)
    if settings.start == "random":
        listed = np.random.RandomState(settings.seed).rand(count)
    else:
        listed = np.array(settings.start)
        if len(listed) != count:
            raise InputError(f"This model has {count} weights, but start holds {len(listed)}.")
    weights = listed.reshape(landscape.shape, order="F")  # one class after another
    if settings.start == "random":
        # Nothing would ever correct the weight of a constant.
        weights[landscape.gram.diagonal() == 0] = 0
    return preparation.units(settings.standardize).standardised(weights)


def _confidently_wrong(landscape: Landscape, preparation: Preparation) -> Floats:
    """Sure that every row belongs to the rarest class, and with every slope backwards."""
    weights = -least_squares(landscape)
    weights[~preparation.penalised] = 0
    spread = math.sqrt(max(float(np.vdot(weights, landscape.gram @ weights)), 0))
    if spread > 1e-12:
        weights *= (1 if preparation.intercept else CONFIDENT) / spread
    if preparation.intercept:
        shares = landscape.objective.y.mean(axis=0)
        if preparation.classes == 2:
            weights[0] = CONFIDENT if shares <= 0.5 else -CONFIDENT
        else:
            weights[0, shares.argmin()] = CONFIDENT
    return weights

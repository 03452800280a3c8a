"""A learning rate at which the cost will not run away."""

import math
from collections.abc import Sequence

import numpy as np

from .arrays import Floats, Labels, as_training_rows
from .exact.landscape import Landscape
from .prepare.encoding import Column
from .prepare.preparation import Preparation, prepare
from .settings import Settings
from .solvers import SOLVERS


def safe_rate_for(X: Floats, y: Labels, settings: Settings, columns: Sequence[Column]) -> float:
    """The rate that `train` takes when none is set, worked out without training."""
    preparation, objective = prepare(*as_training_rows(X, y), settings, columns)
    return safe_rate(Landscape(objective), preparation, settings)


def safe_rate(landscape: Landscape, preparation: Preparation, settings: Settings) -> float:
    """The more sharply the cost can bend on these rows, the shorter a step must be."""
    units = np.eye(landscape.width) if settings.standardize else preparation.from_units
    # L = the top eigenvalue of X'X / n
    spread = max(float(np.linalg.eigvalsh(units.T @ landscape.gram @ units)[-1]), 1e-12)
    # rate = 1 / (L / 4 + l2) for log-loss
    plain = 1 / (landscape.objective.loss.sharpest_bend * spread + settings.l2)
    reach = math.sqrt((spread + 4 * settings.l2) * len(units))
    # One step goes about as far in many small updates as it would in a single one.
    updates = math.ceil(landscape.count / (settings.batch_size or landscape.count))
    return SOLVERS[settings.solver].safe_rate(plain, reach) / updates

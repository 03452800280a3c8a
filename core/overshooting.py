"""The signs that a run's steps are too long."""

import numpy as np

from .arrays import Floats
from .settings import Settings
from .softmax import centred
from .solvers import SOLVERS


def ripples(settings: Settings) -> bool:
    """Momentum, Adam and batches ripple on their way down; plain descent never should."""
    return SOLVERS[settings.solver].ripples or settings.batch_size is not None


def rises(costs: Floats) -> bool:
    """Whether any step raises the cost by more than rounding could."""
    return bool((np.diff(costs) > 1e-9 * costs[1:] + 1e-12).any())


def bounces(costs: Floats, settings: Settings) -> bool:
    """Whether the trained cost ends above its start, or still jumps up late in the run."""
    if not ripples(settings):
        return rises(costs[[0, -1]]) or rises(costs[(len(costs) - 1) // 2 :])
    slack = 0.05 * max(costs[-1], costs[0] / 4)
    ending = costs[max(len(costs) // 2, len(costs) - 50, 20) :]
    jumps = np.count_nonzero(np.diff(ending) > slack)
    return bool(costs[-1] > costs[0] + slack or jumps >= max(2, len(ending) / 5))


def leaps_past(path: Floats, best: Floats) -> bool:
    """Whether a step went past the best weights, and ended further from them than it began."""
    gaps = np.array([centred(w - best).ravel() for w in path])
    distances = np.linalg.norm(gaps, axis=1)
    lengths = np.linalg.norm(np.diff(gaps, axis=0), axis=1)
    return bool(((lengths > distances[:-1]) & (distances[1:] > distances[:-1])).any())

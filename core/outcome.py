"""How a run ended."""

from enum import StrEnum

import numpy as np

from .arrays import Floats
from .settings import Settings

CLOSE_ENOUGH = 0.01  # a run has converged once no row's log-odds is further than this from its best
SURE = 40.0  # log-odds beyond this give the same probability, to every digit


class Outcome(StrEnum):
    """In order of precedence."""

    DIVERGED = "diverged"
    SEPARATED = "separated"
    CONVERGED = "converged"
    STEP_LIMIT = "step_limit"


def score_distance(first: Floats, second: Floats) -> float:
    """The most that any row's score differs, leaving aside scores that are both beyond doubt."""
    return float(np.abs(first.clip(-SURE, SURE) - second.clip(-SURE, SURE)).max())


def overshot(costs: Floats, settings: Settings) -> bool:
    """Whether the trained cost ends above its start, or keeps bouncing."""
    # Momentum, Adam and small batches ripple on their way down; plain descent never should.
    ripples = settings.solver in ("momentum", "adam") or settings.batch_size is not None
    slack = 0.05 * max(costs[-1], costs[0] / 4) if ripples else 1e-6 * abs(costs[-1]) + 1e-12
    ending = costs[max(len(costs) // 2, len(costs) - 50, 20 if ripples else 0) :]
    rises = np.count_nonzero(np.diff(ending) > slack)
    return bool(costs[-1] > costs[0] + slack or rises >= max(2, len(ending) / 5))

"""How a run ended."""

from enum import StrEnum

import numpy as np

from .arrays import Floats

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

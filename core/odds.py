"""Three ways to state one chance."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats
from .losses import log_odds, sigmoid


class Chance(NamedTuple):
    probability: Floats
    odds: Floats
    log_odds: Floats


@np.errstate(divide="ignore")  # with no losses, the odds are infinite
def chance_of_winning(wins: Floats, losses: Floats) -> Chance:
    """At least one game must have been played."""
    probability = wins / (wins + losses)
    return Chance(probability, np.divide(wins, losses), log_odds(probability))


def chance_at(z: Floats) -> Chance:
    # A score is a log-odds, so odds = exp(z)
    return Chance(sigmoid(z), np.exp(z), z)


def times_larger(values: Floats) -> Floats:
    """Each value divided by the one before it."""
    return values[1:] / values[:-1]


def unit_in_terms(size: float, between: tuple[float, float] | None, is_logged: bool) -> float:
    """How far a term moves when its feature changes by `size`, or between two values."""
    if not is_logged:
        return size
    # log(x * size) - log(x) = log(size)
    return float(np.log(between[1] / between[0] if between else size))

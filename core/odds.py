"""Three ways to state one chance."""

import math
from typing import NamedTuple

from .losses import log_odds


class Chance(NamedTuple):
    probability: float
    odds: float
    log_odds: float


def chance_of_winning(wins: int, losses: int) -> Chance:
    """At least one game must have been played."""
    probability = wins / (wins + losses)
    odds = wins / losses if losses else math.inf
    return Chance(probability, odds, float(log_odds(probability)))

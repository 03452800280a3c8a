"""Short guided scenes. A lesson's key is its name in a link, so it never changes."""

from . import judging, learning, model

LESSONS = {
    "odds": model.ODDS,
    "line": model.LINE,
    "cost": model.COST,
    "rate": learning.RATE,
    "scaling": learning.SCALING,
    "intercept": learning.INTERCEPT,
    "race": learning.RACE,
    "threshold": judging.THRESHOLD,
    "overfitting": judging.OVERFITTING,
}

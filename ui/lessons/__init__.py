"""Short guided scenes. A lesson's key is its name in a link, so it never changes."""

from ui.lessons import judging, learning

from . import basics

LESSONS = {
    "odds": basics.ODDS,
    "line": basics.LINE,
    "cost": basics.COST,
    "rate": learning.RATE,
    "scaling": learning.SCALING,
    "intercept": learning.INTERCEPT,
    "race": learning.RACE,
    "threshold": judging.THRESHOLD,
    "overfitting": judging.OVERFITTING,
}

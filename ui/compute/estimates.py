"""How long work will take, so that too much of it is refused before it begins."""

import math

from core import InputError, Settings
from core.losses import LOG_LOSS
from core.solvers import SOLVERS
from data.limits import limits


def newton_seconds(rows: int, weights: int) -> float:
    """Rough, for one core of a recent server."""
    return 0.001 + rows * weights * (2e-8 + weights * 6e-10) + weights**3 * 3e-9


def training_seconds(rows: int, weights: int, settings: Settings, scores: int = 1) -> float:
    """With several classes, a row has several scores, and `weights` counts those of them all."""
    seconds = newton_seconds(rows, weights)
    if scores > 1 and settings.loss == LOG_LOSS.name and not settings.l1:
        seconds /= 5  # as measured: such a fit seldom needs the whole matrix of curvatures
    if SOLVERS[settings.solver].update_rule:
        batches = math.ceil(rows / settings.batch_size) if settings.batch_size else 0
        passes = 3 if batches else 1 if settings.loss == LOG_LOSS.name else 1.5
        seconds += settings.steps * (
            (1 + batches) * 2.5e-5 + passes * rows * (scores * 5e-9 + weights * 6e-10)
        )
    return seconds * SOLVERS[settings.solver].slowness


def refuse_long_work(label: str, seconds: float) -> None:
    if seconds > limits().seconds:
        raise InputError(
            f"{label} would take about {seconds:,.0f} seconds, and the limit here is "
            f"{limits().seconds}. Use fewer steps or features, a larger batch or a lower degree."
        )

"""How long work will take, so that too much of it is refused before it begins.

The figures are for one core of a recent server. `tests.benchmarks.jobs` compares them with the
times taken.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from core import InputError, Settings
from core.exact.wide import MANY_WEIGHTS
from core.losses import LOG_LOSS
from core.solvers import NEWTON, SOLVERS
from data.limits import limits
from data.reading.packing import is_workbook, unpacked_size

FEWER_FEATURES = "Use fewer features, or a file with fewer rows."


def reading_seconds(raw: bytes) -> float:
    size = unpacked_size(raw)
    if is_workbook(raw):
        return size * 3e-7
    # Each column has a price of its own. The first line is a fair guide to how many there are.
    first_line = raw[:100_000].partition(b"\n")[0]
    columns = min(max(map(first_line.count, b",;\t|")), limits().columns)
    return 0.1 + columns * 1.3e-3 + size * 1.2e-8


def pass_seconds(rows: int, weights: int, scores: int = 1) -> float:
    """For one cost and its gradient. `weights` counts those of all a row's scores."""
    return 2.5e-5 + rows * (scores * 5e-9 + weights * (1.5e-10 + 3e-10 / scores))


def newton_seconds(rows: int, weights: int) -> float:
    """For a fit with the whole matrix of curvatures."""
    return 0.001 + rows * weights * (1.5e-8 + weights * 1.5e-10) + weights**3 * 2e-10


def optimum_seconds(rows: int, weights: int, settings: Settings, scores: int = 1) -> float:
    """Each case is one of the methods in `core.exact`."""
    solver = SOLVERS[settings.solver]
    if solver.own_cost:
        return newton_seconds(rows, weights) * solver.slowness
    is_log_loss, is_penalised = settings.loss == LOG_LOSS.name, settings.l1 or settings.l2
    is_quasi_newton = scores > 1 and is_log_loss and not settings.l1
    moves = 50 * pass_seconds(rows, weights, scores)
    if is_penalised and (weights // scores if is_quasi_newton else weights) >= MANY_WEIGHTS:
        return moves
    if is_quasi_newton:
        return moves + scores * newton_seconds(rows, weights // scores) / 2
    if is_log_loss:
        return newton_seconds(rows, weights)
    may_never_settle = not is_penalised and rows < 10 * weights
    return newton_seconds(rows, weights) * (20 if may_never_settle else 4)


def training_seconds(rows: int, weights: int, settings: Settings, scores: int = 1) -> float:
    """With all its steps. A run that reaches the optimum ends sooner."""
    seconds = optimum_seconds(rows, weights, settings, scores)
    if SOLVERS[settings.solver].update_rule:
        batches = math.ceil(rows / settings.batch_size) if settings.batch_size else 0
        passes = 3 if batches else 1 if settings.loss == LOG_LOSS.name else 1.5
        step = batches * 2.5e-5 + passes * pass_seconds(rows, weights, scores)
        seconds += settings.steps * step
    return seconds


def is_too_long(seconds: float) -> bool:
    return seconds > limits().seconds


def refuse_long_work(label: str, seconds: float, advice: str = FEWER_FEATURES) -> None:
    if is_too_long(seconds):
        raise InputError(
            f"{label} would take about {seconds:,.0f} seconds, and the limit here is "
            f"{limits().seconds}. {advice}"
        )


# What a visitor can change, taken as far as it goes
_CHEAPER: dict[str, Callable[[Settings], Settings]] = {
    "fewer steps": lambda settings: replace(settings, steps=1),
    "a larger batch": lambda settings: replace(settings, batch_size=None),
    "a lower degree": lambda settings: replace(settings, degree=1),
    "log-loss": lambda settings: replace(settings, loss=LOG_LOSS.name),
    "an L2 penalty": lambda settings: (
        settings if "l2" in SOLVERS[settings.solver].rules_out else replace(settings, l2=0.1)
    ),
    "Newton as the solver": lambda settings: replace(settings, solver=NEWTON.name, batch_size=None),
}


def refuse_long_training(
    label: str, runs: Sequence[Settings], seconds: Callable[[Settings], float]
) -> None:
    """The advice names only changes that can bring these runs within the limit."""
    if not is_too_long(total := sum(map(seconds, runs))):
        return
    enough = [
        words
        for words, cheaper in _CHEAPER.items()
        if not is_too_long(sum(seconds(cheaper(each)) for each in runs))
    ]
    refuse_long_work(label, total, f"Use {', or '.join(enough[:3])}." if enough else FEWER_FEATURES)

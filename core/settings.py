"""Everything that decides how a model is trained, with its defaults and valid values."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from .errors import InputError
from .losses import LOSSES
from .solvers import SOLVERS

STARTS = ("zeros", "random", "wrong")

CHOICES = {"loss": tuple(LOSSES), "solver": tuple(SOLVERS), "start": STARTS}
RANGES: dict[str, tuple[float, float]] = {
    "learning_rate": (1e-300, 1e300),
    "steps": (0, 1_000_000),
    "tolerance": (0.0, 1.0),
    "batch_size": (1, 1_000_000_000),
    "l2": (0.0, 1e12),
    "l1": (0.0, 1e12),
    "degree": (1, 6),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Settings:
    loss: str = "log_loss"
    solver: str = "descent"
    learning_rate: float | None = None  # None: a safe rate worked out from the data
    steps: int = 500
    tolerance: float = 1e-4  # stop once the scores have less than this to move; 0 never stops
    batch_size: int | None = None  # None: every row in each update
    l2: float = 0.0
    l1: float = 0.0
    degree: int = 1
    standardize: bool = True
    intercept: bool = True
    balanced: bool = False  # each class has an equal share of the cost, however rare it is
    start: str | tuple[float, ...] = "zeros"  # in the units being trained, class after class
    seed: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.start, str):
            object.__setattr__(self, "start", _as_weights(self.start))
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if value not in choices and not (name == "start" and isinstance(value, tuple)):
                raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
        for name in RANGES:
            _check_number(name, getattr(self, name))
        for name, reason in SOLVERS[self.solver].rules_out.items():
            if getattr(self, name) != getattr(Settings, name):
                raise InputError(reason)


def _check_number(name: str, value: object) -> None:
    if value is None and getattr(Settings, name) is None:
        return
    low, high = RANGES[name]
    whole = isinstance(low, int)
    if not isinstance(value, Integral if whole else Real) or not low <= float(value) <= high:
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{name} must be {kind} from {low:,} to {high:,}, not {value!r}.")


def _as_weights(start: tuple[float, ...]) -> tuple[float, ...]:
    try:
        weights = tuple(float(weight) for weight in start)
    except (TypeError, ValueError) as error:
        raise InputError("start must be a name or a tuple of numbers.") from error
    if not all(math.isfinite(weight) for weight in weights):
        raise InputError("The starting weights must be finite.")
    return weights

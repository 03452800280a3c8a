"""Feeds gradients to an update rule: the safe rate, the batches, and the units being trained."""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np

from .arrays import Floats, Progress
from .descent import UPDATE_RULES
from .objective import Objective, Point
from .preparation import Preparation
from .settings import Settings


def safe_rate(objective: Objective, preparation: Preparation, settings: Settings) -> float:
    """A rate at which the cost will not run away, from how sharply it can bend on these rows."""
    units = preparation.from_units if not settings.standardize else np.eye(objective.width)
    # L = the top eigenvalue of X'X / n
    spread = max(float(np.linalg.eigvalsh(units.T @ objective.gram @ units)[-1]), 1e-12)
    # rate = 1 / (L / 4 + l2) for log-loss
    rate = 1 / (objective.loss.sharpest_bend * spread + settings.l2)
    if settings.solver == "momentum":
        rate /= 5  # momentum ends up taking each step ten times over
    if settings.solver == "adam":
        # Adam's first update moves every weight by the whole rate, whatever the gradient.
        rate = 0.3 / math.sqrt((spread + 4 * settings.l2) * len(units))
    # One step then goes about as far in many small updates as it would in a single one.
    return rate / _batches_per_step(objective, settings)


def stepping_path(
    objective: Objective,
    preparation: Preparation,
    settings: Settings,
    start: Floats,
    rate: float,
    progress: Progress | None = None,
) -> Iterator[Point]:
    """The start, then the point after each pass over the rows."""
    point = objective.at(start)
    batches = _batches(objective, settings)
    updates_per_step = _batches_per_step(objective, settings)
    # The objective always works on standardised terms, which keeps its sums exact. Training
    # unscaled is a change of variables: weights go in, and gradients come out, through `units`.
    units = None if settings.standardize else preparation.from_units

    def standardised(w: Floats) -> Floats:
        return w if units is None else units.dot(w)

    def gradient(w: Floats) -> Floats:
        here = point if updates_per_step == 1 else next(batches).at(standardised(w))
        return here.gradient if units is None else here.gradient.dot(units)

    l1 = np.where(preparation.penalised, settings.l1, 0.0) if settings.l1 else None
    trained = preparation.as_trained(start, settings.standardize)
    updates = UPDATE_RULES[settings.solver](trained, gradient, rate, l1)
    for step in count():
        yield point
        for update in range(updates_per_step):
            trained = next(updates)
            if progress and update % 32 == 31:  # one pass in tiny batches can take seconds
                progress((step + update / updates_per_step) / settings.steps)
        point = objective.at(standardised(trained))


def _batches_per_step(objective: Objective, settings: Settings) -> int:
    return math.ceil(objective.count / (settings.batch_size or objective.count))


def _batches(objective: Objective, settings: Settings) -> Iterator[Objective]:
    """Every row once, in a fresh order, over and over."""
    random = np.random.default_rng(settings.seed)
    rows = objective.count
    size = settings.batch_size or rows
    while True:
        order = random.permutation(rows)
        for first in range(0, rows, size):
            yield objective.on_rows(order[first : first + size])

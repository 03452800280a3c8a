"""Training from start to end: prepare the rows, choose a start, and take step after step."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Progress, as_training_rows
from .descent import UpdateRule
from .exact.goal import Goal
from .history import History
from .objective import Objective, Point
from .prepare.encoding import Column
from .prepare.preparation import Preparation, prepare
from .prepare.start import starting_weights
from .rates import safe_rate
from .run import Run, summarise
from .settings import Settings
from .solvers import SOLVERS


@np.errstate(over="ignore", invalid="ignore")  # weights that run away are caught by their cost
def train(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings | None = None,
    columns: Sequence[Column] | None = None,
    progress: Progress | None = None,
) -> Run:
    """Train on every row given. `columns` names the columns and says which are categories."""
    settings = settings or Settings()
    X, y = as_training_rows(X, y)
    preparation, objective = prepare(X, y, settings, columns)
    goal = Goal(objective, settings, progress)  # knows the optimum, to tell us when we are there
    start = starting_weights(goal.landscape, preparation, settings)

    solver, safe = SOLVERS[settings.solver], None
    if solver.update_rule:
        safe = safe_rate(goal.landscape, preparation, settings)
        rate = settings.learning_rate or safe
        points = descend(
            solver.update_rule, objective, start, rate, preparation, settings, progress
        )
    else:
        points = goal.solve_from(start)

    history = History(settings)
    for step, point in enumerate(points):
        history.add(point)
        if progress:
            progress(step / max(settings.steps, 1))
        if step == settings.steps or history.ran_away:
            break
        if history.keeps(step) and goal.is_reached(point):
            break
    return summarise(history, goal, preparation, X, safe)


def descend(
    update_rule: UpdateRule,
    objective: Objective,
    start: Floats,
    rate: float,
    preparation: Preparation,
    settings: Settings,
    progress: Progress | None,
) -> Iterator[Point]:
    """The start, and then the point after each step. A step is one pass over the rows."""
    # The objective is always on standardised terms, which keeps its sums exact. `units` converts
    # to and from the weights being trained, and changes nothing when those are standardised too.
    units = preparation.units(settings.standardize)
    rows = len(objective.y)
    updates_per_step = math.ceil(rows / (settings.batch_size or rows))
    batches = shuffled_batches(objective, settings.batch_size or rows, settings.seed)
    point = objective.at(start)

    def gradient(w: Floats) -> Floats:
        if updates_per_step == 1:
            return units.gradient(point.gradient)  # it was worked out together with the cost
        return units.gradient(next(batches).at(units.standardised(w)).gradient)

    l1 = (
        preparation.per_weight(np.where(preparation.penalised, settings.l1, 0.0))
        if settings.l1
        else None
    )
    updates = update_rule(units.weights(start), gradient, rate, l1)
    for step in count():
        yield point
        for update in range(updates_per_step):
            w = next(updates)
            if progress and update % 32 == 31:  # one pass in tiny batches can take seconds
                progress((step + update / updates_per_step) / settings.steps)
        point = objective.at(units.standardised(w))


def shuffled_batches(objective: Objective, size: int, seed: int) -> Iterator[Objective]:
    """Every row once, in a fresh order, over and over."""
    random = np.random.default_rng(seed)
    while True:
        order = random.permutation(len(objective.y))
        for first in range(0, len(order), size):
            yield objective.on_rows(order[first : first + size])

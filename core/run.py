"""A finished run: its path, its optimum, and how it ended."""

from dataclasses import dataclass, replace

import numpy as np

from .arrays import Floats, Indices
from .exact.goal import Goal
from .exact.newton import Optimum
from .history import EVERY_STEP, History
from .model import Model
from .outcome import CLOSE_ENOUGH, Outcome
from .overshooting import bounces, leaps_past, ripples, rises
from .prepare.outliers import squeezed_column
from .prepare.preparation import Preparation
from .solvers import NORMAL_EQUATION

RECOVERED = 1e-3  # this near to the best cost, a large early ripple no longer matters


@dataclass(frozen=True, eq=False)
class Run:
    model: Model  # after the last step
    outcome: Outcome
    costs: Floats  # what was minimised, penalty included: at the start and after each step
    log_losses: Floats  # the training log-loss at the same moments
    frame_steps: Indices  # the steps whose weights were kept: all early ones, fewer later
    path: Floats  # (frames, k), or (frames, k, K) with three or more classes: those weights
    gradients: Floats  # the gradient at each
    learning_rate: float | None
    safe_rate: float | None  # what the learning rate is when none is set
    best: Model | None  # Newton's optimum for the same cost; None where there is no finite one
    best_cost: float | None
    best_log_loss: float | None
    separated: bool  # true of the data, also where another outcome takes precedence
    converged_at: int | None
    squeezed: str | None = None  # a column with a few huge values, if descent did not converge

    @property
    def steps(self) -> int:
        return len(self.costs) - 1

    def is_rate_above(self, times_safe: float) -> bool:
        return (self.learning_rate or 0) > times_safe * (self.safe_rate or 0)

    def model_at(self, frame: int) -> Model:
        return replace(self.model, weights=self.path[frame])


def summarise(
    history: History, goal: Goal, preparation: Preparation, X: Floats, safe_rate: float | None
) -> Run:
    settings = history.settings
    if settings.tolerance == 0 and goal.ending in (Outcome.CONVERGED, Outcome.SEPARATED):
        history.stay_until(settings.steps)
    optimum, frames = goal.optimum(history.last), history.frames
    separated = optimum.outcome == Outcome.SEPARATED
    converged_at = _first_step_near(history, goal, optimum)
    model, squeezed = Model(preparation, history.last.weights, settings), None
    if safe_rate and settings.steps and converged_at is None:
        squeezed = squeezed_column(X, preparation.terms.unlogged, preparation.terms.highest_degree)
    run = Run(
        model=model,
        outcome=Outcome.STEP_LIMIT,
        costs=np.array(history.costs),
        log_losses=np.array(history.log_losses),
        frame_steps=np.array(list(frames)),
        path=np.array([point.weights for point in frames.values()]),
        gradients=np.array([point.gradient for point in frames.values()]),
        learning_rate=safe_rate and (settings.learning_rate or safe_rate),
        safe_rate=safe_rate,
        best=None if separated else replace(model, weights=optimum.point.weights),
        best_cost=None if separated else optimum.point.cost,
        best_log_loss=None if separated else optimum.point.log_loss,
        separated=separated,
        converged_at=converged_at,
        squeezed=None if squeezed is None else model.columns[squeezed].name,
    )
    return replace(run, outcome=_judge(run, history.ran_away))


def _first_step_near(history: History, goal: Goal, optimum: Optimum) -> int | None:
    """The first recorded step that is near the optimum, provided that the last one is."""
    if not goal.is_near(history.last, optimum, CLOSE_ENOUGH):
        return None
    if goal.ending == Outcome.CONVERGED:
        return history.costs.index(history.last.cost)
    frames = history.frames.items()
    return next(step for step, point in frames if goal.is_near(point, optimum, CLOSE_ENOUGH))


def _judge(run: Run, ran_away: bool) -> Outcome:
    settings = run.model.settings
    if (
        settings.solver == NORMAL_EQUATION.name
    ):  # it minimises neither cost, and always has an answer
        return Outcome.CONVERGED if run.steps else Outcome.STEP_LIMIT
    if ran_away:
        return Outcome.DIVERGED
    if run.converged_at is not None:
        return Outcome.CONVERGED
    if run.learning_rate and (bounces(run.costs, settings) or _was_thrown_off(run)):
        return Outcome.DIVERGED
    return Outcome.SEPARATED if run.separated else Outcome.STEP_LIMIT


def _was_thrown_off(run: Run) -> bool:
    """Too long a step came early, and the run has not recovered. MSE may then lie quite flat."""
    if not run.is_rate_above(2):
        return False
    if run.best is None or run.best_cost is None:
        return bool(run.log_losses[-1] > run.log_losses.min() + 0.1)
    if run.log_losses[-1] > run.log_losses[0] + 0.5:
        return True
    leapt = leaps_past(run.path[:EVERY_STEP], run.best.weights)
    if not ripples(run.model.settings):
        return leapt or rises(run.costs)
    has_recovered = run.costs[-1] < run.best_cost + RECOVERED
    return not has_recovered and bool(leapt or run.costs.max() > run.costs[0])

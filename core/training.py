"""The one loop that runs a solver, records its path and says how it ended."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Indices, Progress, as_training_rows
from .columns import Column
from .errors import InputError
from .extremes import needed_terms, squeezed_column
from .losses import LOG_LOSS
from .model import Model
from .newton import Optimum, Path, find_optimum, follow_to_end, least_squares, newton
from .objective import Objective, Point
from .outcome import CLOSE_ENOUGH, Outcome, bounces, leaps_past, ripples, rises, score_distance
from .preparation import prepare
from .settings import STEPPING_SOLVERS, Settings
from .start import starting_weights
from .stepping import safe_rate, stepping_path

RUNAWAY = 1e100  # a cost beyond this has diverged, and the next one may not fit in a float
RECOVERED = 1e-3  # this near to the best cost, a large early ripple no longer matters
EVERY_STEP = 100  # the weights of each step are kept up to here


@dataclass(frozen=True, eq=False)
class Run:
    model: Model  # after the last step
    outcome: Outcome
    costs: Floats  # what was minimised, penalty included: at the start and after each step
    log_losses: Floats  # the training log-loss at the same moments
    frame_steps: Indices  # the steps whose weights were kept: all early ones, fewer later
    path: Floats  # (frames, k): those weights
    gradients: Floats  # (frames, k): the gradient at each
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


@dataclass
class _Record:
    costs: list[float] = field(default_factory=list)
    log_losses: list[float] = field(default_factory=list)
    frames: dict[int, Point] = field(default_factory=dict)
    ending: Outcome | None = None  # the solver's own reason for stopping, if it had one


def train(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings | None = None,
    columns: Sequence[Column] | None = None,
    progress: Progress | None = None,
) -> Run:
    """Train on every row given. `columns` names the columns and says which are categories."""
    settings = settings or Settings()
    features, labels = as_training_rows(X, y)
    preparation, objective = prepare(features, labels, settings, columns)
    optimum = rate = safe = None
    with np.errstate(over="ignore", invalid="ignore"):  # a runaway is caught by its cost
        start = starting_weights(objective, preparation, labels, settings)
        if settings.solver in STEPPING_SOLVERS:
            optimum = _best_reachable(objective, progress)
            safe = safe_rate(objective, preparation, settings)
            rate = settings.learning_rate or safe
            path = stepping_path(objective, preparation, settings, start, rate, progress)
        else:
            path = DIRECT_SOLVERS[settings.solver](objective, start, max(settings.tolerance, 1e-9))
        record = _follow(path, settings, _arrival(objective, optimum, settings.tolerance), progress)
        last = record.frames[len(record.costs) - 1]
        optimum = _settle_optimum(objective, optimum, last, record.ending, settings, progress)
        near = _arrival(objective, optimum, CLOSE_ENOUGH)
        converged_at = _first_step_near(record, near)
        is_unfinished = rate and settings.steps and converged_at is None
        numeric = preparation.terms.numeric if is_unfinished else []
        squeezed = squeezed_column(features, numeric, settings.degree)
    separated = optimum.outcome == Outcome.SEPARATED
    model = Model(preparation, last.weights, settings)
    run = Run(
        model=model,
        outcome=Outcome.STEP_LIMIT,
        costs=np.array(record.costs),
        log_losses=np.array(record.log_losses),
        frame_steps=np.array(list(record.frames)),
        path=np.array([point.weights for point in record.frames.values()]),
        gradients=np.array([point.gradient for point in record.frames.values()]),
        learning_rate=rate,
        safe_rate=safe,
        best=None if separated else Model(preparation, optimum.point.weights, settings),
        best_cost=None if separated else optimum.point.cost,
        best_log_loss=None if separated else optimum.point.log_loss,
        separated=separated,
        converged_at=converged_at,
        squeezed=None if squeezed is None else model.columns[squeezed].name,
    )
    with np.errstate(over="ignore"):
        return replace(run, outcome=_judge(run, record.ending))


def _follow(
    path: Iterator[Point],
    settings: Settings,
    arrived: Callable[[Point], bool],
    progress: Progress | None,
) -> _Record:
    record = _Record()
    next_frame = 0
    for step in range(settings.steps + 1):
        try:
            point = next(path)
        except StopIteration as end:
            record.ending = end.value
            break
        if not point.cost < RUNAWAY:
            if step == 0:
                raise InputError("The starting weights are too large for these columns.")
            record.ending = Outcome.DIVERGED
            break
        last = point
        record.costs.append(point.cost)
        record.log_losses.append(point.log_loss)
        if progress:
            progress(step / max(settings.steps, 1))
        if step == next_frame:
            record.frames[step] = point
            next_frame += 1 + 2 * (step // EVERY_STEP)  # an odd stride shows both sides of a bounce
            if arrived(point):
                break
    record.frames[len(record.costs) - 1] = last
    if settings.tolerance == 0 and record.ending in (Outcome.CONVERGED, Outcome.SEPARATED):
        # Told never to stop early, a solver that has finished stays where it is.
        idle = settings.steps + 1 - len(record.costs)
        record.costs += [last.cost] * idle
        record.log_losses += [last.log_loss] * idle
        record.frames[settings.steps] = last
    return record


def _normal_equation(objective: Objective, start: Floats, tolerance: float) -> Path:
    yield objective.at(start)
    yield objective.at(least_squares(objective))
    return Outcome.CONVERGED


def _firth(objective: Objective, start: Floats, tolerance: float) -> Path:
    """Newton's method with Firth's penalty, which is defined only without redundant terms."""
    free = needed_terms(objective)
    spread = np.eye(len(start))[:, free]
    path = newton(replace(objective.on_terms(free), firth=True), start[free], tolerance)
    while True:
        try:
            point = next(path)
        except StopIteration as end:
            return Outcome(end.value)
        yield point._replace(weights=spread @ point.weights, gradient=spread @ point.gradient)


DIRECT_SOLVERS = {"newton": newton, "normal_equation": _normal_equation, "firth": _firth}


def _best_reachable(objective: Objective, progress: Progress | None) -> Optimum:
    """Log-loss goes first even for MSE: it settles separation, and lands in the right valley."""
    if objective.loss is LOG_LOSS:
        return find_optimum(objective, progress=progress)
    likeliest = find_optimum(replace(objective, loss=LOG_LOSS), tolerance=1e-3, progress=progress)
    if likeliest.outcome == Outcome.SEPARATED:
        return likeliest
    return find_optimum(objective, likeliest.point.weights, 1e-3, progress)


def _settle_optimum(
    objective: Objective,
    known: Optimum | None,
    last: Point,
    ending: Outcome | None,
    settings: Settings,
    progress: Progress | None,
) -> Optimum:
    if settings.solver == "firth":
        finished = last if ending else follow_to_end(_firth(objective, last.weights, 1e-6)).point
        return Optimum(finished, Outcome.CONVERGED)
    if settings.solver == "newton" and objective.loss is LOG_LOSS and ending:
        return Optimum(last, ending)
    known = known or _best_reachable(objective, progress)
    # MSE can have several valleys, and the run may have found a deeper one.
    if known.outcome != Outcome.SEPARATED and last.cost < known.point.cost - 1e-12:
        return find_optimum(objective, last.weights, 1e-3, progress)
    return known


def _arrival(
    objective: Objective, optimum: Optimum | None, distance: float
) -> Callable[[Point], bool]:
    """Is every score within `distance` of the optimum's? A flat cost is not enough."""

    def arrived(point: Point) -> bool:
        if optimum is None or optimum.outcome != Outcome.CONVERGED or distance == 0:
            return False
        if point is optimum.point:
            return True
        if point.cost - optimum.point.cost > distance**2:
            return False
        return all(
            score_distance(point.weights @ rows, optimum.point.weights @ rows) <= distance
            for rows, _ in objective.parts
        )

    return arrived


def _first_step_near(record: _Record, near: Callable[[Point], bool]) -> int | None:
    """The first recorded step that is near the optimum, provided that the last one is."""
    frames = list(record.frames.items())
    if record.ending == Outcome.CONVERGED and near(frames[-1][1]):
        return record.costs.index(record.costs[-1])
    if not near(frames[-1][1]):
        return None
    return next(step for step, point in frames if near(point))


def _judge(run: Run, ending: Outcome | None) -> Outcome:
    settings = run.model.settings
    if settings.solver == "normal_equation":  # it minimises neither cost, and always has an answer
        return Outcome.CONVERGED if run.steps else Outcome.STEP_LIMIT
    if ending == Outcome.DIVERGED:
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

"""Why a run or a race ended as it did, and which change of settings would help."""

from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from .losses import LOG_LOSS, MSE
from .outcome import Outcome
from .overshooting import ripples, rises
from .run import Run
from .settings import RANGES, Settings
from .solvers import FIRTH, NEWTON, NORMAL_EQUATION

NEAR = 0.01  # in log-loss
GENTLE_L2 = 0.01
USUAL_STEPS = Settings.steps


class Finding(StrEnum):
    SOLVED = "solved"  # the normal equation, which minimises neither cost
    CONVERGED = "converged"
    OVERSHOOTING = "overshooting"
    STALLED = "stalled"  # MSE has almost no gradient, short of its optimum
    SQUEEZED = "squeezed"  # by a few huge values
    UNSCALED = "unscaled"
    RATE_TOO_SMALL = "rate_too_small"
    SEPARATED = "separated"
    TOO_FEW_STEPS = "too_few_steps"
    RIPPLING = "rippling"
    SLOW = "slow"
    # Only in a race, once log-loss has arrived
    OTHER_OPTIMUM = "other_optimum"  # MSE's own has a higher log-loss
    LEVEL = "level"
    MSE_AHEAD = "mse_ahead"
    MSE_BEHIND = "mse_behind"


OF_A_RACE = {Finding.OTHER_OPTIMUM, Finding.LEVEL, Finding.MSE_AHEAD, Finding.MSE_BEHIND}


class Action(StrEnum):
    SAFE_RATE = "safe_rate"
    FAIR_RATES = "fair_rates"  # each loss at its own safe rate
    STANDARDISE = "standardise"
    MORE_STEPS = "more_steps"
    SOLVE_EXACTLY = "solve_exactly"
    ADD_PENALTY = "add_penalty"
    USE_LOG_LOSS = "use_log_loss"
    START_FROM_ZEROS = "start_from_zeros"


class Remedy(NamedTuple):
    action: Action
    changes: dict[str, Any]  # to the fields of Settings; in a race, to those of both runs


class Diagnosis(NamedTuple):
    finding: Finding
    runs: tuple[Run, ...]  # those that the finding is true of
    remedies: tuple[Remedy, ...] = ()  # the best first; each helps by itself
    arrivals: tuple[int | None, ...] = ()  # in a race: when each came near the best log-loss


def diagnose(run: Run) -> Diagnosis:
    finding = _find(run)
    return Diagnosis(finding, (run,), _remedies(_actions(finding, run), run))


def _find(run: Run) -> Finding:
    settings = run.model.settings
    if run.outcome == Outcome.CONVERGED:
        return Finding.SOLVED if settings.solver == NORMAL_EQUATION.name else Finding.CONVERGED
    if run.outcome == Outcome.DIVERGED:
        return Finding.OVERSHOOTING
    if _is_on_a_plateau(run):
        return Finding.STALLED
    if run.squeezed is not None and not run.separated:
        return Finding.SQUEEZED
    if _is_badly_scaled(run):
        return Finding.UNSCALED
    if run.learning_rate and not run.is_rate_above(1 / 4):
        return Finding.RATE_TOO_SMALL
    if run.separated and run.steps:
        return Finding.SEPARATED
    if ripples(settings) and run.steps >= 50 and rises(run.costs[-10:]):
        return Finding.RIPPLING
    is_level = run.steps > 1 and abs(run.costs[run.steps // 2] - run.costs[-1]) < 1e-12
    if run.steps == settings.steps < USUAL_STEPS and not is_level:
        return Finding.TOO_FEW_STEPS
    if settings.loss == MSE.name and (is_level or not run.learning_rate):
        return Finding.STALLED  # it has gone as far as MSE's gradient leads
    return Finding.SLOW


def _is_on_a_plateau(run: Run) -> bool:
    """Sure and wrong on many rows, and yet with almost no gradient and no progress."""
    gap = run.costs[-1] - (run.best_cost or 0.0)
    return bool(
        run.model.settings.loss == MSE.name
        and _is_sure_and_wrong(run, -1)
        and gap > 0.01
        and np.abs(run.gradients[-1]).max() < 0.01
        and run.costs[run.steps // 2] - run.costs[-1] < gap / 10
    )


def _is_sure_and_wrong(run: Run, step: int) -> bool:
    """Well above log(K), which is the log-loss of a model that knows nothing."""
    return bool(run.log_losses[step] > 1 + np.log(run.model.classes / 2))


def _gains_from_more_steps(run: Run) -> bool:
    """With large ripples, or with batches near the optimum, a later step may be no better."""
    settings = run.model.settings
    if ripples(settings) and run.is_rate_above(2):
        return False
    return settings.batch_size is None or bool(run.costs[-1] > (run.best_cost or 0.0) + NEAR)


def _gains_from_standardising(run: Run) -> bool:
    """Without an intercept nothing is centred, so a column that is far from zero stays there."""
    terms, scale = run.model.preparation.terms, run.model.preparation.scale
    is_far = np.abs(terms.with_logs(terms.fills)[terms.numeric]) > 10 * scale[: len(terms.numeric)]
    return _is_badly_scaled(run) and (run.model.settings.intercept or not is_far.any())


def _is_badly_scaled(run: Run) -> bool:
    """Whether no one rate can suit every weight: the terms differ in size, or are far from zero."""
    preparation = run.model.preparation
    if run.model.settings.standardize or not run.learning_rate:
        return False
    return bool(
        np.hypot(preparation.centre, preparation.scale).max() > 10 * preparation.scale.min()
    )


def _actions(finding: Finding, run: Run) -> list[Action]:
    if finding == Finding.SLOW and not run.learning_rate:
        # Rounding has stopped Newton, and smaller weights lose less to it.
        return [Action.START_FROM_ZEROS, Action.ADD_PENALTY]
    actions = {
        Finding.OVERSHOOTING: [Action.STANDARDISE, Action.SAFE_RATE, Action.SOLVE_EXACTLY],
        Finding.STALLED: [Action.USE_LOG_LOSS, Action.START_FROM_ZEROS],
        Finding.SQUEEZED: [Action.SOLVE_EXACTLY],
        Finding.UNSCALED: [Action.STANDARDISE, Action.SOLVE_EXACTLY],
        Finding.RATE_TOO_SMALL: [Action.SAFE_RATE, Action.SOLVE_EXACTLY],
        Finding.SEPARATED: [Action.ADD_PENALTY],
        Finding.TOO_FEW_STEPS: [Action.MORE_STEPS, Action.SOLVE_EXACTLY],
        Finding.RIPPLING: [Action.SOLVE_EXACTLY],
        Finding.SLOW: [Action.SOLVE_EXACTLY, Action.MORE_STEPS],
    }.get(finding, [])
    is_stuck_at_start = _is_on_a_plateau(run) and _is_sure_and_wrong(run, 0)
    helps = {
        Action.USE_LOG_LOSS: not (is_stuck_at_start and _is_badly_scaled(run)),
        Action.STANDARDISE: _gains_from_standardising(run),
        Action.SAFE_RATE: finding == Finding.RATE_TOO_SMALL or run.is_rate_above(1),
        Action.START_FROM_ZEROS: is_stuck_at_start,
        Action.MORE_STEPS: _gains_from_more_steps(run),
    }
    return [action for action in actions if helps.get(action, True)]


def _remedies(actions: list[Action], *runs: Run) -> tuple[Remedy, ...]:
    """Each holds only what it changes, and one that would change nothing is left out."""
    remedies = []
    for action in actions:
        changes = {
            name: value
            for name, value in _changes(action, runs).items()
            if any(getattr(run.model.settings, name) != value for run in runs)
        }
        if changes:
            remedies.append(Remedy(action, changes))
    return tuple(remedies)


def _changes(action: Action, runs: tuple[Run, ...]) -> dict[str, Any]:
    settings = runs[0].model.settings
    enough_steps = USUAL_STEPS if settings.steps < 50 else settings.steps
    changes: dict[str, Any] = {}
    if action in (Action.SAFE_RATE, Action.FAIR_RATES):
        changes = {"learning_rate": None}
    elif action == Action.STANDARDISE:
        changes = {"standardize": True, "learning_rate": None}
        if not isinstance(settings.start, str):  # the same start, in the new units
            changes["start"] = tuple(runs[0].path[0].ravel("F").tolist())
    elif action == Action.MORE_STEPS:
        more = USUAL_STEPS if settings.steps < USUAL_STEPS else 4 * settings.steps
        changes = {"steps": min(more, RANGES["steps"][1])}
    elif action == Action.SOLVE_EXACTLY and runs[0].learning_rate:
        changes = {"solver": NEWTON.name, "batch_size": None, "steps": enough_steps}
        # Newton too can be caught on MSE's plateau, or lost after an absurd start.
        if runs[-1].model.settings.loss == MSE.name or runs[0].log_losses[0] > 100:
            changes["start"] = "zeros"
    elif action == Action.ADD_PENALTY and settings.solver != FIRTH.name:
        changes = {"l2": max(settings.l2, GENTLE_L2)}
    elif action == Action.USE_LOG_LOSS:
        changes = {"loss": LOG_LOSS.name, "learning_rate": None, "steps": enough_steps}
    elif action == Action.START_FROM_ZEROS:
        changes = {"start": "zeros"}
        if runs[-1].is_rate_above(2):  # off the plateau, this rate would overshoot
            changes["learning_rate"] = None
    return changes


def steps_to_reach(run: Run, log_loss: float) -> int | None:
    """The first step from which the run stays within NEAR of this log-loss, or below it."""
    above = np.flatnonzero(run.log_losses > log_loss + NEAR)
    step = int(above[-1]) + 1 if len(above) else 0
    return step if step <= run.steps else None


def diagnose_race(log_run: Run, mse_run: Run) -> Diagnosis:
    """Two runs from one start. What spoils the race is said before who won it."""
    runs = log_run, mse_run
    of_log, of_mse = _find(log_run), _find(mse_run)
    goal = log_run.log_losses[-1] if log_run.best_log_loss is None else log_run.best_log_loss
    first, second = arrivals = tuple(steps_to_reach(run, goal) for run in runs)

    def found(finding: Finding, about: tuple[Run, ...], actions: list[Action]) -> Diagnosis:
        return Diagnosis(finding, about, _remedies(actions, *runs), arrivals)

    if wild := tuple(run for run in runs if run.outcome == Outcome.DIVERGED):
        return found(Finding.OVERSHOOTING, wild, _actions(Finding.OVERSHOOTING, wild[0]))
    is_held_back = of_log in (Finding.SQUEEZED, Finding.UNSCALED, Finding.RATE_TOO_SMALL)
    has_failed = first is None or (log_run.separated and is_held_back)
    if (
        of_mse == Finding.STALLED
        and _is_on_a_plateau(mse_run)
        and not (has_failed and is_held_back)
    ):
        is_from_zeros = mse_run.model.settings.start == "zeros"
        way_out = Action.ADD_PENALTY if is_from_zeros else Action.START_FROM_ZEROS
        return found(Finding.STALLED, (mse_run,), [way_out])
    if first is None or log_run.separated:
        both = second is None or log_run.separated
        return found(of_log, runs if both else (log_run,), _actions(of_log, log_run))
    if (mse_run.best_log_loss or 0.0) > goal + NEAR:
        return found(Finding.OTHER_OPTIMUM, runs, [])
    if second is not None and abs(first - second) <= max(10, min(first, second) / 2):
        return found(Finding.LEVEL, runs, [])
    if second is not None and second < first:
        return found(Finding.MSE_AHEAD, (mse_run,), [])
    actions = []
    if mse_run.learning_rate and not mse_run.is_rate_above(1 / 3):
        actions.append(Action.FAIR_RATES)
    if second is None and mse_run.learning_rate:
        actions.append(Action.SOLVE_EXACTLY)
    elif second is None:
        actions.append(Action.MORE_STEPS if of_mse != Finding.STALLED else Action.START_FROM_ZEROS)
    return found(Finding.MSE_BEHIND, (mse_run,), actions)

"""One plain sentence on how a run ended or who won the race, and what to try."""

import numpy as np

from core import Outcome, Run
from core.metrics import always_guess
from data.phrases import counted

from .figures.playback import Playback

NEAR = 0.01  # in log-loss


def verdict(playback: Playback) -> str:
    side, dataset = playback.sides[0], playback.dataset
    part = dataset.judged_on
    accuracy = side.counts(part).accuracy[-1]
    baseline = always_guess(dataset.train.y, dataset.parts[part].y).accuracy
    name = "Test" if part == "test" else "Training"
    return f"{ending(side.run)} {name} accuracy {accuracy:.2f}; always guessing: {baseline:.2f}."


def ending(run: Run) -> str:
    settings = run.model.settings
    if settings.solver == "normal_equation":
        return "Solved in one step: a straight line through the labels, not the best S-curve."
    if run.outcome == Outcome.CONVERGED:
        is_long_after = run.steps > (run.converged_at or 0) + 3
        return (
            f"Converged at step {run.converged_at:,}{'; later steps only polish' * is_long_after}."
        )
    if run.outcome == Outcome.DIVERGED:
        cure = "standardise the features" if _badly_scaled(run) else "lower the learning rate"
        return (
            f"Overshooting: the steps are too large, so the cost climbs or bounces. Try to {cure}."
        )
    if run.outcome == Outcome.SEPARATED and not stalled(run):
        return (
            "No finite optimum: some training rows can be separated perfectly, so weights grow "
            "without end. Try a penalty."
        )
    steps = counted(run.steps, "step")
    if stalled(run):
        return (
            f"Stalled after {steps}: MSE's gradient vanishes where it is sure and wrong. "
            "Try log-loss."
        )
    if _badly_scaled(run):
        return (
            f"Still improving after {steps}, slowed by features on very different scales. Try to "
            "standardise them."
        )
    gap = run.costs[-1] - (run.best_cost or 0.0)
    if gap < 0.0005:
        return (
            f"Very near the best cost, and still improving after {steps}. Newton would finish it."
        )
    where = f"{gap:.3f} above the best cost"
    cure = (
        "more steps or a larger batch"
        if settings.batch_size
        else "more steps, a larger rate or Newton"
    )
    return (
        f"Still improving after {steps}, {where}. Try "
        f"{cure if run.learning_rate else 'more steps'}."
    )


def _badly_scaled(run: Run) -> bool:
    preparation = run.model.preparation
    sizes = np.hypot(preparation.centre, preparation.scale)
    return (
        bool(run.learning_rate)
        and not run.model.settings.standardize
        and sizes.max() > 10 * sizes.min()
    )


def stalled(run: Run) -> bool:
    is_flat = run.costs[len(run.costs) // 2] - run.costs[-1] < 0.01
    return (
        run.model.settings.loss == "mse"
        and run.log_losses[-1] > 2
        and is_flat
        and run.costs[-1] > (run.best_cost or 0) + 0.03
    )


def steps_to_reach(run: Run, log_loss: float) -> int | None:
    """The first step from which the run stays within NEAR of this log-loss, or below it."""
    above = np.flatnonzero(run.log_losses > log_loss + NEAR)
    step = int(above[-1]) + 1 if len(above) else 0
    return step if step <= run.steps else None


def race_verdict(log_run: Run, mse_run: Run, fair: bool) -> str:
    for name, run in (("Log-loss", log_run), ("MSE", mse_run)):
        if run.outcome == Outcome.DIVERGED:
            return (
                f"{name} overshoots at this rate, so this is no fair race. Try a lower rate, "
                "or fair rates."
            )
    lowest = min(log_run.log_losses[-1], mse_run.log_losses[-1])
    first, second = steps_to_reach(log_run, lowest), steps_to_reach(mse_run, lowest)
    goal = f"within {NEAR} of log-loss {lowest:.3f}"
    if first is None:
        end = log_run.log_losses[-1]
        return f"MSE is ahead: it comes {goal} by step {second:,}. Log-loss ends at {end:.3f}."
    lead = f"comes {goal} by step {first:,}"
    if second is not None and abs(first - second) <= max(10, min(first, second) / 2):
        return f"Little difference: log-loss {lead}, and MSE by step {second:,}."
    end_of_mse = f"at log-loss {mse_run.log_losses[-1]:.3f} after {counted(mse_run.steps, 'step')}"
    if stalled(mse_run):
        why = "where it is sure and wrong, its gradient all but vanishes"
        return f"Log-loss {lead}. MSE stalls {end_of_mse}: {why}."
    rival = f". MSE ends {end_of_mse}" if second is None else f", and MSE by step {second:,}"
    is_behind = log_run.learning_rate and (second is None or second > first)
    hint = " Part of that is only MSE's smaller gradient: try fair rates."
    return f"Log-loss {lead}{rival}.{hint if is_behind and not fair else ''}"

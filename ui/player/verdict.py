"""The words for a diagnosis: how a run ended, or who won the race."""

from collections.abc import Collection

from core import Run
from core.diagnosis import Action, Diagnosis, Finding, Remedy
from core.losses import LOSSES
from core.metrics import always_guess
from data.phrases import counted, quoted
from ui.figures.playback import Playback

OUTCOME_NAMES = {
    Finding.SOLVED: "solved",
    Finding.CONVERGED: "converged",
    Finding.OVERSHOOTING: "overshooting",
    Finding.STALLED: "stalled",
    Finding.SQUEEZED: "slowed by huge values",
    Finding.UNSCALED: "slowed by feature scales",
    Finding.RATE_TOO_SMALL: "rate too small",
    Finding.SEPARATED: "no finite optimum",
    Finding.TOO_FEW_STEPS: "too few steps",
    Finding.RIPPLING: "not settled",
    Finding.SLOW: "still falling slowly",
}
BUTTON_NAMES = {
    Action.SAFE_RATE: "Use a safe rate",
    Action.FAIR_RATES: "Use fair rates",
    Action.STANDARDISE: "Standardise",
    Action.SOLVE_EXACTLY: "Solve exactly",
    Action.ADD_PENALTY: "Add a penalty",
    Action.USE_LOG_LOSS: "Use log-loss",
    Action.START_FROM_ZEROS: "Start from zeros",
}


def button_name(remedy: Remedy) -> str:
    if remedy.action == Action.MORE_STEPS:
        return f"Take {remedy.changes['steps']:,} steps"
    return BUTTON_NAMES[remedy.action]


def accuracy_beside_guessing(playback: Playback) -> str:
    side, dataset = playback.sides[0], playback.dataset
    part = dataset.judged_on
    accuracy = side.counts(part).accuracy[-1]
    baseline = always_guess(dataset.train.y, dataset.parts[part].y).accuracy
    name = "Test" if part == "test" else "Training"
    return f"{name} accuracy ends at {accuracy:.0%}. Always guessing gets {baseline:.0%}."


def verdict(diagnosis: Diagnosis, controls: Collection[str]) -> str:
    """It says what happened, and leaves what to do to the button. `controls` are on screen."""
    finding, runs, _, arrivals = diagnosis
    if not arrivals:
        return _ending(diagnosis, "the cost", controls)
    if finding in RACE_RESULTS:
        return _race_result(diagnosis)
    name = LOSSES[runs[0].model.settings.loss].label
    cost = "each cost" if len(runs) > 1 else f"the cost of the {name} run"
    return _ending(diagnosis, cost, controls)


def _ending(diagnosis: Diagnosis, cost: str, controls: Collection[str]) -> str:
    run = diagnosis.runs[0]
    steps, opening = counted(run.steps, "step"), cost[0].upper() + cost[1:]
    rate = "The learning rate" if "learning_rate" in controls else "Each update"
    scales = "The features are on very different scales"
    match diagnosis.finding:
        case Finding.SOLVED if run.model.is_softmax:
            return "Solved in one step. A straight line for each class is not the best softmax fit."
        case Finding.SOLVED:
            return "Solved in one step. This fits a straight line, which is not the best S-curve."
        case Finding.CONVERGED:
            later = " Later steps change almost nothing." if run.converged_at != run.steps else ""
            return f"Converged at step {run.converged_at:,}.{later}"
        case Finding.OVERSHOOTING:
            if any(remedy.action == Action.STANDARDISE for remedy in diagnosis.remedies):
                return f"{scales}, and {rate.lower()} is too large: {cost} overshoots."
            return f"{rate} is too large: {cost} overshoots its lowest point."
        case Finding.STALLED:
            return (
                f"MSE has stalled after {steps}. Where the model is sure and wrong, its gradient "
                "is almost zero."
            )
        case Finding.SQUEEZED:
            return f"{opening} falls very slowly: {quoted(run.squeezed)} has a few huge values."
        case Finding.UNSCALED:
            return f"{scales}, so {cost} falls slowly."
        case Finding.RATE_TOO_SMALL:
            return f"{rate} is too small: {cost} is still falling after {steps}."
        case Finding.SEPARATED:
            return (
                "No finite optimum: some training rows can be separated perfectly, so the "
                "weights grow without end."
            )
        case Finding.TOO_FEW_STEPS:
            return f"{opening} has not reached its lowest point after {steps}."
        case Finding.RIPPLING:
            return f"{opening} still goes up and down a little after {steps}."
    return f"{opening} is still falling slowly."


RACE_RESULTS = (
    Finding.STALLED,
    Finding.OTHER_OPTIMUM,
    Finding.LEVEL,
    Finding.MSE_AHEAD,
    Finding.MSE_BEHIND,
)


def _race_result(diagnosis: Diagnosis) -> str:
    (first, second), mse_run = diagnosis.arrivals, diagnosis.runs[-1]
    if diagnosis.finding == Finding.STALLED:
        return _stuck(first, mse_run)
    lead = f"Log-loss came near its optimum in {counted(first or 0, 'step')}"
    if diagnosis.finding == Finding.OTHER_OPTIMUM:
        return (
            f"{lead}. MSE's own optimum has a higher log-loss: "
            f"{mse_run.best_log_loss:.3f} against {diagnosis.runs[0].best_log_loss:.3f}."
        )
    if second is None:
        result = f"{lead}. MSE is still behind after {mse_run.steps:,}."
    else:
        result = f"{lead}, and MSE came as near in {second:,}."
    if diagnosis.finding == Finding.LEVEL:
        return f"There is little difference. {result}"
    if any(remedy.action == Action.FAIR_RATES for remedy in diagnosis.remedies):
        return f"{result} One reason is that MSE's gradient is smaller."
    return result


def _stuck(recovered_in: int | None, mse_run: Run) -> str:
    if recovered_in is None:
        steps = counted(mse_run.steps, "step")
        return f"Log-loss is still learning. MSE is still stuck after {steps}."
    return (
        f"Log-loss recovered in {counted(recovered_in, 'step')}. "
        f"MSE is still stuck after {mse_run.steps:,}."
    )

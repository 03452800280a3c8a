"""The model that Evaluate and Predict work with: the Playground's cost, solved to its optimum."""

from dataclasses import replace
from typing import NamedTuple

from core import InputError, Model, Outcome, Run, Settings, best_penalty, cross_validate
from core.arrays import Floats
from core.diagnosis import Finding, diagnose
from core.losses import LOSSES
from core.solvers import NEWTON, SOLVERS
from core.validation import (
    UNTUNED_L2,
    Folds,
    PenaltySearch,
    penalty_for_separated,
    solved_exactly,
    usual_folds,
)
from data.modelling.chosen_terms import added_terms
from data.phrases import counted, listed, quoted

from .estimates import refuse_long_training
from .workbench import Workbench

SEARCH = "Cross-validating the penalty"


class Fit(NamedTuple):
    run: Run
    headline: str  # names the model and its positive class
    remark: str
    was_separated: bool

    @property
    def model(self) -> Model:
        return self.run.model


def optimum_settings(settings: Settings) -> Settings:
    solver = SOLVERS[settings.solver]
    exact = solver if solver.own_penalty else NEWTON
    return replace(solved_exactly(settings), solver=exact.name, seed=0)


def current_fit(bench: Workbench) -> Fit:
    if bench.scene.as_played:
        run = bench.played()
        kind = f"The Playground's run, after {counted(run.steps, 'step')}"
        return Fit(run, _headline(bench, kind, run), _remark_on(run), run.separated)
    settings = optimum_settings(bench.scene.settings)
    run = bench.run(settings)
    if not run.separated:
        return Fit(run, _headline(bench, "Finished fit", run), _remark_on(run), False)
    why = "These rows can be separated, so no finite optimum exists without a penalty."
    strength, how = _penalty_for_separated(bench, settings)
    run = bench.run(replace(settings, l2=strength))
    return Fit(run, _headline(bench, "Finished fit", run), f"{why} This L2 strength {how}.", True)


def _penalty_for_separated(bench: Workbench, settings: Settings) -> tuple[float, str]:
    """An L2 strength, and how it was found."""

    def work() -> tuple[float, str]:
        dataset = bench.dataset()
        (X, y, _), subjects = dataset.train, dataset.subjects(dataset.train)
        try:
            with bench.job(SEARCH, search_seconds(bench, settings, "l2")) as progress:
                strength, is_tuned = penalty_for_separated(
                    X, y, settings, dataset.columns, progress, subjects
                )
        except InputError:
            return UNTUNED_L2, "is a guess: cross-validation is too much work for this server"
        if is_tuned:
            return strength, "was chosen by cross-validation"
        return strength, "is a guess: there are too few rows to cross-validate"

    return bench.shared("penalty for separated rows", (bench.data_key, settings), work, keep=2)


def fold_count(bench: Workbench) -> int:
    dataset = bench.dataset()
    return usual_folds(dataset.train.y, dataset.subjects(dataset.train))


def folds_of(bench: Workbench, fit: Fit) -> Folds:
    dataset, settings, count = bench.dataset(), fit.model.settings, max(fold_count(bench), 2)

    def work() -> Folds:
        refuse_long_training("Cross-validating", [settings] * count, bench.seconds)
        with bench.job("Cross-validating", bench.seconds(settings) * count) as progress:
            (X, y, _), subjects = dataset.train, dataset.subjects(dataset.train)
            return cross_validate(X, y, settings, dataset.columns, count, progress, subjects)

    return bench.shared("folds", (bench.data_key, settings), work)


def search_seconds(bench: Workbench, settings: Settings, penalty: str) -> float:
    """Each strength starts from the last one's optimum, so a fold costs only a few whole fits."""
    exact = solved_exactly(settings)
    trial, fits = (replace(exact, l1=0.01), 3) if penalty == "l1" else (replace(exact, l2=0.01), 2)
    return bench.seconds(trial) * fits * max(fold_count(bench), 2)


def search_penalty(bench: Workbench, settings: Settings, penalty: str) -> PenaltySearch:
    settings = replace(optimum_settings(settings), solver=NEWTON.name, **{penalty: 0.0})  # type: ignore[arg-type]

    def work() -> PenaltySearch:
        dataset, folds = bench.dataset(), max(fold_count(bench), 2)
        with bench.job(SEARCH, search_seconds(bench, settings, penalty)) as progress:
            (X, y, _), subjects = dataset.train, dataset.subjects(dataset.train)
            return best_penalty(X, y, settings, dataset.columns, penalty, folds, progress, subjects)

    return bench.shared("penalty", (bench.data_key, settings, penalty), work, keep=2)


def row_scores(bench: Workbench, fit: Fit) -> dict[str, Floats]:
    parts = bench.dataset().parts
    return bench.memory.remember(
        "row scores",
        (bench.data_key, fit.model.settings),
        lambda: {name: fit.model.scores(part.X) for name, part in parts.items()},
    )


def describe_cost(model: Model) -> str:
    added = added_terms(model.columns)
    cost = _cost_and_penalty(model.settings)
    return f"{cost}, with {listed(added, len(added))}" if added else cost


def _cost_and_penalty(settings: Settings) -> str:
    solver = SOLVERS[settings.solver]
    cost = solver.own_cost or LOSSES[settings.loss].label
    if solver.own_penalty:
        return cost
    penalties = [
        f"{name} {size:g}" for name, size in (("L1", settings.l1), ("L2", settings.l2)) if size
    ]
    extras = [" and ".join(penalties) or "no penalty"]
    if settings.balanced:
        extras.append("balanced classes")
    if settings.degree > 1:
        extras.append(f"degree {settings.degree}")
    return ", ".join([cost, *extras])


def positive_means(bench: Workbench) -> str:
    question = bench.question()
    if question.is_multiclass:
        return f"The target {quoted(question.target)} has {len(question.class_names)} classes."
    return f"Positive means {quoted(question.target)} is {quoted(question.class_names[1])}."


def _headline(bench: Workbench, kind: str, run: Run) -> str:
    rows = counted(len(bench.dataset().train.y), "training row")
    return f"{kind}: {describe_cost(run.model)}, on the {rows}. {positive_means(bench)}"


def _remark_on(run: Run) -> str:
    if diagnose(run).finding == Finding.SOLVED:
        return "This is the solved least-squares line. It is not the optimum of either loss."
    if run.outcome == Outcome.CONVERGED:
        return ""
    return "This model is not at an optimum, so its coefficients may be far off, even in sign."

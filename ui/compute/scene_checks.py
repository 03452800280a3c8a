"""Which checks each page shows for a scene."""

from contextlib import suppress
from dataclasses import replace

from core import InputError, Run
from core.inference import why_no_inference
from core.losses import LOG_LOSS
from core.solvers import FIRTH, NEWTON
from data.explaining.study import Study
from data.explaining.study import study as study_model
from data.explaining.trust.influence import left_out_checks
from data.modelling.check import Check, Remedies
from data.modelling.checks import costly_feature_checks, separation_checks
from data.modelling.question_checks import column_checks, row_checks, unpooled_checks
from data.modelling.several import many_class_checks
from data.modelling.value_checks import extreme_values, possible_codes, stray_classes
from data.phrases import counted, named, quoted
from ui.state.scene import Changes, Scene, changing

from .estimates import newton_seconds
from .fits import Fit, optimum_settings
from .studies import study_key
from .workbench import Workbench

USE_FIRTH = "Use Firth's fit, which has intervals"


def set_aside_checks(scene: Scene) -> list[Check]:
    """A setting that the solver cannot use is never dropped without a word."""
    ignored = [reason for name, reason in scene.set_aside.items() if name in scene.changes]
    return [
        Check(f"{reason} Your choice is kept for later.", {}, True)
        for reason in dict.fromkeys(ignored)
    ]


def checks_on_the_question(bench: Workbench) -> list[Check]:
    """These need no fit."""
    question = bench.question()
    checks = [*row_checks(question, bench.choices), *many_class_checks(question, bench.choices)]
    return [*checks, *column_checks(question), *unpooled_checks(question, bench.choices.unpooled)]


def checks_on_the_optimum(bench: Workbench) -> list[Check]:
    run = bench.run(replace(optimum_settings(bench.scene.settings), loss=LOG_LOSS.name))
    return bench.checks(run.model, run.separated)


def checks_on_the_run(bench: Workbench, run: Run) -> list[Check]:
    """Those that affect what the player shows."""
    checks = checks_on_the_question(bench)
    checks += [*_about_the_file(bench), *bench.checks(run.model, run.separated)]
    return [check for check in checks if check.pressing]


def _about_the_file(bench: Workbench) -> list[Check]:
    question, notes = bench.question(), bench.table().notes
    unused = [name for name in question.left_out if name not in question.features]
    parts = []
    if bench.choices.target is None:
        parts.append(f"The target {quoted(question.target)} is a guess.")
    if unused:
        parts.append(f"Left out: {named(unused)}.")
    if notes:
        parts.append(f"The Data page has {counted(len(notes), 'note')} on how the file was read.")
    return [Check(" ".join(parts), {}, True)] if parts and bench.upload else []


def checks_on_the_coefficients(bench: Workbench) -> list[Check]:
    """These need no fit, and may hold the cure for its failing."""
    checks = [check for check in row_checks(bench.question(), bench.choices) if check.pressing]

    def work() -> list[Check]:
        dataset = bench.with_scene(replace(bench.scene, drop_missing=False, split="none")).dataset()
        values = (*stray_classes(dataset), *extreme_values(dataset), *possible_codes(dataset))
        pressing = [check for check in values if check.pressing]
        return [*left_out_checks(dataset), *costly_feature_checks(dataset), *pressing]

    try:
        return checks + bench.memory.remember("coefficient checks", bench.data_key, work)
    except InputError:
        return checks


def why_no_p_values(bench: Workbench, study: Study, fit: Fit) -> list[Check]:
    if study.inference or bench.question().suspicion:
        return []
    opening = "There are no intervals or p-values."
    if not fit.was_separated:
        text = f"{opening} {study.why_no_inference}"
        if not why_no_inference(fit.model.settings, study.used.subjects is not None):
            return [Check(text, {})]  # the settings are not the cause
        remedies, obstacle = _fit_with_p_values(bench, study)
        return [Check(f"{text} {obstacle}".strip(), remedies)]
    complete, remedies = bench.on_complete_rows(), {}
    if _allows_firth(study):
        remedies = {USE_FIRTH: changing(solver=FIRTH.name)}

    def causes() -> list[Check]:
        with suppress(InputError):  # finding them may be too much work for this server
            seconds = 10 * complete.seconds(fit.model.settings)
            with bench.job("Finding what separates the classes", seconds) as progress:
                return list(separation_checks(complete.dataset(), fit.model, progress))
        return []

    text = "There are no intervals or p-values, because the classes are separated."
    for cause in bench.memory.remember("causes", (complete.data_key, fit.model.settings), causes):
        text = f"{text} {cause.text}"
        remedies |= {
            label: changes
            for label, changes in cause.remedies.items()
            if changes.keys() & {"features", "interactions"}
        }
    return [Check(f"{text} The figures here use a penalty, which keeps them finite.", remedies)]


def _allows_firth(study: Study) -> bool:
    return study.used.subjects is None and not study.model.is_softmax


def _fit_with_p_values(bench: Workbench, study: Study) -> tuple[Remedies, str]:
    """A button for a fit that was tried and has them, or else why there is no such fit."""
    plain = changing(loss=LOG_LOSS.name, l1=0.0, l2=0.0, balanced=False)
    if study.model.settings.solver == FIRTH.name:
        plain |= changing(solver=NEWTON.name)
    offers = {"Use plain log-loss, which has them": plain}
    if _allows_firth(study):
        offers[USE_FIRTH] = plain | changing(solver=FIRTH.name)

    def obstacle_to(changes: Changes) -> str:
        other = bench.with_scene(bench.scene.but(**changes)).on_complete_rows()
        settings = optimum_settings(other.scene.settings)
        try:
            run = other.run(settings)
            if run.separated:
                return "Plain log-loss has none either, because these rows can be separated."
            with bench.job(
                "Working out the standard errors", newton_seconds(*other.size(settings))
            ):
                return study_model(run.model, study.dataset).why_no_inference
        except InputError as error:
            return f"Plain log-loss cannot be tried. {error}"

    def work() -> tuple[Remedies, str]:
        obstacles = []
        for label, changes in offers.items():
            if not (obstacle := obstacle_to(changes)):
                return {label: changes}, ""
            obstacles.append(obstacle)
        return {}, obstacles[0]

    return bench.memory.remember("fit with p-values", study_key(bench), work)


def way_back_from_firth(bench: Workbench) -> list[Check]:
    """Firth's fit may have been chosen for other data, and Explain has no menu of solvers."""
    if bench.scene.settings.solver != FIRTH.name:
        return []
    plain = bench.with_scene(bench.scene.without(["solver"])).on_complete_rows()
    if plain.run(optimum_settings(plain.scene.settings)).separated:
        return []
    text = "The classes are not separated, so the usual fit works too."
    return [Check(text, {"Use the usual fit": changing(solver=Scene.solver)})]

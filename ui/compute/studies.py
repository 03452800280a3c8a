"""The model that Explain works with: the Playground's cost, at its optimum on all complete rows."""

from collections.abc import Hashable
from dataclasses import replace

from core import Settings
from core.prepare.learning import learn_terms
from core.prepare.terms import Terms
from core.solvers import FIRTH
from data.explaining.coefficients import Coefficients, explain
from data.explaining.study import Study, study
from data.explaining.units import Unit, units_of

from .estimates import newton_seconds
from .fits import Fit, current_fit, describe_cost, optimum_settings, positive_means
from .workbench import Workbench

PROFILE_FITS = 3  # for each weight of Firth's fit, in units of one Newton fit


def study_key(bench: Workbench) -> Hashable:
    """Equal where the study is the same. Whatever is worked out from it is remembered by this."""
    complete = bench.on_complete_rows()
    return complete.data_key, optimum_settings(complete.scene.settings)


def study_of(bench: Workbench) -> tuple[Study, Fit]:
    complete = bench.on_complete_rows()

    def work() -> tuple[Study, Fit]:
        fit = current_fit(complete)
        seconds = inference_seconds(complete, fit.model.settings)
        with bench.job("Working out the standard errors", seconds):
            return study(fit.model, complete.dataset()), fit

    return bench.memory.remember("study", study_key(bench), work)


def planned_terms(bench: Workbench) -> Terms:
    """The study's terms, with no fit, and even where the degree makes too many of them."""
    complete = bench.on_complete_rows()

    def work() -> Terms:
        dataset = complete.dataset()
        return learn_terms(dataset.train.X, dataset.columns, 1, standardize=False, intercept=True)

    terms = bench.memory.remember("planned terms", complete.data_key, work)
    return replace(terms, degree=bench.scene.degree)


def inference_seconds(complete: Workbench, settings: Settings) -> float:
    """A fit with a penalty has no standard errors to work out."""
    return 0.0 if settings.l1 or settings.l2 else newton_seconds(*complete.size(settings))


def units_in_use(bench: Workbench) -> dict[int, Unit]:
    chosen = bench.scene.per
    return bench.memory.remember(
        "units", (study_key(bench), chosen), lambda: units_of(study_of(bench)[0], dict(chosen))
    )


def profile_seconds(rows: int, terms: int, settings: Settings) -> float:
    """For the intervals and p-values, which take time only with Firth's fit."""
    is_firth = settings.solver == FIRTH.name
    return newton_seconds(rows, terms) * PROFILE_FITS * terms if is_firth else 0.0


def coefficients_of(bench: Workbench) -> tuple[Coefficients, Fit]:
    found, fit = study_of(bench)

    def work() -> Coefficients:
        settings = fit.model.settings
        seconds = profile_seconds(*bench.on_complete_rows().size(settings), settings)
        with bench.job("Working out the intervals", seconds) as progress:
            return explain(found, progress)

    return bench.memory.remember("coefficients", study_key(bench), work), fit


def study_in_words(bench: Workbench) -> str:
    study, fit = study_of(bench)
    left_out = sum(study.used.left_out.values())
    size = f"N = {study.used.cases:,}" + (f"; {left_out:,} left out" if left_out else "")
    cost = describe_cost(fit.model)
    return f"Model of all complete rows ({size}): {cost}. {positive_means(bench)}"

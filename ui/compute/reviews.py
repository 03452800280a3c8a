"""The checks on Explain's model, each worked out once."""

import pandas as pd

from core.trust.linearity import PartialResiduals, partial_residuals
from core.trust.overlap import overlap_of
from data.explaining.trust.influence import Influence, most_influential
from data.explaining.trust.overlap import twin_findings
from data.explaining.trust.review import Review, review
from data.export.recipe import rows_as_table
from data.modelling.check import Check
from ui.state.fields import MOST_EDITS

from .estimates import newton_seconds
from .studies import study_key, study_of
from .workbench import Workbench

REVIEW_FITS = 2  # the checks, and trying their remedies, in units of one Newton fit


def review_of(bench: Workbench) -> Review:
    study, _ = study_of(bench)

    def work() -> Review:
        seconds = newton_seconds(*bench.on_complete_rows().size(study.model.settings))
        with bench.job(
            "Checking the model", seconds * (REVIEW_FITS if study.inference else 0.3)
        ) as progress:
            return review(study, MOST_EDITS, progress)

    return bench.memory.remember("review", study_key(bench), work)


def twins_in(bench: Workbench) -> list[Check]:
    study, _ = study_of(bench)

    def work() -> list[Check]:
        if not study.tangled:
            return []
        return list(twin_findings(study.dataset, overlap_of(study.model, study.dataset.train.X)))

    return bench.memory.remember("twins", study_key(bench), work)


def influential_rows(bench: Workbench, influence: Influence) -> pd.DataFrame:
    study, _ = study_of(bench)
    cases, about = most_influential(study.dataset, study.model, influence)
    return rows_as_table(study.dataset.columns, study.dataset.train.X[cases], about)


def residuals_along(bench: Workbench, column: int, rival: int) -> PartialResiduals:
    study, _ = study_of(bench)
    (X, y, _), subjects = study.dataset.train, study.dataset.subjects(study.dataset.train)
    return bench.memory.remember(
        "partial residuals",
        (study_key(bench), column, rival),
        lambda: partial_residuals(study.model, X, y, column, rival, subjects),
    )

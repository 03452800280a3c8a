"""Everything that the checks found."""

from dataclasses import replace

import streamlit as st

from core.losses import LOG_LOSS
from data.modelling.question_checks import column_checks, row_checks, unpooled_checks
from ui.compute.fits import optimum_settings
from ui.compute.workbench import Workbench
from ui.sections.shared.notices import show_checks


def show_all_checks(bench: Workbench) -> None:
    question = bench.question()
    checks = [*row_checks(question, bench.choices), *column_checks(question)]
    checks += unpooled_checks(question, bench.choices.unpooled)
    try:
        run = bench.run(replace(optimum_settings(bench.scene.settings), loss=LOG_LOSS.name))
        checks = bench.checks(run.model, run.separated) + checks
    finally:
        show_checks(checks)
    if not checks:
        st.success("The checks found nothing wrong with the chosen target and features.")

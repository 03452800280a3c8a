"""The lines above each tab of Explain: which model, which rows, and what is wrong with them."""

import streamlit as st

from ui.compute.scene_checks import checks_on_the_coefficients, way_back_from_firth, why_no_p_values
from ui.compute.studies import study_in_words, study_of
from ui.compute.workbench import Workbench
from ui.sections.shared.notices import show_checks


def name_the_study(bench: Workbench) -> None:
    heading = st.container(key="verdict")
    show_checks(checks_on_the_coefficients(bench))
    study, fit = study_of(bench)
    heading.text(study_in_words(bench))
    show_checks([*why_no_p_values(bench, study, fit), *way_back_from_firth(bench)], "inference")

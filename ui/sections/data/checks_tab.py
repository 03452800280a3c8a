"""Everything that the checks found."""

import streamlit as st

from ui.compute.scene_checks import checks_on_the_optimum, checks_on_the_question
from ui.compute.workbench import Workbench
from ui.sections.shared.notices import show_checks


def show_all_checks(bench: Workbench) -> None:
    checks = checks_on_the_question(bench)
    try:
        checks = checks_on_the_optimum(bench) + checks
    finally:
        show_checks(checks)
    if not checks:
        st.success("The checks found no problem with the chosen target and features.")

"""The line at the top of Evaluate and Predict that names the model."""

import streamlit as st

from ui.controls import bound
from ui.finished import Fit, current_fit
from ui.workbench import Workbench


def name_the_fit(bench: Workbench) -> Fit:
    with st.container(horizontal=True, vertical_alignment="center"):
        line = st.container(key="verdict")
        explanation = (
            "A run that was stopped early can be far from the optimum, so this is off by default."
        )
        bound.switch("as_played", "Use the run as played", explanation)
    remark = st.empty()
    fit = current_fit(bench)
    line.text(fit.headline)
    if fit.remark:
        remark.text(fit.remark)
    return fit

"""The line at the top of Evaluate and Predict that names the model."""

import streamlit as st

from ui.compute.fits import Fit, current_fit
from ui.compute.workbench import Workbench
from ui.controls.widgets import switch


def name_the_fit(bench: Workbench) -> Fit:
    with st.container(horizontal=True, vertical_alignment="center"):
        line = st.container(key="verdict")
        explanation = (
            "A run that was stopped early can be far from the optimum, so this is off by default."
        )
        switch("as_played", "Use the run as played", explanation)
    remark = st.empty()
    fit = current_fit(bench)
    line.text(fit.headline)
    if fit.remark:
        remark.text(fit.remark)
    return fit

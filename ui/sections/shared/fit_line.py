"""The line at the top of Evaluate and Predict that names the model."""

import streamlit as st

from ui.compute.fits import Fit, current_fit
from ui.compute.workbench import Workbench
from ui.controls.by_name import show_controls


def name_the_fit(bench: Workbench) -> Fit:
    with st.container(horizontal=True, vertical_alignment="center"):
        line = st.container(key="verdict")
        show_controls("as_played")
    remark = st.empty()
    fit = current_fit(bench)
    line.text(fit.headline)
    if fit.remark:
        remark.text(fit.remark)
    return fit

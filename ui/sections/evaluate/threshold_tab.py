"""The threshold explorer, and two suggestions for the threshold."""

import streamlit as st

from core import sigmoid
from core.curves import best_threshold
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.figures.threshold import THRESHOLDS
from ui.sections.shared.threshold_explorer import threshold_explorer
from ui.state.scene import changing
from ui.state.visit import change


def show_threshold(bench: Workbench, fit: Fit) -> None:
    threshold_explorer(bench, fit)
    y, probabilities = bench.dataset().train.y, sigmoid(row_scores(bench, fit)["train"])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        explanation = "How much worse it is to miss a positive than to raise a false alarm."
        miss_cost = st.number_input(
            "False alarms that one miss is worth",
            0.01,
            1000.0,
            5.0,
            1.0,
            "%g",
            help=explanation,
            width=260,
            key="miss cost",
            persist_state="session",
        )
        for aim, cost in (("Lowest cost", miss_cost), ("Best F1", None)):
            best = best_threshold(y, probabilities, THRESHOLDS, cost)
            st.button(
                f"{aim}: use {best:g}",
                key=aim,
                on_click=change,
                kwargs=changing(threshold=best),
            )
        st.caption("Both are chosen on the training rows alone.")

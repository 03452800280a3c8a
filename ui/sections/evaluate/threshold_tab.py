"""The threshold explorer, and two suggestions for the threshold."""

import streamlit as st

from core import sigmoid
from core.curves import best_threshold
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.figures.threshold import THRESHOLDS
from ui.sections.shared.threshold_explorer import threshold_explorer
from ui.state.visit import change


def show_threshold(bench: Workbench, fit: Fit) -> None:
    threshold_explorer(bench, fit)
    y, probabilities = bench.dataset().train.y, sigmoid(row_scores(bench, fit)["train"])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        miss_cost = st.number_input(
            "Cost of a false negative",
            0.01,
            1000.0,
            5.0,
            1.0,
            "%g",
            help="A false positive costs 1. With 5, one false negative is as bad as five false "
            "positives.",
            width=260,
            key="miss cost",
            persist_state="session",
        )
        for aim, cost in (("Lowest cost", miss_cost), ("Best F1", None)):
            best = best_threshold(y, probabilities, THRESHOLDS, cost)
            # Not a callback, which would hold the cost from before the visitor's typing.
            if st.button(f"{aim}: use {best:g}", key=aim):
                change(threshold=best)
                st.rerun()
        st.caption("Both thresholds are chosen on the training rows alone.")

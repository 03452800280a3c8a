"""The threshold explorer, and two suggestions for the threshold."""

from functools import partial

import streamlit as st

from core import sigmoid
from core.curves import best_threshold
from data.modelling.question import TWO
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.controls.number_box import number_box
from ui.figures.threshold import THRESHOLDS
from ui.sections.shared.threshold_explorer import threshold_explorer
from ui.state.fields import Field
from ui.state.value_kinds import Number
from ui.state.visit import change, visit

MISS_COST = Field("miss cost", Number(0.01, 1000.0), "Cost of a false negative")
NEEDS_TWO_CLASSES = (
    "A threshold needs two classes: a row is predicted positive when its probability is at least "
    "the threshold. This model has more classes, and it predicts the one with the highest "
    "probability. To use a threshold, put the classes into two groups. You can then choose the "
    "groups in the sidebar."
)


def show_threshold(bench: Workbench, fit: Fit) -> None:
    if fit.model.is_softmax:
        st.info(NEEDS_TWO_CLASSES)
        if st.button("Change to two classes"):
            change(classes=TWO)
            st.rerun()  # the whole page, since the sidebar changes too
        return
    threshold_explorer(bench, fit)
    here = visit()
    y, probabilities = bench.dataset().train.y, sigmoid(row_scores(bench, fit)["train"])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number_box(
            MISS_COST,
            here.miss_cost,
            keep=partial(setattr, here, "miss_cost"),
            width=260,
            help="A false positive costs 1. With 5, one false negative is as bad as five false "
            "positives.",
        )
        for aim, cost in (("Lowest cost", here.miss_cost), ("Best F1", None)):
            best = best_threshold(y, probabilities, THRESHOLDS, cost)
            # Not a callback, which would hold the cost from before the visitor's typing.
            if st.button(f"{aim}: use {best:g}", key=aim):
                refusal = [each for each in here.notices if each.startswith(MISS_COST.label)]
                change(threshold=best)
                here.notices += refusal  # it says that the cost is still the old one
                st.rerun()
        st.caption("Both thresholds are chosen on the training rows alone.")

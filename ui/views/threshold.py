"""The threshold under the finger, and two suggestions for it."""

import numpy as np
import streamlit as st

from core import sigmoid
from core.curves import best_threshold
from ui.figures.threshold import THRESHOLDS, threshold_panels, threshold_timeline
from ui.finished import Fit, row_scores
from ui.player.component import project
from ui.session import change, remember
from ui.workbench import Workbench


def threshold_explorer(bench: Workbench, fit: Fit) -> None:
    dataset = bench.dataset()
    panels = remember(
        "threshold panels",
        (bench.data_key, fit.model.settings, fit.headline),
        lambda: threshold_panels(dataset, row_scores(bench, fit)[dataset.judged_on], fit.headline),
    )
    timeline = threshold_timeline(bench.view.threshold)
    project(
        "threshold-explorer",
        "What the threshold does.",
        panels,
        "quad",
        timeline,
        lambda event: change(
            threshold=float(np.clip(event["value"], THRESHOLDS[0], THRESHOLDS[-1]))
        ),
    )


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
            st.button(f"{aim}: use {best:g}", key=aim, on_click=change, kwargs={"threshold": best})
        st.caption("Both are chosen on the training rows alone.")

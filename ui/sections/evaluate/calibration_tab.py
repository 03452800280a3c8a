"""Whether the probabilities mean what they say."""

import streamlit as st

from core import sigmoid
from core.baseline import baseline
from core.curves import calibration
from core.metrics import brier_score
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.figures.stills import calibration_panel
from ui.figures.style import ROWS_NAMES, written
from ui.player.component import project


def show_calibration(bench: Workbench, fit: Fit) -> None:
    dataset = bench.dataset()
    name = dataset.judged_on
    y, probabilities = dataset.parts[name].y, sigmoid(row_scores(bench, fit)[name])
    chart, words = st.columns((3, 2))
    with chart:
        project(
            "calibration",
            "Calibration.",
            [calibration_panel(calibration(y, probabilities), ROWS_NAMES[name])],
            "row lp-tall",
        )
    guessed = baseline(dataset.train.y, y)["brier"]
    words.metric(f"Brier score on the {ROWS_NAMES[name]}", written(brier_score(y, probabilities)))
    words.write(
        "This is the mean squared gap between probability and outcome. It is not halved, as MSE is "
        "in this app. Giving every row the training rows' share of positives gets "
        f"{guessed:.3f}.\n\n"
        "A model is calibrated if, of the rows that it gives 70%, about 70% are positive. Then the "
        "dots lie on the diagonal. A long interval means that few rows have that probability."
    )

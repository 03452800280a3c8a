"""Whether the probabilities mean what they say."""

import streamlit as st

from core import sigmoid
from core.arrays import Floats
from core.baseline import baseline
from core.curves import calibration
from core.metrics import brier_score
from core.softmax import softmax
from data.modelling.dataset import Dataset
from data.phrases import quoted
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.figures.panel import Panel
from ui.figures.stills import calibration_panel
from ui.figures.style import ROWS_NAMES, short_names, written
from ui.player.component import project

ABOUT_TWO = (
    "This is the mean squared gap between probability and outcome. It is not halved, as MSE is in "
    "this app. Giving every row the training rows' share of positives gets {:.3f}.\n\n"
    "A model is calibrated if, of the rows that it gives 70%, about 70% are positive."
)
ABOUT_CLASSES = (
    "This is the squared gap between probability and outcome, added up over all the classes, and "
    "averaged over the rows. It is not halved, as MSE is in this app. A model that uses no "
    "feature, only the size of each class, gets {:.3f}.\n\n"
    "A model is calibrated if, of the rows where it gives a class 70%, about 70% are of that class."
)


def show_calibration(bench: Workbench, fit: Fit) -> None:
    dataset = bench.dataset()
    name = dataset.judged_on
    y, scores = dataset.parts[name].y, row_scores(bench, fit)[name]
    chart, words = st.columns((3, 2))
    if fit.model.is_softmax:
        probabilities, about = softmax(scores), ABOUT_CLASSES
        with words:
            panel = _chosen_class(dataset, probabilities)
    else:
        probabilities, about = sigmoid(scores), ABOUT_TWO
        panel = calibration_panel(calibration(y, probabilities), ROWS_NAMES[name])
    with chart:
        project("calibration", "Calibration.", [panel], "row lp-tall")
    words.metric(f"Brier score on the {ROWS_NAMES[name]}", written(brier_score(y, probabilities)))
    words.write(
        f"{about.format(baseline(dataset.train.y, y)['brier'])} Then the dots lie on the diagonal. "
        "A long interval means that few rows have that probability."
    )


def _chosen_class(dataset: Dataset, probabilities: Floats) -> Panel:
    y, rows = dataset.parts[dataset.judged_on].y, ROWS_NAMES[dataset.judged_on]
    names = list(map(quoted, short_names(dataset.question.class_names, 24)))
    options = ["Each row's predicted class", *names]
    chosen = st.selectbox("Show the probability of", options)
    if chosen not in names:
        bins = calibration(probabilities.argmax(axis=1) == y, probabilities.max(axis=1))
        return calibration_panel(
            bins, rows, "predicted correctly", "probability of the predicted class"
        )
    index = names.index(chosen)
    bins = calibration(y == index, probabilities[:, index])
    return calibration_panel(bins, rows, chosen, f"probability of {chosen}")

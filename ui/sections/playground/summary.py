"""What matters most about an uploaded file: how well it is predicted, and from which features."""

from pathlib import Path

import numpy as np
import streamlit as st

from core import Run
from core.baseline import baseline
from core.inspection import feature_influence
from core.losses import LOG_LOSS
from data.modelling.dataset import Dataset
from data.phrases import named
from ui.state.tabs import Tab
from ui.state.visit import change

MOST_NAMED, MOST_ROWS = 3, 5_000
HOW_RANKED = (
    "These features change the score most from one training row to another, in the model at the "
    "last step. This does not show that they cause the outcome."
)


def leading_features(dataset: Dataset, run: Run) -> list[str]:
    """None, unless the run has learned more than always guessing knows."""
    X, y, _ = dataset.train
    if len(dataset.columns) < 2 or run.log_losses[-1] >= baseline(y, y)[LOG_LOSS.name]:
        return []
    rows = np.random.default_rng(0).choice(len(X), min(len(X), MOST_ROWS), replace=False)
    influence = feature_influence(run.model, X[rows])
    order = np.argsort(-influence)[: min(MOST_NAMED, len(influence) - 1)]
    return [dataset.columns[column].name for column in order if influence[column] > 0]


def show_summary(accuracy: str, features: list[str], evaluate: Path) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="summary"):
        st.text(accuracy)
        if features:
            st.text(f"Most important: {named(features)}.", help=HOW_RANKED)
        if st.button("See every feature →", type="tertiary"):
            change(tab=Tab.COEFFICIENTS.word)
            st.switch_page(evaluate)

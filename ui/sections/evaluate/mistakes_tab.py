"""The rows that the model gets most confidently wrong."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from core import sigmoid
from core.arrays import Floats, Labels
from core.class_report import class_mistakes
from core.inspection import mistakes
from core.softmax import softmax
from data.export.recipe import rows_as_table
from data.phrases import quoted
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.figures.style import ROWS_NAMES
from ui.safe_text import show_caption

WORST = 25


def show_mistakes(bench: Workbench, fit: Fit) -> None:
    dataset, scores = bench.dataset(), row_scores(bench, fit)
    name = st.radio(
        "Rows",
        list(reversed(dataset.parts)),
        format_func=lambda part: ROWS_NAMES[part].capitalize(),
        horizontal=True,
        label_visibility="collapsed",
    )
    (X, y, lines), z = dataset.parts[name], scores[name]
    classes = dataset.question.class_names
    if fit.model.is_softmax:
        wrong = class_mistakes(y, z)
        worst = wrong[:WORST]
        beliefs = _about_classes(classes, y[worst], softmax(z[worst]))
    else:
        wrong = mistakes(y, z, bench.scene.threshold)
        worst = wrong[:WORST]
        beliefs = {f"probability of {classes[1]}": sigmoid(z[worst]).round(4)}
    added = {
        "line": [f"{line:,}" if line > 0 else "added" for line in lines[worst]],
        "actual": [classes[int(label)] for label in y[worst]],
        **beliefs,
    }
    table = rows_as_table(dataset.columns, X[worst], added)
    show_caption(
        f"The model gets {len(wrong):,} of the {len(y):,} {ROWS_NAMES[name]} wrong. These "
        "are the ones that it was most sure of. Look them up by line in your file: they often "
        f"have a wrong {quoted(dataset.question.target)} or a typing mistake."
    )
    st.dataframe(
        table,
        hide_index=True,
        placeholder="missing",
        height="content",
        alt="The most confidently wrong rows",
    )


def _about_classes(classes: Sequence[str], y: Labels, probabilities: Floats) -> dict[str, Any]:
    return {
        "predicted": [classes[index] for index in probabilities.argmax(axis=1)],
        "probability of the predicted class": probabilities.max(axis=1).round(4),
        "probability of the real class": probabilities[np.arange(len(y)), y].round(4),
    }

"""Cross-validation on the training rows, and the penalty strength that it prefers."""

import pandas as pd
import streamlit as st

from core.losses import LOG_LOSS
from ui.compute.estimates import refuse_long_work
from ui.compute.fits import (
    SEARCH,
    Fit,
    folds_of,
    optimum_settings,
    search_penalty,
    search_seconds,
)
from ui.compute.workbench import Workbench
from ui.figures.stills import penalty_panel
from ui.figures.style import written
from ui.hosting.jobs import LONG
from ui.player.component import project
from ui.sections.shared.notices import explaining_problems
from ui.state.visit import change


def show_validation(bench: Workbench, fit: Fit) -> None:
    folds, penalty = st.columns((2, 3), gap="medium")
    with folds, explaining_problems():
        _folds(bench, fit)
    with penalty, explaining_problems():
        _penalty(bench)


def _folds(bench: Workbench, fit: Fit) -> None:
    folds = folds_of(bench, fit)
    figures = pd.DataFrame(
        {"Accuracy": folds.accuracy, "AUC": folds.auc, LOG_LOSS.title: folds.log_loss}
    )
    summary = pd.DataFrame({"**Mean**": figures.mean(), "Standard deviation": figures.std()}).T
    st.subheader(f"{len(folds.log_loss)} folds of the training rows", anchor=False)
    st.table(pd.concat([figures.rename(lambda fold: f"Fold {fold + 1}"), summary]).map(written))
    about = "Accuracy is at threshold 0.5."
    if fit.model.is_softmax:
        about = "AUC is the macro average of each class's AUC against the rest."
    st.caption(
        "Each fold is scored by a model that was prepared and trained on the others. The spread "
        f"shows how much a score depends on the split. {about}"
    )


def _penalty(bench: Workbench) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("The best penalty", anchor=False, width="content")
        kind = st.radio(
            "Kind of regularisation",
            ["l2", "l1"],
            format_func=str.upper,
            horizontal=True,
            label_visibility="collapsed",
        )
    if reason := bench.scene.set_aside.get(kind):
        st.info(reason)
        return
    settings = bench.scene.settings
    seconds = search_seconds(bench, settings, kind)
    refuse_long_work(SEARCH, seconds)
    asked = hash((bench.data_key, optimum_settings(settings), kind))
    if seconds > LONG and st.session_state.get("penalty search") != asked:
        st.button(
            f"Search (about {seconds:.0f} seconds)",
            on_click=st.session_state.update,
            args=({"penalty search": asked},),
        )
        return
    search = search_penalty(bench, settings, kind)
    project("penalty-search", "The cross-validated penalty.", [penalty_panel(search, kind.upper())])
    is_applied = bench.scene[kind] == search.best
    label = f"{kind.upper()} = {search.best:g}"
    st.button(
        f"{label} is in use" if is_applied else f"Use {label}",
        type="primary",
        disabled=is_applied,
        on_click=change,
        kwargs={kind: search.best},
    )

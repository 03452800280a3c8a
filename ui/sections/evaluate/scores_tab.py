"""Test and training scores, beside the baseline and with their intervals."""

import streamlit as st

from core.report import Report
from ui.compute.fits import Fit, row_scores
from ui.compute.scores import NO_TEST_SET, reports_of, score_table
from ui.compute.workbench import Workbench
from ui.figures.confusion import confusion_panel
from ui.figures.each_class import class_roc_panel, class_scores_panel
from ui.player.component import project


def show_scores(bench: Workbench, fit: Fit) -> None:
    dataset, reports = bench.dataset(), reports_of(bench, fit)
    if dataset.judged_on == "train":
        st.warning(NO_TEST_SET)
    st.table(score_table(dataset, reports, fit.model.is_softmax, "**{}**"))
    matrices = [confusion_panel(each.counts, dataset, name) for name, each in reports.items()]
    project("confusion-matrices", "The confusion matrices.", matrices, "row lp-snug")
    judged = reports[dataset.judged_on]
    one_row = f"One more correct row would raise the accuracy by {1 / int(judged.counts.rows):.2g}."
    if fit.model.is_softmax:
        st.caption(
            f"The model predicts the class with the highest probability. {one_row} Always guessing "
            "answers with the training rows' most common class, and takes its probabilities from "
            "the sizes of the classes."
        )
        _each_class(bench, fit, judged)
    else:
        st.caption(
            f"At threshold {bench.scene.threshold:g}. {one_row} Always guessing answers with the "
            "training rows' more common class, and gives every row their share of positives as "
            "its probability."
        )


def _each_class(bench: Workbench, fit: Fit, judged: Report) -> None:
    dataset = bench.dataset()
    curves = bench.memory.remember(
        "ROC curves",
        (bench.data_key, fit.model.settings),
        lambda: class_roc_panel(dataset, row_scores(bench, fit)[dataset.judged_on]),
    )
    panels = [class_scores_panel(dataset, judged), curves]
    project("each-class", "Each class against the rest.", panels, "row lp-tall lp-uneven")

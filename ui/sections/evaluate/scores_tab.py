"""Test and training scores, beside the baseline and with their intervals."""

import pandas as pd
import streamlit as st

from core.baseline import baseline
from core.class_report import class_report
from core.losses import LOG_LOSS
from core.report import Report, report
from data.modelling.dataset import Dataset
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.figures.confusion import confusion_panel
from ui.figures.each_class import class_roc_panel, class_scores_panel
from ui.figures.scoreboard import METRICS
from ui.figures.style import written, written_interval
from ui.player.component import project

NAMES = METRICS | {"auc": "AUC", LOG_LOSS.name: LOG_LOSS.title}
MEANINGS = {
    "accuracy": "Share of rows that are predicted correctly",
    "precision": "Share of predicted positives that are really positive",
    "recall": "Share of positive rows that are predicted positive",
    "f1": "The harmonic mean of precision and recall",
    "auc": "Chance that a positive row gets a higher probability than a negative one",
    LOG_LOSS.name: "Cost of the probabilities; lower is better",
}
MACRO_MEANINGS = MEANINGS | {
    "precision": "Macro average: the mean of the classes' precisions",
    "recall": "Macro average: the mean of the classes' recalls",
    "f1": "Macro average: the mean of the classes' F1 scores",
    "auc": "Macro average of each class's AUC against the rest",
}
NO_TEST_SET = "There is no test set. These training scores are probably too good."


def show_scores(bench: Workbench, fit: Fit) -> None:
    dataset, reports = bench.dataset(), _reports(bench, fit)
    if dataset.judged_on == "train":
        st.warning(NO_TEST_SET)
    _score_table(dataset, reports, MACRO_MEANINGS if fit.model.is_softmax else MEANINGS)
    matrices = [confusion_panel(each.counts, dataset, name) for name, each in reports.items()]
    project("confusion-matrices", "The confusion matrices.", matrices, "row lp-snug")
    judged = reports[dataset.judged_on]
    one_row = f"One more correct row would raise the accuracy by {1 / int(judged.counts.rows):.2g}."
    if fit.model.is_softmax:
        st.caption(
            f"The model predicts the class with the highest probability. {one_row} Always guessing "
            "answers with the training rows' most common class, and gives every row their class "
            "shares as its probabilities."
        )
        _each_class(bench, fit, judged)
    else:
        st.caption(
            f"At threshold {bench.scene.threshold:g}. {one_row} Always guessing answers with the "
            "training rows' more common class, and gives every row their share of positives as "
            "its probability."
        )


def _reports(bench: Workbench, fit: Fit) -> dict[str, Report]:
    """The test rows' first."""
    dataset, scores, threshold = bench.dataset(), row_scores(bench, fit), bench.scene.threshold

    def of(name: str) -> Report:
        y, subjects = dataset.parts[name].y, dataset.subjects(dataset.parts[name])
        if fit.model.is_softmax:
            return class_report(y, scores[name], subjects)
        return report(y, scores[name], threshold, subjects)

    return bench.memory.remember(
        "reports",
        (bench.data_key, fit.model.settings, threshold),
        lambda: {name: of(name) for name in reversed(dataset.parts)},
    )


def _score_table(dataset: Dataset, reports: dict[str, Report], meanings: dict[str, str]) -> None:
    judged = dataset.judged_on
    columns: dict[str, list[str]] = {}
    for name, each in reports.items():
        estimates = each.estimates.values()
        heading = f"{name.capitalize()} ({int(each.counts.rows):,} rows)"
        columns[heading] = [
            f"**{written(e.value)}**" if name == judged else written(e.value) for e in estimates
        ]
        if name == judged:
            columns["95% interval"] = [written_interval(e.low, e.high) for e in estimates]
    guessed = baseline(dataset.train.y, dataset.parts[judged].y)
    columns["Always guessing"] = [written(guessed[name]) for name in NAMES]
    st.table(pd.DataFrame(columns | {"Meaning": list(meanings.values())}, list(NAMES.values())))


def _each_class(bench: Workbench, fit: Fit, judged: Report) -> None:
    dataset = bench.dataset()
    curves = bench.memory.remember(
        "ROC curves",
        (bench.data_key, fit.model.settings),
        lambda: class_roc_panel(dataset, row_scores(bench, fit)[dataset.judged_on]),
    )
    panels = [class_scores_panel(dataset, judged), curves]
    project("each-class", "Each class against the rest.", panels, "row lp-tall lp-uneven")

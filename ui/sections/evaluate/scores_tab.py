"""Test and training scores, beside the baseline and with their intervals."""

import pandas as pd
import streamlit as st

from core.baseline import baseline
from core.class_report import class_report
from core.losses import LOG_LOSS
from core.report import Estimate, Report, report
from data.modelling.dataset import Dataset
from data.phrases import named
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.figures.class_roc import class_roc_panel
from ui.figures.confusion import confusion_panel
from ui.figures.scoreboard import METRICS
from ui.figures.style import ROWS_NAMES, short_names, written
from ui.player.component import project
from ui.safe_text import as_typed, show_caption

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
NO_BREAK = "\N{NO-BREAK SPACE}"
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
            columns["95% interval"] = list(map(_interval, estimates))
    guessed = baseline(dataset.train.y, dataset.parts[judged].y)
    columns["Always guessing"] = [written(guessed[name]) for name in NAMES]
    st.table(pd.DataFrame(columns | {"Meaning": list(meanings.values())}, list(NAMES.values())))


def _interval(estimate: Estimate) -> str:
    _, low, high = estimate
    return f"{low:.2f} to {high:.2f}" if low <= high else "undefined"


def _each_class(bench: Workbench, fit: Fit, judged: Report) -> None:
    dataset = bench.dataset()
    names, rows = dataset.question.class_names, ROWS_NAMES[dataset.judged_on]
    figures = [
        {NAMES[name]: _with_interval(estimate) for name, estimate in each.items()}
        for each in judged.each_class
    ]
    words, chart = st.columns((3, 2))
    with words:
        st.markdown(f"**Each class against the rest,** on the {rows}, with 95% intervals")
        st.table(pd.DataFrame(figures, list(map(as_typed, short_names(names, 24)))))
        show_caption(_about_undefined(short_names(names, 40), judged, rows))
    with chart:
        curves = bench.memory.remember(
            "ROC curves",
            (bench.data_key, fit.model.settings),
            lambda: class_roc_panel(dataset, row_scores(bench, fit)[dataset.judged_on]),
        )
        project("class-roc", "The ROC curve of each class.", [curves], "row lp-tall")


def _with_interval(estimate: Estimate) -> str:
    if pd.isna(estimate.value):
        return written(estimate.value)
    return f"**{written(estimate.value)}** ({_interval(estimate).replace(' ', NO_BREAK)})"


def _about_undefined(names: list[str], judged: Report, rows: str) -> str:
    def lacking(figure: str) -> str:
        pairs = zip(names, judged.each_class, strict=True)
        return named([name for name, each in pairs if pd.isna(each[figure].value)])

    sentences = ["A macro average leaves out a class whose value is undefined."]
    if never_predicted := lacking("precision"):
        sentences.append(
            f"Precision is undefined where a class is never predicted: {never_predicted}."
        )
    if absent := lacking("recall"):
        sentences.append(f"Recall and AUC are undefined where a class has no {rows}: {absent}.")
    sentences.append(
        "Always guessing predicts one class, so its precision is that of this class alone."
    )
    return " ".join(sentences)

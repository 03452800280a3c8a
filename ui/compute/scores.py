"""The scores of a fit, and their table."""

import pandas as pd

from core.baseline import baseline
from core.class_report import class_report
from core.losses import LOG_LOSS
from core.report import Report, report
from data.modelling.dataset import Dataset
from ui.figures.scoreboard import METRICS
from ui.figures.style import written, written_interval

from .fits import Fit, row_scores
from .workbench import Workbench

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


def reports_of(bench: Workbench, fit: Fit) -> dict[str, Report]:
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


def score_table(
    dataset: Dataset, reports: dict[str, Report], is_softmax: bool, stress: str = "{}"
) -> pd.DataFrame:
    """`stress` is the format of the scores that judge the model."""
    meanings = MACRO_MEANINGS if is_softmax else MEANINGS
    judged = dataset.judged_on
    columns: dict[str, list[str]] = {}
    for name, each in reports.items():
        estimates = each.estimates.values()
        heading = f"{name.capitalize()} ({int(each.counts.rows):,} rows)"
        columns[heading] = [
            stress.format(written(e.value)) if name == judged else written(e.value)
            for e in estimates
        ]
        if name == judged:
            columns["95% interval"] = [written_interval(e.low, e.high) for e in estimates]
    guessed = baseline(dataset.train.y, dataset.parts[judged].y)
    columns["Always guessing"] = [written(guessed[name]) for name in NAMES]
    return pd.DataFrame(columns | {"Meaning": list(meanings.values())}, list(NAMES.values()))

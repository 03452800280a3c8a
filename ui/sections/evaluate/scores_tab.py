"""Test and training scores, beside the baseline and with their intervals."""

import pandas as pd
import streamlit as st

from core.baseline import baseline
from core.losses import LOG_LOSS
from core.metrics import Confusion
from core.report import Report, report
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.figures.scoreboard import METRICS
from ui.figures.style import written

NAMES = METRICS | {"auc": "AUC", LOG_LOSS.name: LOG_LOSS.title}
MEANINGS = {
    "accuracy": "Share of rows that are right",
    "precision": "Share of predicted positives that are real",
    "recall": "Share of real positives that are found",
    "f1": "Precision and recall in one",
    "auc": "Chance that a positive row outscores a negative one",
    LOG_LOSS.name: "Cost of the probabilities; lower is better",
}
NO_TEST_SET = "There is no test set. These are training scores, which flatter the model."


def show_scores(bench: Workbench, fit: Fit) -> None:
    dataset, threshold = bench.dataset(), bench.scene.threshold
    scores, judged = row_scores(bench, fit), dataset.judged_on
    reports = bench.memory.remember(
        "reports",
        (bench.data_key, fit.model.settings, threshold),
        lambda: {
            name: report(part.y, scores[name], threshold, dataset.subjects(part))
            for name, part in dataset.parts.items()
        },
    )
    if judged == "train":
        st.warning(NO_TEST_SET)
    columns: dict[str, list[str]] = {}
    for name, each in reversed(reports.items()):
        estimates = each.estimates.values()
        heading = f"{name.capitalize()} ({int(each.counts.rows):,} rows)"
        columns[heading] = [
            f"**{written(e.value)}**" if name == judged else written(e.value) for e in estimates
        ]
        if name == judged:
            columns["95% interval"] = [
                f"{e.low:.2f} to {e.high:.2f}" if e.low <= e.high else "undefined"
                for e in estimates
            ]
    guessed = baseline(dataset.train.y, dataset.parts[judged].y)
    columns["Always guessing"] = [written(guessed[name]) for name in NAMES]
    st.table(pd.DataFrame(columns | {"Meaning": list(MEANINGS.values())}, list(NAMES.values())))
    _counts(reports)
    one_row = 1 / int(reports[judged].counts.rows)
    st.caption(
        f"At threshold {threshold:g}. One row more or less right moves the accuracy by "
        f"{one_row:.2g}. "
        "Always guessing answers with the training rows' commoner class, and gives every row their "
        "share of positives as its probability."
    )


def _counts(reports: dict[str, Report]) -> None:
    words = ("Positives found", "False alarms", "Positives missed", "Negatives cleared")
    rows: dict[str, Confusion] = {
        name.capitalize(): each.counts for name, each in reversed(reports.items())
    }
    st.table(
        pd.DataFrame(
            [[f"{int(n):,}" for n in counts] for counts in rows.values()], list(rows), list(words)
        )
    )

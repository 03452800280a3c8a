"""Test and training scores, beside the baseline and with their intervals."""

import pandas as pd
import streamlit as st

from core.baseline import baseline
from core.losses import LOG_LOSS
from core.metrics import Confusion
from core.report import report
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.figures.scoreboard import METRICS
from ui.figures.style import ROWS_NAMES, written
from ui.safe_text import as_typed

NAMES = METRICS | {"auc": "AUC", LOG_LOSS.name: LOG_LOSS.title}
MEANINGS = {
    "accuracy": "Share of rows that are predicted correctly",
    "precision": "Share of predicted positives that are really positive",
    "recall": "Share of positive rows that are predicted positive",
    "f1": "The harmonic mean of precision and recall",
    "auc": "Chance that a positive row gets a higher probability than a negative one",
    LOG_LOSS.name: "Cost of the probabilities; lower is better",
}
NO_TEST_SET = "There is no test set. These training scores are probably too good."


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
    for place, (name, each) in zip(st.columns(2), reversed(reports.items()), strict=False):
        with place:
            _confusion_matrix(each.counts, dataset.question.class_names, ROWS_NAMES[name])
    one_row = 1 / int(reports[judged].counts.rows)
    st.caption(
        f"At threshold {threshold:g}. One more correct row would raise the accuracy by "
        f"{one_row:.2g}. "
        "Always guessing answers with the training rows' more common class, and gives every row "
        "their share of positives as its probability."
    )


def _confusion_matrix(counts: Confusion, class_names: tuple[str, ...], rows: str) -> None:
    no, yes = map(as_typed, class_names)
    tp, fp, fn, tn = (f"**{int(count):,}**" for count in counts)
    cells = {
        f"Predicted {yes}": [f"{tp} true positives", f"{fp} false positives"],
        f"Predicted {no}": [f"{fn} false negatives", f"{tn} true negatives"],
    }
    st.markdown(f"**Confusion matrix** of the {rows}")
    st.table(pd.DataFrame(cells, [f"Actually {yes}", f"Actually {no}"]))

"""Evaluate's first tabs: the scores, the threshold, calibration and the worst mistakes."""

import numpy as np
import pandas as pd
import streamlit as st

from core import sigmoid
from core.curves import best_threshold, calibration
from core.losses import log_odds
from core.metrics import Confusion, always_guess, brier_score, mean_cost
from core.report import Report, report
from data.phrases import quoted
from data.recipe import features_as_table
from data.scoring import append_columns
from ui.figures.scoreboard import METRICS
from ui.figures.stills import calibration_panel
from ui.figures.style import written
from ui.figures.threshold import THRESHOLDS, threshold_panels, threshold_timeline
from ui.finished import Fit, row_scores
from ui.player.component import project
from ui.session import change, remember
from ui.text import show_caption
from ui.workbench import Workbench

NAMES = METRICS | {"auc": "AUC", "log_loss": "Log-loss"}
MEANINGS = {
    "accuracy": "Share of rows that are right",
    "precision": "Share of predicted positives that are real",
    "recall": "Share of real positives that are found",
    "f1": "Precision and recall in one",
    "auc": "Chance that a positive row outscores a negative one",
    "log_loss": "Cost of the probabilities; lower is better",
}
ROWS_NAMES = {"train": "training rows", "test": "test rows"}
NO_TEST_SET = "There is no test set. These are training scores, which flatter the model."
WORST = 25


def show_scores(bench: Workbench, fit: Fit) -> None:
    dataset, threshold = bench.dataset(), bench.view.threshold
    scores, judged = row_scores(bench, fit), dataset.judged_on
    reports = remember(
        "reports",
        (bench.data_key, fit.model.settings, threshold),
        lambda: {
            name: report(part.y, scores[name], threshold) for name, part in dataset.parts.items()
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
    columns["Always guessing"] = _baseline(bench)
    st.table(pd.DataFrame(columns | {"Meaning": list(MEANINGS.values())}, list(NAMES.values())))
    _counts(reports)
    one_row = 1 / int(reports[judged].counts.rows)
    st.caption(
        f"At threshold {threshold:g}. One row more or less right moves the accuracy by "
        f"{one_row:.2g}. "
        "Always guessing answers with the training rows' commoner class, and gives every row their "
        "share of positives as its probability."
    )


def _baseline(bench: Workbench) -> list[str]:
    dataset = bench.dataset()
    y = dataset.parts[dataset.judged_on].y
    counts = always_guess(dataset.train.y, y)
    cost = mean_cost(y, np.full(len(y), log_odds(dataset.train.y.mean())))
    area = 0.5 if 0 < y.sum() < len(y) else np.nan
    return [
        written(float(value))
        for value in (*(getattr(counts, name) for name in METRICS), area, cost)
    ]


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


def threshold_explorer(bench: Workbench, fit: Fit) -> None:
    dataset = bench.dataset()
    panels = remember(
        "threshold panels",
        (bench.data_key, fit.model.settings),
        lambda: threshold_panels(dataset, row_scores(bench, fit)[dataset.judged_on]),
    )
    timeline = threshold_timeline(bench.view.threshold)
    project(
        "threshold-explorer",
        "What the threshold does.",
        panels,
        "quad",
        timeline,
        lambda event: change(
            threshold=float(np.clip(event["value"], THRESHOLDS[0], THRESHOLDS[-1]))
        ),
    )


def show_threshold(bench: Workbench, fit: Fit) -> None:
    threshold_explorer(bench, fit)
    y, probabilities = bench.dataset().train.y, sigmoid(row_scores(bench, fit)["train"])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        explanation = "How much worse it is to miss a positive than to raise a false alarm."
        miss_cost = st.number_input(
            "False alarms that one miss is worth",
            0.01,
            1000.0,
            5.0,
            1.0,
            "%g",
            help=explanation,
            width=260,
            key="miss cost",
            persist_state="session",
        )
        for aim, cost in (("Lowest cost", miss_cost), ("Best F1", None)):
            best = best_threshold(y, probabilities, THRESHOLDS, cost)
            st.button(f"{aim}: use {best:g}", key=aim, on_click=change, kwargs={"threshold": best})
        st.caption("Both are chosen on the training rows alone.")


def show_calibration(bench: Workbench, fit: Fit) -> None:
    dataset = bench.dataset()
    name = dataset.judged_on
    y, probabilities = dataset.parts[name].y, sigmoid(row_scores(bench, fit)[name])
    chart, words = st.columns((3, 2))
    with chart:
        project(
            "calibration",
            "Calibration.",
            [calibration_panel(calibration(y, probabilities), ROWS_NAMES[name])],
            "row lp-tall",
        )
    guessed = brier_score(y, np.full(len(y), dataset.train.y.mean()))
    words.metric(f"Brier score on the {ROWS_NAMES[name]}", written(brier_score(y, probabilities)))
    words.write(
        "This is the mean squared gap between probability and outcome; always guessing gets "
        f"{guessed:.3f}.\n\n"
        "A model is calibrated if, of the rows that it gives 70%, about 70% are positive. Then the "
        "dots lie on the diagonal. A long whisker means that the band holds few rows."
    )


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
    wrong = np.flatnonzero((z >= log_odds(bench.view.threshold)) != y)
    worst = wrong[np.argsort(np.where(y, z, -z)[wrong], kind="stable")[:WORST]]
    classes = dataset.question.class_names
    added = {
        "line": [f"{line:,}" if line > 0 else "added" for line in lines[worst]],
        "really": [classes[int(label)] for label in y[worst]],
        f"probability of {classes[1]}": sigmoid(z[worst]).round(4),
    }
    table = append_columns(features_as_table(dataset.columns, X[worst]), added)
    table = table[[*table.columns[-3:], *table.columns[:-3]]]
    show_caption(
        f"The model gets {len(wrong):,} of the {len(y):,} {ROWS_NAMES[name]} wrong, and "
        "was surest of "
        f"these. Look them up by line: a wrong {quoted(dataset.question.target)} or a typing slip "
        "often shows here."
    )
    st.dataframe(
        table,
        hide_index=True,
        placeholder="missing",
        height="content",
        alt="The most confidently wrong rows",
    )

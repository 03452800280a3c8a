"""The control for what a row stands for."""

import streamlit as st

from data.modelling.cases import CASE, COUNT, FAILURES, SUBJECT, TRIALS
from data.modelling.question import row_columns
from data.modelling.question_checks import row_checks
from ui.compute.workbench import Workbench
from ui.controls.widgets import pick
from ui.sections.shared.notices import show_checks
from ui.state.visit import change

KINDS = {
    CASE: "One case",
    COUNT: "Several cases, with a count",
    TRIALS: "Successes out of trials",
    FAILURES: "Successes and failures",
    SUBJECT: "One of a subject's several rows",
}
COLUMN_LABELS = {COUNT: "Counts", TRIALS: "Trials", FAILURES: "Failures", SUBJECT: "Subjects"}
EXPLANATION = (
    "Usually each row is one case. A summary table has a row for each group of cases. With "
    "successes, choose their column as the target. A subject is someone or something that was "
    "observed more than once."
)


def show_row_meaning(bench: Workbench) -> None:
    table, question = bench.table(), bench.question()
    rows, target = question.rows, bench.choices.target
    kinds = {k: name for k, name in KINDS.items() if k == CASE or row_columns(table, k, target)}
    with st.container(horizontal=True):
        pick(
            "row",
            "What a row stands for",
            rows.kind,
            kinds,
            lambda kind: change(row=kind, row_column=None),
            help=EXPLANATION,
            width=290,
        )
        if rows.kind != CASE:
            pick(
                "row_column",
                f"{COLUMN_LABELS[rows.kind]} are in",
                rows.column,
                {name: name for name in row_columns(table, rows.kind, target)},
                lambda name: change(row=rows.kind, row_column=name),
                width=220,
            )
    show_checks(row_checks(question, bench.choices), "rows")

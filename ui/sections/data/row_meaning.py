"""The control for what a row stands for."""

import streamlit as st

from data.modelling.cases import CASE, COUNT, FAILURES, SUBJECT, TRIALS
from data.modelling.question import row_columns
from data.modelling.question_checks import row_checks
from ui.compute.workbench import Workbench
from ui.controls.from_records import field_menu
from ui.controls.widgets import pick
from ui.sections.shared.notices import show_checks
from ui.state.fields import FIELDS
from ui.state.visit import change

COLUMN_LABELS = {COUNT: "Counts", TRIALS: "Trials", FAILURES: "Failures", SUBJECT: "Subjects"}


def show_row_meaning(bench: Workbench) -> None:
    table, question = bench.table(), bench.question()
    rows, target = question.rows, bench.choices.target
    kinds = {
        k: name
        for k, name in FIELDS["row"].labels.items()
        if k == CASE or row_columns(table, k, target)
    }
    with st.container(horizontal=True):
        field_menu("row", rows.kind, kinds, lambda kind: change(row=kind, row_column=None))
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

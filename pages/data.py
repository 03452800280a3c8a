"""Was my file read correctly, and what is wrong with it?"""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from core import InputError
from data.modelling.question_checks import column_checks, row_checks, unpooled_checks
from data.samples import SAMPLES
from ui.controls.bound import open_tab
from ui.finished import finished_settings
from ui.navigation import page
from ui.session import visit
from ui.views.columns import show_columns
from ui.views.notices import show_checks
from ui.views.row_meaning import show_row_meaning
from ui.views.table import overrides, preview, rescue
from ui.workbench import Workbench


def show_table(bench: Workbench) -> None:
    if bench.upload:
        table = None
        with suppress(InputError):  # the overrides must stay in reach; the preview says why
            table = bench.table()
        overrides(table)
    else:
        st.caption(f"{bench.title}. {SAMPLES[bench.scene['sample']].credit}")
    with suppress(InputError):
        show_row_meaning(bench)
    preview(bench.table())


def show_all_checks(bench: Workbench) -> None:
    question = bench.question()
    checks = [*row_checks(question, bench.choices), *column_checks(question)]
    checks += unpooled_checks(question, bench.choices.unpooled)
    try:
        run = bench.run(replace(finished_settings(bench.scene.settings), loss="log_loss"))
        checks = bench.checks(run.model, run.separated) + checks
    finally:
        show_checks(checks)
    if not checks:
        st.success("The checks found nothing wrong with the chosen target and features.")


def render() -> None:
    with st.container(key="rescue"):
        rescue()
    name, tab = open_tab({"table": "Table", "columns": "Columns", "checks": "Checks"})
    sections = {"table": show_table, "columns": show_columns, "checks": show_all_checks}
    with tab:
        sections[name](Workbench(visit().scene))


page(render)

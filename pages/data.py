"""Was my file read correctly, and what is wrong with it?"""

import streamlit as st

from ui.compute.workbench import Workbench
from ui.controls.widgets import open_tab
from ui.frame import page
from ui.sections.data.checks_tab import show_all_checks
from ui.sections.data.columns_tab import show_columns
from ui.sections.data.rescue import rescue
from ui.sections.data.table_tab import show_table
from ui.state.visit import visit


def render() -> None:
    with st.container(key="rescue"):
        rescue()
    name, tab = open_tab({"table": "Table", "columns": "Columns", "checks": "Checks"})
    sections = {"table": show_table, "columns": show_columns, "checks": show_all_checks}
    with tab:
        sections[name](Workbench(visit().scene))


page(render)

"""Was my file read correctly, and what is wrong with it?"""

import streamlit as st

from ui.controls.widgets import open_tab
from ui.frame import page
from ui.hosting.bench import visitor_bench
from ui.sections.data.checks_tab import show_all_checks
from ui.sections.data.columns_tab import show_columns
from ui.sections.data.rescue import rescue
from ui.sections.data.table_tab import show_table
from ui.state.tabs import Tab

SECTIONS = {Tab.TABLE: show_table, Tab.COLUMNS: show_columns, Tab.CHECKS: show_all_checks}


def render() -> None:
    with st.container(key="rescue"):
        rescue()
    tab, place = open_tab(SECTIONS)
    with place:
        SECTIONS[tab](visitor_bench())


page(render)

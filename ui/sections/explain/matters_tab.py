"""Which features go with the outcome most strongly?"""

from functools import partial

import streamlit as st

from ui.compute.effects import effects_table, matters_of
from ui.compute.reviews import twins_in
from ui.compute.workbench import Workbench
from ui.controls.widgets import folded
from ui.figures.explain.matters import matters_panels
from ui.player.component import project
from ui.sections.shared.notices import show_checks

from .effect_choices import choose_class, note_on_intervals
from .units import units_menu

ABOUT_THE_TABLE = (
    "Figures are in percentage points. Importance decides the rank: it is how far a case's "
    "probability moves, on average, if the case takes that feature's value from another case. The "
    "average marginal effect is the mean slope of the probability, for a change of 1 in the "
    "file's own units. An empty effect cannot be told apart from that of another feature."
)


def show_matters(bench: Workbench) -> None:
    show_checks(twins_in(bench), "twins")
    choose_class(bench)
    matters = matters_of(bench)
    project("matters", "The features ranked.", matters_panels(matters), "even")
    note_on_intervals(bench)
    if matters.top:
        with st.container(horizontal=True):
            folded("All effects", partial(_show_table, bench))
            units_menu(bench)


def _show_table(bench: Workbench) -> None:
    table = effects_table(bench)
    figures = st.column_config.NumberColumn(format="%.2f")
    formats = dict.fromkeys(table.select_dtypes(float).columns, figures)
    formats["average marginal effect"] = st.column_config.NumberColumn(format="%.5g")
    st.dataframe(table, hide_index=True, placeholder="", column_config=formats, alt="All effects")
    st.caption(ABOUT_THE_TABLE)

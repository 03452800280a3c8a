"""The odds ratios: as a table for a paper, as a forest plot, and in words."""

import streamlit as st

from data.phrases import bulleted
from ui.compute.odds_ratios import odds_ratios_of
from ui.compute.studies import coefficients_of
from ui.compute.workbench import Workbench
from ui.controls.from_records import plain_control
from ui.player.component import project
from ui.sections.shared.download import coefficients_download
from ui.sections.shared.paper import copy_table_button, show_table

from .units import units_menu

MOST_BESIDE_PLOT = 4  # columns of the table
MOST_ABOVE_WORDS = 10  # lines of the table
MOST_SENTENCES = 8  # more are folded away


def show_odds_ratios(bench: Workbench) -> None:
    # The switches come first, so that one can be turned off again if its work is refused.
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        plain_control("crude")
        plain_control("coefficients")
        units_menu(bench)
    table, forest, sentences = odds_ratios_of(bench)
    with bar:
        st.space("stretch")
        copy_table_button(table)
        coefficients_download(*coefficients_of(bench), is_compact=True)
    if len(table.headings) > MOST_BESIDE_PLOT:
        show_table(table)
        chart, words = st.columns(2, gap="medium")
    else:
        left, chart = st.columns([6, 5], gap="medium")
        words = left if len(table.lines) <= MOST_ABOVE_WORDS else chart
        with left:
            show_table(table)
    with chart:
        project("forest", "The odds ratios.", [forest])
    if len(sentences) > MOST_SENTENCES:
        words = words.expander("In words")
    else:
        words.markdown("**In words**")
    words.text(bulleted(sentences))
    words.caption(
        "Each holds with the other features equal. These are associations in this data, not causes."
    )

"""A paper's table on the page, and the button that copies it."""

import streamlit as st

from data.explaining.paper import PaperTable
from data.export.paper import as_html, for_clipboard
from ui.controls.copy_button import copy_button


def show_table(table: PaperTable) -> None:
    st.html(as_html(table))


def copy_table_button(table: PaperTable) -> None:
    copy_button("Copy the table", *for_clipboard(table))

"""The button that removes a visitor's work."""

import streamlit as st

from ui.hosting.tab import forget_my_data
from ui.state.visit import visit


def forget_button() -> None:
    if visit().work:
        st.button(
            "Forget my data",
            on_click=forget_my_data,
            icon=":material/delete:",
            help="Removes your files, pinned runs, answers and choices from the server at once.",
        )

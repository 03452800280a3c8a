"""Which of these runs is better, and by how much?"""

import streamlit as st

from ui.frame import page
from ui.sections.compare.comparison import show_comparison
from ui.sections.compare.pin_buttons import pin_buttons, remove_buttons
from ui.state.visit import visit


def render() -> None:
    measure = pin_buttons()
    if pins := visit().pins:
        show_comparison(pins, measure)
        remove_buttons()
    else:
        st.info("Nothing is pinned yet. Pin runs here or on the Playground, or start with a sweep.")


page(render)

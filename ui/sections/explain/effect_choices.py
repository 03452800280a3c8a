"""What the two tabs about probabilities share."""

import streamlit as st

from ui.compute.effects import class_in_use, kind_of_intervals
from ui.compute.workbench import Workbench
from ui.controls.widgets import pick

MENU_WIDTH = 260


def choose_class(bench: Workbench) -> None:
    if bench.question().is_multiclass:
        names = bench.question().class_names
        chosen, offered = names[class_in_use(bench)], {name: name for name in names}
        pick("of_class", "Probability of the class", chosen, offered, width=MENU_WIDTH)


def note_on_intervals(bench: Workbench) -> None:
    if note := kind_of_intervals(bench):
        st.caption(note)

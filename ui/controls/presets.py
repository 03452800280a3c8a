"""Buttons that set all the training settings at once."""

import streamlit as st

from core import Settings
from ui.state.scene import Scene, changing, names_of
from ui.state.visit import change

_PLAIN = Scene().only((*names_of(Settings), "race", "split", "test_share"))
PRESETS = {
    "Standardised, random start, rate 0.4, 2,000 steps": changing(
        start="random", seed=42, learning_rate=0.4, steps=2000, tolerance=0.0
    ),
    "Unscaled, zero start, first 70% of rows, rate 0.0001, 1,000 steps": changing(
        standardize=False, split="ordered", learning_rate=0.0001, steps=1000, tolerance=0.0
    ),
}


def show_presets() -> None:
    st.caption(
        "Settings from two well-known tutorials. The first suits the breast cancer sample. "
        "The second was made for a diabetes table."
    )
    for label, changes in PRESETS.items():
        st.button(label, on_click=change, kwargs=_PLAIN | changes, width="stretch", wrap=True)
    st.button("Reset the training settings", on_click=change, kwargs=_PLAIN, type="tertiary")

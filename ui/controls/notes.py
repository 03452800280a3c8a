"""The boxes for the visitor's title and notes."""

from dataclasses import replace
from functools import partial

import streamlit as st

from ui.state.notes import LONGEST_TEXT, LONGEST_TITLE
from ui.state.visit import visit

from .widgets import bind


def edit_notes() -> None:
    notes = visit().notes
    st.text_input(
        "Title",
        max_chars=LONGEST_TITLE,
        **bind("notes title", notes.title, partial(_write, "title")),
    )
    st.text_area(
        "Notes",
        max_chars=LONGEST_TEXT,
        placeholder="Your name, what you tried, and what you found.",
        **bind("notes text", notes.text, partial(_write, "text")),
    )


def _write(part: str, typed: str) -> None:
    visit().notes = replace(visit().notes, **{part: typed})

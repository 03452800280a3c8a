"""The dialog that saves a report."""

import streamlit as st

from core import InputError
from ui.controls.notes import edit_notes
from ui.hosting.bench import visitor_bench
from ui.report.document import make_report
from ui.report.parts import PARTS, PLAYER
from ui.state.visit import visit

from .saving import Saved, file_name, save_button

DRAWN_ROWS = "The rows that the player draws are in the file. Anyone who has it can read them."
NO_ROWS = "The file holds no rows. Its words can name columns, levels and single values."


def report_dialog() -> None:
    st.markdown("One HTML file with your notes and results. It opens with no network.")
    edit_notes()
    with st.container(horizontal=True):
        parts = [
            name
            for name in PARTS
            if st.checkbox(name, value=True, key=f"part {name}", persist_state="session")
        ]
    st.caption(f"With only “{PLAYER}”, the player fills its window, for slides or a course site.")
    st.info(DRAWN_ROWS if PLAYER in parts else NO_ROWS)
    save_button("Save the report", lambda: _saved(parts))


def _saved(parts: list[str]) -> Saved:
    if not parts:
        raise InputError("Choose at least one part for the report.")
    notes = visit().notes
    page = make_report(visitor_bench(), notes, parts)
    ending = "-player.html" if parts == [PLAYER] else ".html"
    return Saved(file_name(notes.title or "report", ending), page.encode())

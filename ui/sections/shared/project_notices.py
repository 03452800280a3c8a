"""What opening a project file did, with the way back."""

import streamlit as st

from data.phrases import quoted
from ui.hosting.projects import undo_or_redo
from ui.safe_text import show_error, show_note
from ui.state.visit import visit


def show_project_notices() -> None:
    here = visit()
    if here.unopened:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            show_error(here.unopened)
            st.button("Dismiss", "dismiss unopened", on_click=setattr, args=(here, "unopened", ""))
    if replaced := here.replaced:
        undone = f"Your earlier work is back, in place of {quoted(replaced.by)}."
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            show_note(undone if replaced.is_undone else replaced.message)
            st.button(
                "Redo" if replaced.is_undone else "Undo", "undo project", on_click=undo_or_redo
            )
            st.button(
                "Dismiss",
                "dismiss replaced",
                "Keep the work that is on show. The other work cannot be brought back after this.",
                on_click=setattr,
                args=(here, "replaced", None),
            )

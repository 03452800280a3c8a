"""Which of Share's dialogs is open."""

import streamlit as st

OPEN_DIALOG = "open dialog"


def open_dialog(title: str) -> None:
    st.session_state[OPEN_DIALOG] = title


def is_open(title: str) -> bool:
    return st.session_state.get(OPEN_DIALOG) == title


def close_dialog() -> None:
    st.session_state.pop(OPEN_DIALOG, None)

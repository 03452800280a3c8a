"""The button with which a dialog saves its file."""

import re
from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from ui.hosting.internals import press_when_drawn
from ui.safe_text import as_typed

DOWNLOAD = "saved-file"


class Saved(NamedTuple):
    name: str
    raw: bytes
    problem: str = ""  # the visitor reads it before the file is downloaded
    next_step: str = ""


def save_button(label: str, make: Callable[[], Saved]) -> None:
    """Not a plain download button, whose click can arrive before the words just typed."""
    row = st.container(horizontal=True, vertical_alignment="center")
    if not row.button(label, type="primary", icon=":material/download:"):
        return
    name, raw, problem, next_step = make()
    again = "Download it anyway" if problem else "Download it again"
    row.download_button(again, lambda: raw, name, key=DOWNLOAD, on_click="ignore")
    size = f"{len(raw) / 1e6:.1f} MB" if len(raw) > 1e6 else f"{max(len(raw) // 1000, 1)} kB"
    row.caption(as_typed(f"{name}, {size}"))
    if problem:
        st.warning(as_typed(problem))
    else:
        press_when_drawn(DOWNLOAD)
    if next_step:
        row.text(next_step)


def file_name(title: str, ending: str) -> str:
    return ("-".join(re.findall(r"\w+", title))[:60] or "project") + ending

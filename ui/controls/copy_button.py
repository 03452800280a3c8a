"""A button that copies a text. Streamlit's own is turned off along with its tables' downloads."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from ui.hosting.internals import server_identity

STYLE = """
button {
  min-height: 2.5rem; padding: 0 0.75rem; font: inherit; font-size: 0.875rem;
  color: inherit; background: none;
  border: 1px solid var(--st-border-color); border-radius: var(--st-button-radius); cursor: pointer;
}
button:hover { border-color: var(--st-primary-color); }
textarea { position: fixed; opacity: 0; }
"""


@st.cache_resource(show_spinner=False)
def _component(server: int) -> Callable[..., object]:
    """Made once for each server."""
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    markup = '<button type="button" aria-live="polite"></button>'
    return st.components.v2.component("copy_button", html=markup, css=STYLE, js=script)


def copy_button(label: str, text: str, html: str = "") -> None:
    """A program that can paste `html`, such as a word processor, takes that instead of the text."""
    data = {"label": label, "text": text, "html": html}
    _component(server_identity())(key=label, data=data, width="content")

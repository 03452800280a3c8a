"""A button whose file is made only once it is clicked."""

from collections.abc import Callable

import streamlit as st


def download(label: str, name: str, make: Callable[[], bytes | str], about: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(label, make, name, on_click="ignore", icon=":material/download:")
        st.text(about, width="stretch")

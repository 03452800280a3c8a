"""A second try at a file that was refused."""

from dataclasses import replace
from typing import Any

import streamlit as st

from ui.hosting.uploads import receive
from ui.sections.shared.reading_menus import reading_controls
from ui.state.visit import visit


def rescue() -> None:
    """A refused file waits here, so that an override can settle what the reader could not."""
    here = visit()
    if not here.refused:
        return
    upload = here.refused[0]

    def override(**changes: Any) -> None:
        upload.options = replace(upload.options, **changes)

    with st.container(border=True):
        st.markdown("**Try reading the file with other settings**")
        reading_controls(upload.options, None, override, "refused ")
        if st.button(
            "Open it this way", type="primary", help="You can choose its target afterwards."
        ):
            receive(upload, insist=True)
            st.rerun()

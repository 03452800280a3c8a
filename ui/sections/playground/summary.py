"""What matters most about an uploaded file: how well it is predicted, and from which features."""

from pathlib import Path

import streamlit as st

from data.phrases import named
from ui.state.tabs import Tab
from ui.state.visit import change

MOST_NAMED, MOST_LISTED = 3, 12
HOW_RANKED = (
    "These features change the score most from one training row to another, in a solved model "
    "with a small L2 penalty. This does not show that they cause the outcome."
)


def show_summary(accuracy: str, ranked: list[str], explain: Path) -> None:
    if not accuracy and len(ranked) < 2:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="summary"):
        if accuracy:  # a race has two, which stand beside its charts
            st.text(accuracy)
        if len(ranked) < 2:
            return
        leading = ranked[: min(MOST_NAMED, len(ranked) - 1)]
        st.text(f"Most important: {named(leading)}.", help=HOW_RANKED)
        with st.popover("More features", type="tertiary"):
            st.markdown("**From most to least important**")
            st.text("\n".join(f"{n}. {name}" for n, name in enumerate(ranked[:MOST_LISTED], 1)))
            if st.button("See every feature's odds ratio →", type="tertiary"):
                change(tab=Tab.COEFFICIENTS.word)
                st.switch_page(explain)

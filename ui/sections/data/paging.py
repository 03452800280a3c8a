"""A long list, ten entries at a time."""

import streamlit as st

PER_PAGE = 10


def first_on_page(label: str, count: int) -> int:
    if count <= PER_PAGE:
        return 0
    return st.selectbox(
        label,
        range(0, count, PER_PAGE),
        format_func=lambda first: f"{first + 1} to {min(first + PER_PAGE, count)} of {count}",
        help="Ten are shown at a time.",
        width=180,
    )

"""Users' text on the page. Labels and alerts read Markdown, so it needs protecting there."""

import re

import streamlit as st

_ORDINARY = re.compile(
    r"[“(]*(?!www\.)[^\W_](?:[^\W_]|\)?[.,'’%_-](?=[^\W_]))*[%”’').,;:?!…]*|[=/×≤≥≈±−–—→]", re.I
)


def as_typed(text: str) -> str:
    """Markdown that shows this text as it is. Only a code span stops links and emoji codes."""
    words = [word if _ORDINARY.fullmatch(word) else _protected(word) for word in text.split()]
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", " ".join(words))


def _protected(word: str) -> str:
    if word in ("<", ">", "&", "+", "-"):
        return f"\\{word}"
    fence = "`" * (1 + max(map(len, re.findall("`+", word)), default=0))
    return f"{fence} {word} {fence}"


def show_error(message: object) -> None:
    st.error(as_typed(str(message)), icon=":material/error:")


def show_note(message: str) -> None:
    st.info(as_typed(message), icon=":material/info:")


def show_caption(message: str) -> None:
    st.caption(as_typed(message))

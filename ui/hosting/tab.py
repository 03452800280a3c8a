"""The browser's tab, which owns a visit. A random token that is never in the address names it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from data.phrases import quoted
from ui.state.visit import KINDS_OF_WORK, VISIT, Visit, visit

from . import keeping
from .internals import (
    PAGE_PARTS,
    Container,
    is_history_navigation,
    key_class,
    release_callbacks,
    server_identity,
)

_TAB, _GREETED, _REFUSED = "browser tab", "greeted", "refused in the browser"
ADDRESS_IS_UNREAD = "address is unread"


@st.cache_resource(show_spinner=False)
def _script(server: int) -> Callable[..., Any]:
    """Made once for each server."""
    source = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return st.components.v2.component("tab", js=source)


def _runs_scripts() -> bool:
    """Only a browser tells its time zone. Any other client has a visit for one session."""
    return st.context.timezone_offset is not None


def join_visit(place: Container) -> bool:
    """Gives this session its tab's visit. It is false until a browser has said which tab it is."""
    state = st.session_state
    hello: dict[str, Any] = {}
    if _runs_scripts():
        with place:
            hello = _listen() or state.get(_GREETED, {})
        if not hello:
            return False
    if not keeping.attend(state.get(VISIT)):
        state[ADDRESS_IS_UNREAD] = True
        earlier = keeping.find(hello.get("token"))
        state[VISIT] = earlier if keeping.attend(earlier) else _begin(hello)
    if hello != state.get(_GREETED) or is_history_navigation():
        state[ADDRESS_IS_UNREAD] = True
        state[_GREETED] = hello
    return True


def _listen() -> dict[str, Any] | None:
    def note_refusal() -> None:
        if refusal := st.session_state[_TAB].get("refused"):
            st.session_state[_REFUSED] = refusal

    return _script(server_identity())(
        key=_TAB, data=PAGE_PARTS, on_hello_change=lambda: None, on_refused_change=note_refusal
    ).get("hello")


def _begin(hello: dict[str, Any]) -> Visit:
    here = Visit(lost=[kind for kind in KINDS_OF_WORK if kind in hello.get("held", ())])
    keeping.keep(here, hello.get("token"))
    return here


def tell_tab_what_is_held(place: Container) -> None:
    """Only the kinds of work, so that the tab can say what was lost if the server forgets."""
    if _runs_scripts():
        with place:
            _script(server_identity())(key="held", data={"held": visit().work})


def refusal_in(uploader_key: str) -> str | None:
    """Why the browser has just refused a file in this uploader, if it has."""
    refusal = st.session_state.get(_REFUSED)
    if not refusal or key_class(uploader_key) not in refusal["classes"]:
        return None
    del st.session_state[_REFUSED]
    return f"{quoted(refusal['name'])} was not opened. {refusal['reason']}"


def forget_my_data() -> None:
    here = visit()
    lesson = here.lesson
    keeping.empty(here)
    release_callbacks()
    here.lesson = lesson
    here.notices.append("Your files, pinned runs, answers and choices are forgotten.")
    for key in set(st.session_state) - {VISIT, _TAB, _GREETED}:
        del st.session_state[key]  # widgets hold column names and values too

"""What the visitor must be told: problems, what was set aside, and the checks on the data."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from core import InputError
from data.limits import within_memory
from data.modelling.check import Check, Refusal, Remedies
from ui.safe_text import show_error, show_note
from ui.state.visit import KINDS_OF_WORK, OWN, change, visit

from .project_notices import show_project_notices

AWAITING = (
    "This link was made for an uploaded file, and a link never holds one. Upload the file again "
    "and its choices will apply. Until then, a sample stands in."
)
LOST = (
    "This tab no longer has: {}. Work is lost when you leave the app, when you are offline for a "
    "long time, and when the server restarts or is short of memory."
)


def show_notices(page: str) -> None:
    here = visit()
    with st.container(key="notices"):
        if here.lost:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                show_error(LOST.format(", ".join(KINDS_OF_WORK[kind] for kind in here.lost)))
                st.button("Dismiss", key="dismiss lost", on_click=here.lost.clear)
        if here.scene_key == OWN:
            show_project_notices()
        if here.refused and here.scene_key == OWN:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                more = "" if page == "Data" else " The Data page can read it another way."
                show_error(f"{here.refused[1]} Your data is unchanged.{more}")
                st.button("Dismiss", on_click=setattr, args=(here, "refused", None))
        if here.awaited and here.scene_key == OWN:
            show_note(AWAITING)
        for notice in here.notices:
            show_note(notice)


@contextmanager
def explaining_problems() -> Iterator[None]:
    """Bad input ends the section with its reason, and with a way back to what last worked."""
    here = visit()
    try:
        with within_memory():
            yield
    except InputError as error:
        show_error(error)
        here.problems += 1
        if isinstance(error, Refusal):
            with st.container(horizontal=True):
                _remedy_buttons(error.remedies, f"problem {here.problems}")
        working = here.last_working.get(here.scene_key, here.scene)
        if working != here.scene and here.problems == 1 and st.button("Undo the last change"):
            here.scene = working
            st.rerun()


def show_checks(checks: Iterable[Check], place: str = "check") -> None:
    for index, check in enumerate(checks):
        with st.container(horizontal=True, vertical_alignment="center", key=f"{place}-{index}"):
            st.text(f"• {check.text}")
            _remedy_buttons(check.remedies, f"{place} {index}")


def _remedy_buttons(remedies: Remedies, place: str) -> None:
    for label, changes in remedies.items():
        if st.button(label, key=f"{label} {place}", size="small"):
            change(**changes)
            st.rerun()  # the whole page, since the controls change too

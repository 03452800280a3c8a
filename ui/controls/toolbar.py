"""The controls above the player: the usual ones, or those that a teacher chose."""

from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st

from core import InputError
from ui.hosting.bench import visitor_bench
from ui.player.pin_current import pin_current
from ui.safe_text import as_typed
from ui.state.fields import FIELDS
from ui.state.visit import change, visit

from .by_name import show_controls
from .race import race_button
from .view_controls import hand, hand_over, slice_axes, surface_axes
from .widgets import menu, on_whole_page

PIN = "asked to pin"


def chosen_controls(names: Iterable[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        show_controls(*names)
        slice_axes()
        hand_over()
        if visit().scene.presenter:
            st.button(
                "Leave presenter mode",
                on_click=lambda: change(presenter=False),
                type="tertiary",
            )


def toolbar() -> None:
    """One row. Everything else about training is one click away."""
    with st.container(horizontal=True, vertical_alignment="bottom", key="toolbar"):
        show_controls("gradient", "learning_rate", "steps")
        menu("More", _more_training, ":material/tune:")
        if not hand_over():
            race_button()


def _more_training() -> None:
    show_controls("solver", "start")
    if visit().scene.is_race:
        show_controls("fair")
    st.caption("The sidebar has the split, the preparation and the regularisation.", width=240)


def page_menus(share_menu: Callable[[], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        menu("View", _view, ":material/visibility:")
        menu(FIELDS["hand"].label, _hands_on, ":material/back_hand:")
        share_menu()
        explanation = "Keep this run for the Compare page."
        asked = on_whole_page(partial(st.session_state.update, {PIN: True}))
        st.button(
            "Pin", icon=":material/push_pin:", type="tertiary", help=explanation, on_click=asked
        )
        if st.session_state.get(PIN):
            _pin()
            del st.session_state[PIN]


def _pin() -> None:
    try:
        pin_current(visitor_bench(), visit().pins)
        st.toast("Pinned. See it on the Compare page.")
    except InputError as error:
        st.toast(as_typed(str(error)))


def _hands_on() -> None:
    for reason in hand():
        st.caption(reason)


def _view() -> None:
    with st.container(key="view-menu", width=300):
        show_controls("show")
        slice_axes()
        surface_axes()
        show_controls("threshold", "yardstick")

"""The controls above the player: the usual ones, or those that a teacher chose."""

from collections.abc import Iterable
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from core import InputError
from ui.hosting.bench import visitor_bench
from ui.player.pin_current import pin_current
from ui.safe_text import as_typed
from ui.state.address import current_link
from ui.state.fields import FIELDS, PRESENTABLE, UPLOAD
from ui.state.visit import change, visit

from .by_name import show_controls
from .copy_button import copy_button
from .race import race_button
from .view_controls import hand, hand_over, slice_axes, surface_axes
from .widgets import bind, menu, on_whole_page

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


def page_menus() -> None:
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        menu("View", _view, ":material/visibility:")
        menu(FIELDS["hand"].label, _hands_on, ":material/back_hand:")
        menu("Share", share, ":material/link:")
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


def share() -> None:
    st.markdown("**This link opens the app with all your current settings.**")
    query = urlencode(current_link(visitor_bench), doseq=True)
    link = f"{st.context.url or ''}?{query}".removesuffix("?")
    st.code(link, None, wrap_lines=True, width=420)
    copy_button("Copy the link", link)
    if visit().scene.sample == UPLOAD:
        st.caption(
            "It holds nothing from your file, not even the column names. Its choices apply once "
            "the file is uploaded again.",
            width=420,
        )
    else:
        st.caption("A link never holds uploaded data.")
    field = FIELDS["controls"]
    st.multiselect(
        field.label,
        list(PRESENTABLE),
        format_func=PRESENTABLE.__getitem__,
        help=field.help,
        width=field.width,
        **bind("controls", list(visit().scene.controls)),
    )
    st.button("Present", icon=":material/co_present:", on_click=lambda: change(presenter=True))

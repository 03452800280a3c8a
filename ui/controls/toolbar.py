"""The rows of controls above the player: the usual ones, or those that a teacher chose."""

from collections.abc import Callable, Iterable
from urllib.parse import urlencode

import streamlit as st

from core import InputError
from ui.compute.pinning import pin_current
from ui.compute.workbench import Workbench
from ui.safe_text import as_typed
from ui.state.address import current_link
from ui.state.fields import PRESENTABLE
from ui.state.scene import UPLOAD
from ui.state.visit import change, visit

from .data_controls import sample
from .training_controls import (
    balanced,
    batch_size,
    degree,
    fair,
    gradient,
    intercept,
    l1,
    l2,
    learning_rate,
    solver,
    standardize,
    start,
    steps,
)
from .view_controls import hand, hand_over, options, show, slice_axes, threshold
from .widgets import bind, menu

CONTROLS: dict[str, Callable[[], object]] = {
    draw.__name__: draw
    for draw in (
        *(sample, gradient, learning_rate, steps),
        *(solver, start, fair, standardize),
        *(intercept, degree, l2, l1, batch_size),
        *(balanced, show, hand, threshold),
    )
}


def chosen_controls(names: Iterable[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name in names:
            CONTROLS[name]()
        slice_axes()
        hand_over()
        if visit().scene["presenter"]:
            st.button(
                "Leave presenter mode",
                on_click=change,
                kwargs={"presenter": False},
                type="tertiary",
            )


def toolbar() -> None:
    scene = visit().scene
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name in ("gradient", "learning_rate", "steps", "solver", "start"):
            CONTROLS[name]()
        if scene.view.race:
            fair()
    with st.container(horizontal=True, vertical_alignment="center"):
        show()
        has_axes = scene.view.show in ("slice", "surface")
        menu("Axes and options" if has_axes else "Options", _options, ":material/tune:")
        menu("Hands on", _hands_on, ":material/back_hand:")
        menu("Share", share, ":material/link:")
        explanation = "Keep this run for the Compare page."
        if st.button("Pin", icon=":material/push_pin:", type="tertiary", help=explanation):
            _pin()
        hand_over()


def _pin() -> None:
    try:
        pin_current(Workbench(visit().scene))
        st.toast("Pinned. See it on the Compare page.")
    except InputError as error:
        st.toast(as_typed(str(error)))


def _hands_on() -> None:
    for reason in hand():
        st.caption(reason)


def _options() -> None:
    slice_axes()
    options()


def share() -> None:
    st.markdown("**The address holds this whole scene.** Copy it from here or from the browser.")
    query = urlencode(current_link(), doseq=True)
    st.code(f"{st.context.url or ''}{'?' * bool(query)}{query}", None, wrap_lines=True, width=420)
    if visit().scene["sample"] == UPLOAD:
        st.caption(
            "It holds nothing from your file, not even the column names. Its choices apply once "
            "the file is uploaded again.",
            width=420,
        )
    else:
        st.caption("A link never holds uploaded data.")
    st.multiselect(
        "Controls in presenter mode",
        list(PRESENTABLE),
        format_func=PRESENTABLE.__getitem__,
        help="Presenter mode has large type, and only these controls.",
        width=420,
        **bind("controls", list(visit().scene["controls"])),
    )
    st.button("Present", icon=":material/co_present:", on_click=change, kwargs={"presenter": True})

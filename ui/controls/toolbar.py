"""The rows of controls above the player: the usual ones, or those that a teacher chose."""

from collections.abc import Callable, Iterable
from urllib.parse import urlencode

import streamlit as st

from core import InputError
from ui.address import current_link
from ui.fields import PRESENTABLE
from ui.pins import pin_current
from ui.scene import UPLOAD
from ui.session import change, visit
from ui.text import as_typed
from ui.workbench import Workbench

from . import bound, source, training, viewing

CONTROLS: dict[str, Callable[[], object]] = {
    draw.__name__: draw
    for draw in (
        *(source.sample, training.gradient, training.learning_rate, training.steps),
        *(training.solver, training.start, training.fair, training.standardize),
        *(training.intercept, training.degree, training.l2, training.l1, training.batch_size),
        *(training.balanced, viewing.show, viewing.hand, viewing.threshold),
    )
}


def chosen_controls(names: Iterable[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name in names:
            CONTROLS[name]()
        viewing.slice_axes()
        viewing.hand_over()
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
            training.fair()
    with st.container(horizontal=True, vertical_alignment="center"):
        viewing.show()
        has_axes = scene.view.show in ("slice", "surface")
        bound.menu("Axes and options" if has_axes else "Options", _options, ":material/tune:")
        bound.menu("Hands on", _hands_on, ":material/back_hand:")
        bound.menu("Share", share, ":material/link:")
        explanation = "Keep this run for the Compare page."
        if st.button("Pin", icon=":material/push_pin:", type="tertiary", help=explanation):
            _pin()
        viewing.hand_over()


def _pin() -> None:
    try:
        pin_current(Workbench(visit().scene))
        st.toast("Pinned. See it on the Compare page.")
    except InputError as error:
        st.toast(as_typed(str(error)))


def _hands_on() -> None:
    for reason in viewing.hand():
        st.caption(reason)


def _options() -> None:
    viewing.slice_axes()
    viewing.options()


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
        **bound.bind("controls", list(visit().scene["controls"])),
    )
    st.button("Present", icon=":material/co_present:", on_click=change, kwargs={"presenter": True})

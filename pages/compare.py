"""Which of these runs is better, and by how much?"""

import streamlit as st

from ui.compute.workbench import Workbench
from ui.controls.widgets import pick
from ui.figures.style import MEASURE_NAMES
from ui.frame import page
from ui.sections.compare.comparison import show_comparison
from ui.sections.compare.pins import ACTIONS, unpin
from ui.sections.shared.notices import explaining_problems
from ui.state.visit import change, visit


def render() -> None:
    here = visit()
    measure = here.scene["yardstick"].replace("auto", "log_loss")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pressed = [act for label, (act, why) in ACTIONS.items() if st.button(label, help=why)]
        explanation = "Runs are compared on one measure, whatever each was trained on."
        pick(
            "compare on",
            "Yardstick",
            measure,
            MEASURE_NAMES,
            lambda name: change(yardstick=name),
            help=explanation,
            width=290,
        )
    with st.container(key="pinning"), explaining_problems():
        for act in pressed:
            act(Workbench(here.scene))
    if not here.pins:
        st.info("Nothing is pinned yet. Pin runs here or on the Playground, or start with a sweep.")
        return
    show_comparison(here.pins, measure)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for pin in here.pins:
            st.button(f"Remove {pin.letter}", on_click=unpin, args=(pin.letter,), size="small")
        st.button("Remove all", on_click=unpin, args=(None,), size="small")


page(render)

"""Which of these runs is better, and by how much?"""

import streamlit as st

from ui.controls.bound import pick
from ui.figures.style import MEASURE_NAMES
from ui.navigation import page
from ui.pins import pin_current, race_solvers, sweep_rates
from ui.session import change, visit
from ui.views.comparison import show_comparison
from ui.views.notices import explaining_problems
from ui.workbench import Workbench

ACTIONS = {
    "Pin the current run": (pin_current, "The run as it is set up on the Playground."),
    "Sweep the learning rate": (sweep_rates, "Five rates around the safe one."),
    "Race the solvers": (
        race_solvers,
        "Descent, momentum, Adam and Newton, each at its safe rate.",
    ),
}


def unpin(letter: str | None) -> None:
    visit().pins[:] = [pin for pin in visit().pins if letter not in (None, pin.letter)]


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

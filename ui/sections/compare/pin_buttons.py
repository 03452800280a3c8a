"""The buttons that pin runs and remove them, and the measure that they are compared on."""

import streamlit as st

from core.losses import LOG_LOSS
from data.phrases import listed
from ui.compute.pinning import RACERS, pin_current, race_solvers, sweep_rates
from ui.controls.widgets import pick
from ui.figures.measures import AS_TRAINED, MEASURE_NAMES
from ui.hosting.bench import visitor_bench
from ui.sections.shared.notices import explaining_problems
from ui.state.fields import FIELDS
from ui.state.visit import change, visit

ACTIONS = {
    "Pin the current run": (pin_current, "The run as it is set up on the Playground."),
    "Sweep the learning rate": (sweep_rates, "Five rates around the safe one."),
    "Race the solvers": (
        race_solvers,
        f"{listed((each.label for each in RACERS), len(RACERS))}, each at its safe rate.",
    ),
}


def unpin(letter: str | None) -> None:
    visit().pins[:] = [pin for pin in visit().pins if letter not in (None, pin.letter)]


def pin_buttons() -> str:
    """Returns the measure that is chosen beside them."""
    chosen = visit().scene.yardstick
    measure = LOG_LOSS.name if chosen == AS_TRAINED else chosen
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pressed = [act for label, (act, why) in ACTIONS.items() if st.button(label, help=why)]
        pick(
            "compare on",
            FIELDS["yardstick"].label,
            measure,
            MEASURE_NAMES,
            lambda name: change(yardstick=name),
            help="Runs are compared on one measure, whatever each was trained on.",
            width=290,
        )
    with st.container(key="pinning"), explaining_problems():
        for act in pressed:
            act(visitor_bench(), visit().pins)
    return measure


def remove_buttons() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for pin in visit().pins:
            st.button(f"Remove {pin.letter}", on_click=unpin, args=(pin.letter,), size="small")
        st.button("Remove all", on_click=unpin, args=(None,), size="small")

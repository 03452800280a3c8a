"""The buttons that pin runs and remove them, and the measure that they are compared on."""

import streamlit as st

from core.losses import LOG_LOSS
from data.phrases import listed
from ui.compute.pinning import RACERS, race_solvers, sweep_rates
from ui.controls.by_name import show_controls
from ui.controls.from_records import field_menu
from ui.figures.measures import AS_TRAINED, MEASURE_NAMES
from ui.hosting.bench import visitor_bench
from ui.player.pin_current import pin_current
from ui.sections.shared.notices import explaining_problems
from ui.state.visit import visit

ACTIONS = {
    "Pin the current run": (
        pin_current,
        "Keep the run that the Playground shows. If it shows two, both are kept.",
    ),
    "Sweep the learning rate": (
        sweep_rates,
        "Train and pin five runs, with learning rates from very small to very large.",
    ),
    "Race the solvers": (
        race_solvers,
        f"Train and pin one run with each solver: "
        f"{listed((each.label for each in RACERS), len(RACERS))}.",
    ),
}


def unpin(letter: str | None) -> None:
    visit().pins[:] = [pin for pin in visit().pins if letter not in (None, pin.letter)]


def pin_buttons() -> str:
    """Returns the measure that is chosen beside them."""
    chosen = visit().scene.compare_on or visit().scene.yardstick
    measure = LOG_LOSS.name if chosen == AS_TRAINED else chosen
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pressed = [act for label, (act, why) in ACTIONS.items() if st.button(label, help=why)]
        field_menu("compare_on", measure, MEASURE_NAMES)
        show_controls("threshold")
    with st.container(key="pinning"), explaining_problems():
        for act in pressed:
            act(visitor_bench(), visit().pins)
    return measure


def remove_buttons() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for pin in visit().pins:
            st.button(f"Remove {pin.letter}", on_click=unpin, args=(pin.letter,), size="small")
        st.button("Remove all", on_click=unpin, args=(None,), size="small")

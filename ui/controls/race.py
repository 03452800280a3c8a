"""One button that races the two losses from a wrong start, and then puts everything back."""

import streamlit as st

from core.solvers import DESCENT
from ui.figures.views import BOUNDARY
from ui.state.fields import WATCH
from ui.state.scene import DEFAULTS, changing
from ui.state.visit import change, visit

from .widgets import on_whole_page

RACE = changing(race=True, start="wrong", solver=DESCENT.name, show=BOUNDARY.name, hand=WATCH)
BEFORE = "before the race"
WHAT_IT_DOES = (
    "Two models start from the same very wrong weights, and learn by gradient descent. One uses "
    "log-loss and the other uses MSE. See which one recovers."
)


def race_button() -> None:
    if visit().scene.is_race:
        st.button("End the race", on_click=on_whole_page(_end), icon=":material/close:")
    else:
        label, icon = "Race MSE against log-loss", ":material/sports_score:"
        st.button(
            label, on_click=on_whole_page(_begin), icon=icon, type="primary", help=WHAT_IT_DOES
        )


def _begin() -> None:
    before = visit().scene
    change(**RACE)
    st.session_state[BEFORE] = before, visit().scene


def _end() -> None:
    """What the visitor has changed since the race began stays as it is."""
    now = visit().scene
    before, began = st.session_state.pop(BEFORE, (now, now))
    restored = {name: before[name] for name in RACE if now[name] == began[name]}
    if "start" in restored:  # weights that were set by hand may not suit the data on show now
        since = now.only([name for name in DEFAULTS if now[name] != began[name]])
        restored["start"] = before.but(**since).start
    change(**restored | changing(race=False))

"""The learning rate: a logarithmic slider around the safe rate, and a box for an exact number."""

import math
from contextlib import suppress

import streamlit as st

from core import InputError
from ui.hosting.bench import visitor_bench
from ui.hosting.jobs import place_progress_bar
from ui.state.fields import FIELDS
from ui.state.visit import visit

from .from_records import help_or_reason
from .number_box import number_box, take_typed
from .widgets import bind, live_part

FIELD = FIELDS["learning_rate"]
SMALLER, LARGER = 9, 6  # notches on each side of the safe rate, which app.css marks at 9 / 15
HOW = (
    "The mark shows the safe rate for this data. To go back to it, move the slider to the mark "
    "or empty the box."
)


def notches(safe: float, chosen: float | None) -> list[float | None]:
    """Rates such as 1, 2, 5, 10. None is the safe rate. The chosen rate replaces its nearest."""
    middle = round(3 * math.log10(safe))
    rates: list[float | None] = [
        None if third == middle else float(f"{(1, 2, 5)[third % 3]}e{third // 3}")
        for third in range(middle - SMALLER, middle + LARGER + 1)
    ]
    if chosen is not None:
        away = round(3 * math.log10(chosen)) - middle or (1 if chosen > safe else -1)
        rates[SMALLER + min(max(away, -SMALLER), LARGER)] = chosen
    return rates


def learning_rate() -> None:
    with st.container(key="rate", width=350):
        live_part(_slider_and_box)  # the safe rate changes with the loss, and each shows the other


def _slider_and_box() -> None:
    place_progress_bar("rate")
    chosen, safe, automatic = visit().scene.in_effect.learning_rate, None, "Auto"
    common = help_or_reason(FIELD.name, HOW)
    with suppress(InputError):  # the page says why there is nothing to train
        safe = None if common["disabled"] else visitor_bench().safe_rate()
    texts = {
        rate: automatic if rate is None else f"{rate:.15g}" for rate in notches(safe or 1.0, chosen)
    }
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.select_slider(
            FIELD.label,
            list(texts.values()),
            **bind("rate slider", texts[chosen], lambda text: take_typed(FIELD, text), True),
            **common,
        )
        number_box(
            FIELD,
            chosen,
            is_in_live_part=True,
            placeholder=f"{automatic}: {safe:.2g}" if safe else automatic,
            label_visibility="collapsed",
            disabled=common["disabled"],
            width=100,
        )

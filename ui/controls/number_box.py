"""A box for a number. It takes any typing, and keeps the old value if the text is not valid."""

import re
from functools import partial
from typing import Any, cast

import streamlit as st

from ui.state.fields import Field
from ui.state.value_kinds import Number
from ui.state.visit import visit

from .widgets import bind, change_field

IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")


def read_typed(text: str, values: Number) -> float | None:
    """A comma is a decimal mark, except between the thousands of a whole number."""
    text = text.strip()
    if values.unset and text.lower() in ("", values.unset.lower()):
        return None
    if values.is_whole and IN_THOUSANDS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    return values.read([text.replace(",", ".")])


def take_typed(field: Field, text: str) -> None:
    values = cast(Number, field.values)
    try:
        change_field(field.name, read_typed(text, values))
    except ValueError:
        visit().notices[:] = [f"{field.label} must be {_allowed(values)}. It was not changed."]


def number_box(
    field: Field, value: float | None, is_in_live_part: bool = False, **more: Any
) -> None:
    values = cast(Number, field.values)
    shown = "" if value is None else values.write(value)[0]
    binding = bind(field.name, shown, partial(take_typed, field), is_in_live_part)
    look: dict[str, Any] = {"width": field.width, "placeholder": values.unset}
    st.text_input(field.label, autocomplete="off", **binding, **look | more)


def _allowed(values: Number) -> str:
    kind = "a whole number" if values.is_whole else "a number"
    low, high = (f"{end:.10g}" for end in (values.low, values.high))
    return f"{kind} from {low} to {high}" + (
        f", or empty for “{values.unset}”" if values.unset else ""
    )

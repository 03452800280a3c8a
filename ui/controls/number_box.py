"""A box for a number. It takes any typing, and keeps the old value if the text is not valid."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import streamlit as st

from ui.safe_text import as_typed
from ui.state.fields import Field
from ui.state.value_kinds import Number
from ui.state.visit import visit

from .widgets import bind, change_field

IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")
ANY_NUMBER = Number(-1e300, 1e300)
Keep = Callable[[Any], None]


def read_typed(text: str, values: Number) -> float | None:
    """A comma is a decimal mark, except between the thousands of a whole number."""
    text = text.strip()
    if values.unset and text.lower() in ("", values.unset.lower()):
        return None
    if values.is_whole and IN_THOUSANDS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    return values.read([text.replace(",", ".")])


def take_typed(field: Field, text: str, keep: Keep | None = None) -> None:
    values = cast(Number, field.values)
    try:
        number = read_typed(text, values)
    except ValueError:
        visit().notices[:] = [f"{field.label} must be {_allowed(values)}. It was not changed."]
    else:
        visit().notices.clear()
        (keep or partial(change_field, field.name))(number)


def number_box(
    field: Field,
    value: float | None,
    is_in_live_part: bool = False,
    keep: Keep | None = None,
    **more: Any,
) -> None:
    """`keep` takes the number, where it does not belong to the scene."""
    values = cast(Number, field.values)
    shown = "" if value is None else values.write(value)[0]
    binding = bind(field.name, shown, partial(take_typed, field, keep=keep), is_in_live_part)
    look: dict[str, Any] = {"width": field.width, "placeholder": values.unset}
    st.text_input(as_typed(field.label), autocomplete="off", **binding, **look | more)


def _allowed(values: Number) -> str:
    kind = "a whole number" if values.is_whole else "a number"
    low, high = (f"{end:.10g}" for end in (values.low, values.high))
    allowed = f"{kind} from {low} to {high}" if values.high < ANY_NUMBER.high else kind
    return f"{allowed}, or empty for “{values.unset}”" if values.unset else allowed

"""The control for a field, drawn from its record."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from ui.state.fields import FIELDS, Field
from ui.state.value_kinds import Number, Switch
from ui.state.visit import visit

from .widgets import bind, change_field, pick


def plain_control(name: str) -> None:
    """For a field that needs nothing but its record."""
    field, value = FIELDS[name], visit().scene.in_effect[name]
    match values := field.values:
        case Switch():
            st.toggle(field.label, **bind(name, value), **help_or_reason(name))
        case Number() if values.usual:
            _number_menu(field, values, value)
        case Number():
            widget = st.slider if values.step else st.number_input
            widget(
                field.label,
                values.low,
                values.high,
                step=values.step,
                width=field.width,
                **bind(name, value),
                **help_or_reason(name),
            )
        case _:
            field_menu(name, value, field.labels)


def field_menu(
    name: str,
    value: Any,
    labels: Mapping[Any, str],
    apply: Callable[[Any], None] | None = None,
    more_help: str = "",
) -> None:
    """For a field whose values depend on the data."""
    field = FIELDS[name]
    pick(
        name,
        field.label,
        value,
        labels,
        apply,
        width=field.width,
        **help_or_reason(name, more_help),
    )


def help_or_reason(name: str, more_help: str = "") -> dict[str, Any]:
    """A control that does not apply is disabled, and says why."""
    reason = visit().scene.set_aside.get(name)
    return {"help": reason or f"{FIELDS[name].help} {more_help}".strip(), "disabled": bool(reason)}


def _number_menu(field: Field, values: Number, value: float | None) -> None:
    """A menu of the usual values that also takes a typed one."""

    def written(number: float | None) -> str:
        return values.unset if number is None else values.write(number)[0]

    def apply(text: str | None) -> None:
        try:
            is_unset = values.unset and text == values.unset
            change_field(field.name, None if is_unset else values.read([text or ""]))
        except ValueError:
            kind = "a whole number" if values.is_whole else "a number, with a decimal point,"
            visit().notices[:] = [
                f"{field.label} must be {kind} from {values.low:g} to {values.high:g}, so it stays "
                "as it was."
            ]

    numbers = sorted({number for number in (*values.usual, value) if number is not None})
    st.selectbox(
        field.label,
        [written(number) for number in ([None, *numbers] if values.unset else numbers)],
        accept_new_options=True,
        filter_mode="prefix",
        width=field.width,
        **bind(field.name, written(value), apply),
        **help_or_reason(field.name, "Pick a value, or type your own."),
    )

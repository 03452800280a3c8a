"""The control for a field, drawn from its record."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from ui.figures.glossary import help_for
from ui.state.fields import FIELDS
from ui.state.value_kinds import Number, Switch
from ui.state.visit import visit

from .number_box import number_box
from .widgets import bind, pick


def plain_control(name: str) -> None:
    """For a field that needs nothing but its record."""
    field, value = FIELDS[name], visit().scene.in_effect[name]
    match values := field.values:
        case Switch():
            st.toggle(field.label, **bind(name, value), **help_or_reason(name))
        case Number() if values.step:
            st.slider(
                field.label,
                values.low,
                values.high,
                step=values.step,
                width=field.width,
                **bind(name, value),
                **help_or_reason(name),
            )
        case Number():
            usual = ", ".join(f"{number:g}" for number in values.usual)
            more_help = f"Usual values are {usual}." if usual else ""
            number_box(field, value, **help_or_reason(name, more_help))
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
    """A control that does not apply is disabled, and says why. Any other explains its terms."""
    reason = visit().scene.set_aside.get(name)
    return {"help": reason or usual_help(name, more_help), "disabled": bool(reason)}


def usual_help(name: str, more_help: str = "") -> str:
    field = FIELDS[name]
    return f"{field.help} {more_help}\n\n{help_for(field.label)}".strip()

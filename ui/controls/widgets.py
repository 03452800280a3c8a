"""Widgets that show a value of the scene and write their changes back to it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ui.state.fields import NUMBERS, read_number, write_number
from ui.state.scene import DEFAULTS
from ui.state.visit import LIVE, OWN, change, visit

_UNSET = object()
# No other control depends on these, so the rest of the page can stay as it is.
ONLY_RETRAIN = {"loss", "learning_rate", "steps", "start", "batch_size", "l1", "l2", "seed"}


def bind(name: str, value: Any, apply: Callable[[Any], None] | None = None) -> dict[str, Any]:
    """The arguments that tie a widget to `value`. By default a change goes to the field `name`."""
    here = visit()
    key = name if here.scene_key == OWN else f"{here.scene_key} {name}"
    if st.session_state.get(key, _UNSET) != value:
        st.session_state[key] = value

    def on_change() -> None:
        chosen = st.session_state[key]
        chosen = tuple(chosen) if isinstance(chosen, list) else chosen
        before, had_notices = here.scene, bool(here.notices)
        apply(chosen) if apply else change(**{name: chosen})
        changed = {field for field in DEFAULTS if here.scene[field] != before[field]}
        is_calm = here.is_live and here.is_drawn and not (had_notices or here.notices)
        # Only a browser, which has an address, holds on to the rest of the page.
        if is_calm and st.context.url and changed and changed <= ONLY_RETRAIN:
            st.rerun(LIVE)

    return {"key": key, "on_change": on_change}


def pick(
    name: str,
    label: str,
    value: Any,
    names: Mapping[Any, str],
    apply: Callable[[Any], None] | None = None,
    **more: Any,
) -> None:
    """A menu of values, each under its name."""

    def if_offered(chosen: Any) -> None:
        if chosen in names:
            apply(chosen) if apply else change(**{name: chosen})

    binding = bind(name, value, if_offered)
    # The browser holds the chosen name, not the value, so it must be told when the name changes.
    before = st.session_state.get(record := f"names of {binding['key']}", names)
    if before.get(value) != names[value]:
        st.session_state[binding["key"]] = value
    st.session_state[record] = names
    st.selectbox(label, list(names), format_func=names.__getitem__, **binding, **more)


def _state(name: str, explanation: str) -> tuple[Any, dict[str, Any]]:
    """The value in effect, and the help. A control that does not apply is disabled and says why."""
    scene = visit().scene
    reason = scene.set_aside.get(name)
    value = scene.in_effect[name] if reason else scene[name]
    return value, {"help": reason or explanation, "disabled": bool(reason)}


def choice(
    name: str, label: str, explanation: str, options: Mapping[Any, str], **more: Any
) -> None:
    value, state = _state(name, explanation)
    pick(name, label, value, options, **state, **more)


def switch(name: str, label: str, explanation: str) -> None:
    value, state = _state(name, explanation)
    st.toggle(label, **bind(name, value), **state)


def slider(name: str, label: str, explanation: str, step: float, **more: Any) -> None:
    value, state = _state(name, explanation)
    low, high = NUMBERS[name]
    st.slider(label, low, high, step=step, **bind(name, value), **state, **more)


def whole_number(name: str, label: str, explanation: str) -> None:
    value, state = _state(name, explanation)
    low, high = NUMBERS[name]
    st.number_input(label, low, high, **bind(name, value), **state)


def number(
    name: str, label: str, explanation: str, usual: Sequence[float], unset: str = "", **more: Any
) -> None:
    """A menu of the usual values that also takes a typed one. `unset` is the word for None."""
    value, state = _state(name, f"{explanation} Pick a value, or type your own.")
    numbers = sorted({*usual, value} - {None})
    options = [unset] * bool(unset) + [write_number(each) for each in numbers]

    def apply(text: str | None) -> None:
        try:
            change(**{name: None if text == unset else read_number(name, text or "")})
        except ValueError:
            low, high = NUMBERS[name]
            kind = "a whole number" if isinstance(low, int) else "a number, with a decimal point,"
            visit().notices[:] = [
                f"{label} must be {kind} from {low:g} to {high:g}, so it stays as it was."
            ]

    shown = unset if value is None else write_number(value)
    st.selectbox(
        label,
        options,
        accept_new_options=True,
        filter_mode="prefix",
        **bind(name, shown, apply),
        **state,
        **more,
    )


def folded(label: str, draw: Callable[[], None]) -> None:
    """Its controls are built only while it is open."""
    section = st.expander(label, key=f"open {label}", on_change="rerun")
    if section.open:
        with section:
            draw()


def menu(label: str, draw: Callable[[], None], icon: str) -> None:
    popover = st.popover(label, key=f"open {label}", on_change="rerun", icon=icon, type="tertiary")
    if popover.open:
        with popover:
            draw()


def open_tab(tabs: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """Tabs of which only the open one is filled. `tabs` maps a link's word to a label."""
    names, current = {label: name for name, label in tabs.items()}, visit().scene["tab"]
    current = current if current in tabs else next(iter(tabs))
    binding = bind(f"tab {next(iter(tabs))}", tabs[current], lambda label: change(tab=names[label]))
    return current, st.tabs(list(names), **binding)[list(tabs).index(current)]

"""Widgets that show a value and write their changes back, and parts that open and close."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

import streamlit as st

from ui.hosting.internals import Container
from ui.state.fields import FIELDS
from ui.state.scene import Changes
from ui.state.tabs import Tab
from ui.state.visit import LIVE, OWN, change, visit

_UNSET = object()


def change_field(name: str, value: Any) -> None:
    changes: Changes = {name: value}
    change(**changes)


@st.fragment(key=LIVE)
def live_part(draw: Callable[[], None]) -> None:
    """The live parts of a page are drawn again, alone, when only the training has changed."""
    draw()


def on_whole_page(act: Callable[[], object]) -> Callable[[], None]:
    """For a button. A click just after typing in a live part arrives as a change to that part."""

    def on_click() -> None:
        act()
        st.rerun()

    return on_click


def bind(
    name: str, value: Any, apply: Callable[[Any], None] | None = None, is_in_live_part: bool = False
) -> dict[str, Any]:
    """The arguments that tie a widget to `value`. By default a change goes to the field `name`."""
    here = visit()
    key = name if here.scene_key == OWN else f"{here.scene_key} {name}"
    # A change of page empties the browser, even if its run is cut short and the server keeps all.
    if st.session_state.get(key, _UNSET) != value or not here.drawn_page:
        st.session_state[key] = value

    def on_change() -> None:
        chosen = st.session_state[key]
        chosen = tuple(chosen) if isinstance(chosen, list) else chosen
        before, had_notices = here.scene, bool(here.notices)
        (apply or partial(change_field, name))(chosen)
        changed = [
            field for field in FIELDS.values() if here.scene[field.name] != before[field.name]
        ]
        is_calm = here.is_live and here.is_drawn and not (had_notices or here.notices)
        # Only a browser, which has an address, holds on to the rest of the page.
        if is_calm and st.context.url and changed and all(each.only_retrains for each in changed):
            st.rerun(LIVE)
        if is_in_live_part:  # Streamlit would otherwise draw only that part
            st.rerun()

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
            (apply or partial(change_field, name))(chosen)

    binding = bind(name, value, if_offered)
    # The browser holds the chosen name, not the value, so it must be told when the name changes.
    before = st.session_state.get(record := f"names of {binding['key']}", names)
    if before.get(value) != names[value]:
        st.session_state[binding["key"]] = value
    st.session_state[record] = names
    st.selectbox(label, list(names), format_func=names.__getitem__, **binding, **more)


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


def open_tab(tabs: Collection[Tab]) -> tuple[Tab, Container]:
    """Tabs of which only the open one is filled."""
    first = next(iter(tabs))
    current = next((tab for tab in tabs if tab.word == visit().scene.tab), first)
    binding = bind(f"tab {first.word}", current.value, lambda label: change(tab=Tab(label).word))
    return current, st.tabs([tab.value for tab in tabs], **binding)[list(tabs).index(current)]

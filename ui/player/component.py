"""Sends panels to the projector in `ui/player/web`, and passes on what the visitor does to them."""

import base64
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from ui.figures.legend import legend_of, terms_of
from ui.figures.panel import Event, Panel, Spec
from ui.hosting.assets import versioned_name
from ui.hosting.internals import plotly_script, serve_folder, server_identity

WEB = Path(__file__).parent / "web"


@st.cache_resource(show_spinner=False)
def _projector(server: int) -> tuple[Callable[..., Any], dict[str, str]]:
    """Made once for each server."""
    plotly = plotly_script()
    ours, plotlys = versioned_name("web", list(WEB.iterdir())), versioned_name("plotly", [plotly])
    addresses = {
        "files": serve_folder(ours, WEB),
        "plotly": f"{serve_folder(plotlys, plotly.parent)}/{plotly.name}",
    }
    loader = (WEB / "loader.js").read_text(encoding="utf-8")
    return st.components.v2.component("projector", js=loader, isolate_styles=False), addresses


def to_json(value: Any) -> str:
    return json.dumps(value, default=_packed, separators=(",", ":"))


def _packed(value: Any) -> Any:
    """Arrays travel as Plotly's typed arrays: a third of the size, and nothing to parse."""
    if not isinstance(value, np.ndarray):
        return value.item()
    values = value.astype(np.int32) if value.dtype.kind in "ib" else value
    packed = {"dtype": values.dtype.str[1:], "bdata": base64.b64encode(values.tobytes()).decode()}
    return packed | ({"shape": ", ".join(map(str, values.shape))} if values.ndim > 1 else {})


def _as_sent(panel: Panel) -> Spec:
    if not panel.figure:
        return panel._asdict() | {"legend": [], "terms": terms_of(panel)}
    # The figure is text, so that the browser can tell at a glance whether it has changed.
    chart = {"figure": to_json(panel.figure), "legend": legend_of(panel.figure)}
    return panel._asdict() | chart | {"terms": terms_of(panel)}


def show_spec(
    key: str, description: str, panels: Sequence[Panel], layout: str, timeline: Spec | None
) -> Spec:
    """What `present` in player.js takes."""
    show = {"kind": key, "description": description, "layout": layout, "timeline": timeline}
    return show | {"panels": [_as_sent(panel) for panel in panels]}


def project(
    key: str,
    description: str,
    panels: Sequence[Panel],
    layout: str = "row",
    timeline: Spec | None = None,
    on_event: Callable[[Event], None] | None = None,
) -> None:
    """`key` is also the root element's data-testid."""
    mount, addresses = _projector(server_identity())
    show = show_spec(key, description, panels, layout, timeline)

    def pass_on() -> None:
        if on_event and (event := st.session_state[key].get("event")):
            on_event(event)
            st.rerun()  # the whole page, since the controls change too

    mount(
        key=key,
        data=to_json(show | addresses).encode(),
        on_event_change=pass_on,
    )

"""Puts a show on the page: the panels, and under them the verdict and its button."""

import streamlit as st

from ui.figures.glossary import help_for
from ui.figures.panel import Event
from ui.state.visit import change, visit

from .component import project
from .show import Show

BESIDE_THE_PICTURES = ("cost", "challenge", "metrics")


def layout_of(show: Show) -> str:
    pictures = [panel for panel in show.panels if panel.name not in BESIDE_THE_PICTURES]
    return "even" if len(show.panels) < 3 else "single" if len(pictures) == 1 else "pair"


def description_of(show: Show) -> str:
    return f"The model as it learns. {show.verdict} {show.accuracy}".strip()


def show_player(show: Show) -> None:
    def react(event: Event) -> None:
        if show.on_event:
            changes, notice = show.on_event(event)
            change(**changes)
            if notice:
                visit().notices.append(notice)

    description, layout = description_of(show), layout_of(show)
    project(
        "player", description, show.panels, layout, show.timeline, react if show.on_event else None
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="verdict"):
        st.text(show.verdict, help=help_for(show.verdict) or None)
        if show.button and st.button(show.button.label, key="remedy", size="small"):
            change(**show.button.changes)
            st.rerun()  # the whole page, since the controls change too
        if show.accuracy:
            st.container(key="accuracy", width="content").text(show.accuracy)

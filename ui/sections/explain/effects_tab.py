"""How does the probability change with one feature, or with two?"""

from functools import partial

import streamlit as st

from data.phrases import bulleted
from ui.compute.effects import effect_plot_of, plotted_features, with_partner
from ui.compute.studies import study_of
from ui.compute.workbench import Workbench
from ui.controls.widgets import folded, pick
from ui.figures.explain.effect_plots import HELD_IN_CAPTION, effect_panels
from ui.player.component import project
from ui.state.visit import change

from .effect_choices import MENU_WIDTH, choose_class, note_on_intervals

HOW_HELD = (
    "A number is held at its mean, and a category or a number with two values at its most common "
    "value. If other features make that case impossible, the nearest real case is used."
)


def show_effects(bench: Workbench) -> None:
    with st.container(horizontal=True):
        _choose_features(bench)
        choose_class(bench)
    plot = effect_plot_of(bench)
    project("effects", "The effect plots.", effect_panels(plot), "even")
    note_on_intervals(bench)
    if len(plot.held) > HELD_IN_CAPTION:
        folded("Where the other features are held", partial(_list_held, plot.held))


def _choose_features(bench: Workbench) -> None:
    names = {column.name: column.name for column in study_of(bench)[0].model.columns}
    first, *rest = plotted_features(bench)

    def set_first(name: str) -> None:
        second = [first] if name in rest else rest
        change(plot=(name, *(with_partner(bench, name)[1:] or second)))

    def set_second(name: str) -> None:
        change(plot=(first, name) if name else (first,))

    pick("plot", "Feature", first, names, set_first, width=MENU_WIDTH)
    if others := {name: name for name in names if name != first}:
        second, offered = rest[0] if rest else "", {"": "(no second feature)"} | others
        pick(
            "plot lines", "A line for each value of", second, offered, set_second, width=MENU_WIDTH
        )


def _list_held(held: list[str]) -> None:
    st.caption(HOW_HELD)
    st.text(bulleted(held))

"""The controls for what the player shows. None of them trains again."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from core import InputError
from ui.figures.boundary import slice_pair
from ui.figures.style import short_names
from ui.figures.surface import choose_pair
from ui.figures.views import BOUNDARY, SLICE, SURFACE
from ui.hosting.bench import visitor_bench
from ui.player.show import (
    available_views,
    hand_in_effect,
    make_show,
    view_in_effect,
    why_not_by_hand,
)
from ui.state.fields import FIELDS, FIT, WATCH
from ui.state.visit import change

from .from_records import field_menu
from .widgets import bind, pick


def choose_view() -> None:
    bench, field, views = visitor_bench(), FIELDS["show"], [BOUNDARY]
    with suppress(InputError):
        views = available_views(bench.dataset(), bench.scene)
    current = view_in_effect(views, bench.scene).name
    st.container(key="choose-view", width="content").segmented_control(
        field.label,
        [view.name for view in views],
        format_func=field.labels.__getitem__,
        required=True,
        label_visibility="collapsed",
        **bind(field.name, current, lambda name: change(show=name, hand=WATCH)),
    )


def surface_axes() -> None:
    bench = visitor_bench()
    with suppress(InputError):
        if bench.question().is_multiclass:
            return
        if bench.scene.show == SURFACE.name and len((lead := bench.rivals()[0]).model.weights) > 2:
            pair = choose_pair([lead], bench.scene.pair).pair
            _two_of("Weight", lead.model.preparation.names, pair, lambda two: change(pair=two))


def slice_axes() -> None:
    bench = visitor_bench()
    with suppress(InputError):
        names = list(bench.question().features)
        if bench.scene.show == SLICE.name and len(names) > 2:
            pair = slice_pair(bench.played().model, bench.scene.axes)
            _two_of("Feature", names, pair, lambda two: change(axes=tuple(names[i] for i in two)))


def _two_of(
    noun: str, names: list[str], pair: tuple[int, int], keep: Callable[[tuple[int, int]], None]
) -> None:
    """Two menus. Picking what the other one holds swaps them."""
    for side, direction in enumerate(("across", "up")):

        def apply(chosen: int, side: int = side) -> None:
            other = pair[side] if chosen == pair[1 - side] else pair[1 - side]
            keep((other, chosen) if side else (chosen, other))

        label, explanation = f"{noun} {direction}", f"The {noun.lower()} on this axis."
        pick(label, label, pair[side], dict(enumerate(names)), apply, help=explanation, width=260)


def hand() -> list[str]:
    """Returns why any of its choices is not on offer."""
    bench, labels = visitor_bench(), FIELDS["hand"].labels
    try:
        dataset = bench.dataset()
    except InputError:
        return []
    negative, positive, *_ = short_names(dataset.question.class_names, 20)
    reasons = {name: why_not_by_hand(name, dataset, bench.scene) for name in labels}
    offered = {
        name: label.format(negative=negative, positive=positive)
        for name, label in labels.items()
        if not reasons[name]
    }
    current = hand_in_effect(dataset, bench.scene)
    field_menu("hand", current, offered, lambda name: change(hand=name, show=BOUNDARY.name))
    return list(dict.fromkeys(filter(None, reasons.values())))


def hand_over() -> bool:
    """A button for a hand fit. Returns whether there is one."""
    bench, is_fitting = visitor_bench(), False
    with suppress(InputError):
        is_fitting = bench.scene.hand == FIT and hand_in_effect(bench.dataset(), bench.scene) == FIT
        if is_fitting and st.button("Let descent continue", type="primary"):
            change(hand=WATCH, start=make_show(bench).run.model.settings.start)
            st.rerun()
    return is_fitting

"""The controls for what the player shows. None of them trains again."""

from contextlib import suppress

import streamlit as st

from core import InputError
from ui.compute.workbench import Workbench
from ui.figures.style import MEASURE_NAMES, short_names
from ui.figures.surface import choose_pair
from ui.player.show import available_views, make_show, slice_pair, why_not_by_hand
from ui.state.fields import VIEWS
from ui.state.visit import change, visit

from .widgets import bind, choice, pick, slider


def show() -> None:
    bench, views = Workbench(visit().scene), ["boundary"]
    with suppress(InputError):
        views = available_views(bench.dataset(), bench.scene)

    def apply(name: str) -> None:
        change(show=name, hand="off")

    st.container(key="choose-view", width="content").segmented_control(
        "View",
        views,
        format_func=VIEWS.__getitem__,
        required=True,
        label_visibility="collapsed",
        **bind("show", bench.view.show if bench.view.show in views else "boundary", apply),
    )


def threshold() -> None:
    explanation = (
        "A row is predicted positive at or above this probability. It holds on every page."
    )
    slider("threshold", "Threshold", explanation, 0.01, width=260)


def options() -> None:
    threshold()
    explanation = "What the cost chart measures. It need not be what the model is trained on."
    choice(
        "yardstick",
        "Yardstick",
        explanation,
        {"auto": "The cost trained on (log-loss in a race)"} | MEASURE_NAMES,
    )
    bench = Workbench(visit().scene)
    with suppress(InputError):
        if bench.view.show == "surface" and len((lead := bench.rivals()[0]).model.weights) > 2:
            names = lead.model.preparation.names
            _two_of(
                "pair",
                "Weight",
                names,
                choose_pair(lead, bench.view.pair).pair,
                list(range(len(names))),
            )


def slice_axes() -> None:
    bench = Workbench(visit().scene)
    with suppress(InputError):
        names = list(bench.question().features)
        if bench.view.show == "slice" and len(names) > 2:
            _two_of("axes", "Feature", names, slice_pair(bench), list(names))


def _two_of(
    field: str, noun: str, names: list[str], pair: tuple[int, int], values: list[object]
) -> None:
    """Two menus. Picking what the other one holds swaps them."""
    for side, direction in enumerate(("across", "up")):

        def apply(chosen: int, side: int = side) -> None:
            other = pair[side] if chosen == pair[1 - side] else pair[1 - side]
            change(**{field: tuple(values[i] for i in ((chosen, other), (other, chosen))[side])})

        label, explanation = f"{noun} {direction}", f"The {noun.lower()} on this axis."
        pick(label, label, pair[side], dict(enumerate(names)), apply, help=explanation, width=260)


def hand() -> list[str]:
    """Returns why any of its choices is not on offer."""
    bench = Workbench(visit().scene)
    try:
        dataset = bench.dataset()
    except InputError:
        return []
    negative, positive = short_names(dataset.question.class_names, 20)
    names = {
        "off": "Only watch",
        "fit": "Fit by hand",
        "negative": f"Add or remove points: {negative}",
        "positive": f"Add or remove points: {positive}",
    }
    reasons = {name: why_not_by_hand(name, dataset, bench.scene) for name in names}
    current = "off" if reasons[bench.view.hand] else bench.view.hand
    pick(
        "hand",
        "Hands on",
        current,
        {name: label for name, label in names.items() if not reasons[name]},
        lambda name: change(hand=name, show="boundary"),
        help="Drag the fit yourself, or click on the plane to change the data.",
        width=280,
    )
    return list(dict.fromkeys(filter(None, reasons.values())))


def hand_over() -> None:
    """Shown during a hand fit."""
    bench = Workbench(visit().scene)
    with suppress(InputError):
        is_fitting = bench.view.hand == "fit" and not why_not_by_hand(
            "fit", bench.dataset(), bench.scene
        )
        if is_fitting and st.button("Let descent continue", type="primary"):
            change(hand="off", start=make_show(bench).run.model.settings.start)
            st.rerun()

"""The controls for how the model is prepared and trained."""

from typing import Any

import streamlit as st

from core import Settings
from ui.figures.style import HALVED, LOSS_NAMES
from ui.state.scene import DEFAULTS, names_of
from ui.state.visit import change, visit

from .widgets import bind, choice, number, slider, switch, whole_number

SOLVER_NAMES = {
    "descent": "Gradient descent",
    "momentum": "Momentum",
    "adam": "Adam",
    "newton": "Newton",
    "normal_equation": "Normal equation",
    "firth": "Firth's fit",
}
START_NAMES = {"zeros": "Zeros", "random": "Random", "wrong": "Confidently wrong"}
RATES = (0.0001, 0.001, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
STRENGTHS = (0.0, 0.0001, 0.001, 0.01, 0.1, 1.0)

_PLAIN = {name: DEFAULTS[name] for name in (*names_of(Settings), "race", "split", "test_share")}
PRESETS: dict[str, dict[str, Any]] = {
    "Standardised, random start, rate 0.4, 2,000 steps": _PLAIN
    | {"start": "random", "seed": 42, "learning_rate": 0.4, "steps": 2000, "tolerance": 0.0},
    "Unscaled, zero start, first 70% of rows, rate 0.0001, 1,000 steps": _PLAIN
    | {
        "standardize": False,
        "split": "ordered",
        "learning_rate": 0.0001,
        "steps": 1000,
        "tolerance": 0.0,
    },
}


def gradient() -> None:
    scene = visit().scene
    reason, names = scene.set_aside.get("loss"), LOSS_NAMES | {"both": "Both"}

    explanation = (
        "The cost whose slope the model follows downhill. Both races the two. In this app, MSE is "
        f"{HALVED}: the half cancels the 2 in its gradient."
    )

    def apply(chosen: str) -> None:
        change(race=True) if chosen == "both" else change(race=False, loss=chosen)

    st.container(key="choose-gradient", width="content").segmented_control(
        "Gradient",
        list(names),
        format_func=names.__getitem__,
        required=True,
        help=reason or explanation,
        disabled=bool(reason),
        **bind("gradient", "both" if scene.view.race else scene.settings.loss, apply),
    )


def learning_rate() -> None:
    explanation = "How far each step goes. Auto works out a rate that is safe for this data."
    number("learning_rate", "Learning rate", explanation, RATES, "Auto", width=130)


def steps() -> None:
    explanation = "The most passes over the training rows."
    number("steps", "Steps", explanation, (1, 10, 50, 100, 500, 2000, 10_000), width=110)


def solver() -> None:
    explanation = (
        "The rule for the next step. Descent, momentum and Adam follow the gradient; Newton also "
        "uses the curvature; the normal equation fits a straight line; Firth's fit stays finite "
        "when the classes are separated."
    )
    choice("solver", "Solver", explanation, SOLVER_NAMES, width=175)


def start() -> None:
    current = visit().scene["start"]
    explanation = (
        "The weights before the first step. A confidently wrong start shows how MSE stalls."
    )
    names = START_NAMES if current in START_NAMES else {**START_NAMES, current: "Set by hand"}
    choice("start", "Start", explanation, names, width=185)


def fair() -> None:
    explanation = (
        "MSE's gradient is always smaller. This gives each loss its own safe rate, so that only "
        "the real difference is left."
    )
    switch("fair", "Fair rates", explanation)


def standardize() -> None:
    explanation = (
        "Give each feature mean 0 and spread 1, from the training rows, so that one rate suits all."
    )
    switch("standardize", "Standardise", explanation)


def intercept() -> None:
    explanation = "A weight that needs no feature. Without it, the boundary must pass through zero."
    switch("intercept", "Intercept", explanation)


def degree() -> None:
    explanation = "Adds powers and products of the numeric features, so that the boundary can bend."
    slider("degree", "Degree", explanation, 1, width=220)


def balanced() -> None:
    explanation = "Each class counts for half of the cost, however rare it is."
    switch("balanced", "Balance the classes", explanation)


def l2() -> None:
    number("l2", "L2 penalty", "Pulls every weight toward zero.", STRENGTHS, width=220)


def l1() -> None:
    number(
        "l1", "L1 penalty", "Sets the least useful weights to exactly zero.", STRENGTHS, width=220
    )


def batch_size() -> None:
    explanation = "The rows behind each update. 1 is stochastic descent."
    number("batch_size", "Batch size", explanation, (1, 8, 32, 128, 1024), "All rows", width=220)


def preparation() -> None:
    standardize()
    intercept()
    degree()


def penalty() -> None:
    l2()
    l1()
    balanced()


def more_training() -> None:
    batch_size()
    whole_number("seed", "Seed", "Decides the random start and the order of the batches.")
    st.toggle(
        "Stop once converged",
        help="End the run when no row's score has anywhere left to go.",
        **bind(
            "stop early",
            visit().scene["tolerance"] > 0,
            lambda is_on: change(tolerance=DEFAULTS["tolerance"] * is_on),
        ),
    )
    st.caption(
        "Classic tutorial set-ups. The first suits the breast cancer sample; the second was made "
        "for a diabetes table."
    )
    for label, changes in PRESETS.items():
        st.button(label, on_click=change, kwargs=changes, width="stretch", wrap=True)
    st.button("Reset the training settings", on_click=change, kwargs=_PLAIN, type="tertiary")

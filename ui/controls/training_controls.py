"""The controls for training that need more than a field's record."""

import streamlit as st

from core.solvers import SOLVERS
from data.modelling.question import ALL
from ui.state.fields import FIELDS
from ui.state.scene import Scene
from ui.state.visit import change, visit

from .from_records import field_menu, help_or_reason, usual_help
from .widgets import bind, pick

BOTH = "both"


def gradient() -> None:
    """One control for two fields: the loss, and whether both losses race."""
    scene, field = visit().scene, FIELDS["loss"]
    labels = {**field.labels, BOTH: "Both"}

    def apply(chosen: str) -> None:
        change(race=True) if chosen == BOTH else change(race=False, loss=chosen)

    st.container(key="choose-gradient", width="content").segmented_control(
        field.label,
        list(labels),
        format_func=labels.__getitem__,
        required=True,
        **help_or_reason(field.name),
        **bind(field.control, BOTH if scene.is_race else scene.settings.loss, apply),
    )


def solver() -> None:
    """A menu cannot disable one entry, so a solver that does not apply is named beneath it."""
    scene, field = visit().scene, FIELDS["solver"]
    reasons = {
        name: each.why_only_two_classes
        for name, each in SOLVERS.items()
        if each.why_only_two_classes and scene.classes == ALL
    }
    labels = {name: label for name, label in field.labels.items() if name not in reasons}
    explanation = usual_help(field.name)
    pick(
        field.name, field.label, scene.settings.solver, labels, width=field.width, help=explanation
    )
    for reason in reasons.values():
        st.caption(reason, width=240)


def start() -> None:
    current, labels = visit().scene.in_effect.start, FIELDS["start"].labels
    field_menu(
        "start", current, labels if current in labels else {**labels, current: "Chosen weights"}
    )


def stop_early() -> None:
    def apply(is_on: bool) -> None:
        change(tolerance=Scene.tolerance if is_on else 0.0)

    binding = bind("stop early", visit().scene.tolerance > 0, apply)
    st.toggle(FIELDS["tolerance"].label, **binding, **help_or_reason("tolerance"))

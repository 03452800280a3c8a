"""The controls for the data: where it comes from, and what is predicted from what."""

import streamlit as st

from data.modelling.added_points import with_positive
from data.modelling.question import Question
from data.modelling.target import MOST_CLASSES
from data.samples import SAMPLES
from ui.state.fields import FIELDS, UPLOAD
from ui.state.visit import OWN, change, visit

from .from_records import field_menu, help_or_reason
from .widgets import bind, pick


def sample() -> None:
    here = visit()
    labels = {name: label for name, label in FIELDS["sample"].labels.items() if name != UPLOAD}
    if here.upload and here.scene_key == OWN:
        labels = {UPLOAD: here.upload.name} | labels
    current = here.scene.sample
    credit = "Your own file." if current == UPLOAD else SAMPLES[current].credit
    field_menu("sample", current, labels, more_help=f"This one: {credit}")


def question_controls(question: Question, columns: list[str]) -> None:
    field_menu("target", question.target, {name: name for name in columns})
    _positive_class(question)
    st.multiselect(
        FIELDS["features"].label,
        [name for name in columns if name != question.target],
        **help_or_reason("features"),
        **bind("features", list(question.features)),
    )


def _positive_class(question: Question) -> None:
    common = help_or_reason("positive")

    def choose(labels: tuple[str, ...]) -> None:
        change(positive=labels, added=with_positive(visit().scene.added, question, labels))

    if question.classes is None:
        st.number_input(
            FIELDS["cut"].label,
            format="%g",
            step=1.0,
            **bind("cut", question.cut),
            **common,
        )
    elif len(question.classes) == 2 and len(question.positive) == 1:
        names, (current,) = {label: label for label in question.classes}, question.positive
        pick(
            "positive class",
            FIELDS["positive"].label,
            current,
            names,
            lambda label: choose((label,)),
            **common,
        )
    elif len(question.classes) <= MOST_CLASSES:
        binding = bind("positive", list(question.positive), choose)
        st.multiselect("Positive classes", list(question.classes), **binding, **common)

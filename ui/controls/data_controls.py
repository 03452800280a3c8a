"""The controls for the data: where it comes from, and what is predicted from what."""

from functools import cache

import streamlit as st

from data.modelling.added_points import with_positive
from data.modelling.question import Question
from data.modelling.target import MOST_CLASSES
from data.samples import SAMPLES
from ui.compute.workbench import Workbench
from ui.figures.style import shorten
from ui.figures.thumbnails import thumbnail
from ui.safe_text import as_typed
from ui.state.fields import FIELDS, UPLOAD
from ui.state.scene import Scene
from ui.state.visit import OWN, change, visit

from .from_records import field_menu, help_or_reason
from .number_box import number_box
from .widgets import bind, pick


def sample() -> None:
    """As a menu, where there is no room for the pictures."""
    field_menu("sample", visit().scene.sample, _data_names(), more_help=_credit())


def sample_pictures() -> None:
    names = _data_names()
    labels = {
        name: f":material/description: {as_typed(shorten(title, 40))}"
        if name == UPLOAD
        else f"![]({_picture_of(name)}) {title}"
        for name, title in names.items()
    }
    st.container(key="choose-sample").pills(
        FIELDS["sample"].label,
        list(labels),
        format_func=labels.__getitem__,
        required=True,
        **help_or_reason("sample", _credit()),
        **bind("sample", visit().scene.sample),
    )


def _data_names() -> dict[str, str]:
    here, names = visit(), {name: each.title for name, each in SAMPLES.items()}
    return names | {UPLOAD: here.upload.name} if here.upload and here.scene_key == OWN else names


def _credit() -> str:
    current = visit().scene.sample
    return f"This one: {'Your own file.' if current == UPLOAD else SAMPLES[current].credit}"


@cache
def _picture_of(name: str) -> str:
    return thumbnail(Workbench(Scene(sample=name)).dataset(), SAMPLES[name].picture)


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
        number_box(FIELDS["cut"], question.cut, width="stretch", **common)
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

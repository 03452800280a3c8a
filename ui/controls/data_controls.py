"""The controls for the data: where it comes from, and what is predicted from what."""

from functools import cache

import streamlit as st

from data import Table
from data.modelling.question import Question
from data.samples import SAMPLES
from ui.compute.workbench import Workbench
from ui.figures.style import shorten
from ui.figures.thumbnails import thumbnail
from ui.safe_text import as_typed
from ui.state.fields import FIELDS, UPLOAD
from ui.state.scene import Scene
from ui.state.visit import OWN, choose_data, visit

from .class_controls import class_controls
from .from_records import field_menu, help_or_reason
from .widgets import bind


def sample() -> None:
    """As a menu, where there is no room for the pictures."""
    here = visit()
    offered = here.course.keys() if here.scene_key == OWN else {here.base.sample}
    course = {key: file.name for key, file in here.course.items() if key in offered and file.upload}
    field_menu("sample", here.scene.sample, _data_names() | course, choose_data, _credit())


def sample_pictures() -> None:
    names, current = _data_names(), visit().scene.sample
    labels = {
        name: f":material/description: {as_typed(shorten(title, 40))}"
        if name not in SAMPLES
        else f"![]({_picture_of(name)}) {title}"
        for name, title in names.items()
    }
    st.container(key="choose-sample").pills(
        FIELDS["sample"].label,
        list(labels),
        format_func=labels.__getitem__,
        required=True,
        **help_or_reason("sample", _credit()),
        **bind("sample", current if current in names else None),
    )


def _data_names() -> dict[str, str]:
    here, names = visit(), {name: each.title for name, each in SAMPLES.items()}
    if here.upload and here.scene_key == OWN:
        names[UPLOAD] = here.upload.name
    return names | {
        name: file.name
        for name, file in here.tables.items()
        if name in (here.scene.sample, here.base.sample)
    }


def _credit() -> str:
    scene = visit().scene
    return "" if scene.is_on_a_file else f"This one: {SAMPLES[scene.sample].credit}"


@cache
def _picture_of(name: str) -> str:
    scene = Scene(sample=name, classes=SAMPLES[name].classes)
    return thumbnail(Workbench(scene).dataset(), SAMPLES[name].picture)


def question_controls(question: Question, table: Table) -> None:
    columns = list(table.frame.columns)
    field_menu("target", question.target, {name: name for name in columns})
    class_controls(question, table.is_numeric(question.target))
    st.multiselect(
        FIELDS["features"].label,
        [name for name in columns if name != question.target],
        **help_or_reason("features"),
        **bind("features", list(question.features)),
    )

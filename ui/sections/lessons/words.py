"""The narrow column of a lesson: its title, and the words and controls of one stage."""

import inspect
import textwrap
from collections.abc import Callable

import streamlit as st

from ui.controls.by_name import show_controls
from ui.controls.view_controls import hand_over, slice_axes
from ui.controls.widgets import bind
from ui.figures.glossary import help_for
from ui.figures.views import VIEWS
from ui.hosting.internals import start_reading_at
from ui.lessons.record import Lesson
from ui.state.fields import WATCH
from ui.state.visit import change, visit

from .contents import next_button, titles
from .own_text import in_bold
from .pictures import controls_of, is_picture_replaced
from .progress import PREDICT, SEE_WHY, STAGES, TRY, answer, go_to

REPLACED = (
    "This link has settings of its own, and the picture shows them. For the lesson's usual "
    "picture, press **Start this lesson again**."
)


def show_words(lesson: Lesson, stage: str) -> None:
    st.header(titles()[lesson.key], anchor=False)
    st.container(key="choose-stage").segmented_control(
        "Stage of the lesson",
        STAGES,
        required=True,
        label_visibility="collapsed",
        width="stretch",
        **bind("stage", stage, go_to),
    )
    with st.container(key="lesson-stage"):
        {PREDICT: _predict, TRY: _try, SEE_WHY: _see_why}[stage](lesson)
    start = ".st-key-lesson-words h2" if stage == PREDICT else ".st-key-lesson-stage"
    start_reading_at(start, f"{lesson.key} {stage}")


def _with_terms(text: str) -> None:
    st.markdown(text, help=help_for(text) or None)


def _predict(lesson: Lesson) -> None:
    _with_terms(lesson.question)
    chosen = visit().answers.get(lesson.key)
    for index, text in enumerate(lesson.answers):
        st.button(
            text,
            key=f"answer {index}",
            type="primary" if index == chosen else "secondary",
            width="stretch",
            on_click=answer,
            args=(index,),
        )


def _try(lesson: Lesson) -> None:
    if (chosen := visit().answers.get(lesson.key)) is not None:
        st.caption(f"Your prediction: {lesson.answers[chosen]}")
    if is_picture_replaced(lesson, visit().scene):
        st.markdown(REPLACED)
    else:
        _with_terms(lesson.experiment)
    with st.container(horizontal=True, vertical_alignment="bottom", key="lesson-controls"):
        controls = controls_of(lesson, visit().scene)
        show_controls(*controls)
        if len(lesson.views) > 1 and "show" not in controls:
            _choose_view(lesson)
        slice_axes()
        hand_over()
    st.button("See why", type="primary", on_click=go_to, args=(SEE_WHY,))


def _choose_view(lesson: Lesson) -> None:
    st.container(key="choose-view").segmented_control(
        "View",
        list(lesson.views),
        format_func=lambda name: VIEWS[name].label,
        required=True,
        label_visibility="collapsed",
        **bind("show", visit().scene.show, lambda name: change(show=name, hand=WATCH)),
    )


def _see_why(lesson: Lesson) -> None:
    chosen, right = (
        visit().answers.get(lesson.key),
        in_bold(lesson.answers[lesson.right].removesuffix(".")),
    )
    if chosen == lesson.right:
        st.success(f"You were right: {right}.")
    elif chosen is None:
        st.info(f"The answer: {right}.")
    else:
        st.info(f"Not quite. The answer: {right}.")
    _with_terms(lesson.explanation)
    if lesson.formulas:
        # Set in the text, a formula can wrap. Set on a line of its own, it would be cut off.
        formulas = " ".join(rf"$\displaystyle {formula}$" for formula in lesson.formulas)
        st.container(key="lesson-formulas").markdown(formulas)
    with st.container(horizontal=True, vertical_alignment="center"):
        next_button(lesson)
        if lesson.source and st.button("Show the code", icon=":material/code:"):
            _show_code(lesson)


@st.dialog("The code that this app runs", width="large")
def _show_code(lesson: Lesson) -> None:
    st.code("\n\n".join(map(_source_of, lesson.source)), wrap_lines=True)


def _source_of(code: Callable[..., object]) -> str:
    function = getattr(code, "fget", code)  # a property keeps its function there
    return textwrap.dedent(inspect.getsource(function))

"""The list of lessons, and the ways to leave the one on show."""

from pathlib import Path

import streamlit as st

from ui.controls.forget import forget_button
from ui.controls.widgets import menu
from ui.lessons import LESSONS
from ui.lessons.record import Lesson
from ui.sections.share.dialogs import open_dialog
from ui.sections.share.lesson_dialog import MAKE_A_LESSON
from ui.state.own_lesson import MINE
from ui.state.visit import OWN, change, visit

from .own_text import in_bold
from .progress import lessons, open_lesson, start_again

CONTENTS = "All lessons"


def titles() -> dict[str, str]:
    """Only the built-in lessons have an order, and so numbers."""
    numbers = {key: f"{n}\\. " for n, key in enumerate(LESSONS, 1)}
    return {key: numbers.get(key, "") + lesson.title for key, lesson in lessons().items()}


def lesson_menu(playground: Path) -> None:
    is_presenting = visit().scene.presenter
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-menu"):
        menu(CONTENTS, _contents, ":material/list:")
        st.space("stretch")
        st.button(
            "Start this lesson again",
            icon=":material/restart_alt:",
            type="tertiary",
            on_click=start_again,
        )
        if not is_presenting:
            (_edit_in if visit().lesson == MINE else _open_in)(playground)
        st.button(
            "Leave presenter mode" if is_presenting else "Present",
            key="present",
            icon=":material/co_present:",
            type="tertiary",
            on_click=lambda: change(presenter=not is_presenting),
        )


def _contents() -> None:
    def choose(key: str) -> None:
        open_lesson(key)
        st.session_state[f"open {CONTENTS}"] = False

    with st.container(gap=None):
        for key, title in titles().items():
            label = in_bold(title) if key == visit().lesson else title
            st.button(label, key=f"go to {key}", type="tertiary", on_click=choose, args=(key,))
    forget_button()


def _edit_in(playground: Path) -> None:
    if st.button("Edit this lesson", icon=":material/edit:", type="tertiary"):
        open_dialog(MAKE_A_LESSON)
        st.switch_page(playground)


def _open_in(playground: Path) -> None:
    if st.button(
        "Open in the Playground",
        icon=":material/open_in_new:",
        type="tertiary",
        help="This replaces the Playground's settings. You can still choose your uploaded file.",
    ):
        here = visit()
        scene, here.scene_key = here.scene, OWN
        change(sample=scene.sample)
        here.scene = scene
        st.switch_page(playground)


def next_button(lesson: Lesson) -> None:
    keys = list(lessons())
    later = keys[keys.index(lesson.key) + 1 :]
    if later:
        st.button("Next lesson", type="primary", on_click=open_lesson, args=(later[0],))
    else:
        st.caption("This is the last lesson.", width="content")

"""The list of lessons, and the ways from one lesson to another."""

from pathlib import Path

import streamlit as st

from ui.controls.widgets import bind
from ui.lessons import LESSONS
from ui.state.visit import OWN, change, visit

TITLES = {name: f"{n}\\. {lesson.title}" for n, (name, lesson) in enumerate(LESSONS.items(), 1)}


def open_lesson(name: str) -> None:
    visit().lesson = name
    visit().notices.clear()


def start_again() -> None:
    visit().scenes.pop(visit().lesson)


def contents(playground: Path) -> None:
    here = visit()
    st.radio(
        "Lessons",
        list(TITLES),
        format_func=TITLES.__getitem__,
        **bind("lesson", here.lesson, open_lesson),
    )
    st.button(
        "Present",
        icon=":material/co_present:",
        on_click=lambda: change(presenter=True),
        help="Large type, for a projector.",
    )
    st.button(
        "Start this lesson again",
        icon=":material/restart_alt:",
        on_click=start_again,
    )
    if st.button(
        "Open in the Playground",
        icon=":material/open_in_new:",
        help="This replaces the Playground's settings. An uploaded file stays in its Data menu.",
    ):
        scene, here.scene_key = here.scene, OWN
        change(sample=scene.sample)
        here.scene = scene
        st.switch_page(playground)


def next_button(name: str) -> None:
    for following in list(LESSONS)[list(LESSONS).index(name) + 1 :][:1]:
        st.button(f"Next: {LESSONS[following].title}", on_click=open_lesson, args=(following,))

"""One idea at a time: a narrow column of words beside one large picture."""

import streamlit as st

from ui.frame import HERE, page
from ui.hosting.pages import page_file
from ui.sections.lessons.contents import lesson_menu
from ui.sections.lessons.pictures import show_picture
from ui.sections.lessons.progress import lessons, stage_of
from ui.sections.lessons.words import show_words
from ui.sections.shared.notices import explaining_problems
from ui.state.visit import visit

STYLE = HERE / "assets" / "lessons.css"


def render() -> None:
    lesson = lessons()[visit().lesson]
    stage = stage_of(lesson)
    st.html(STYLE)
    lesson_menu(page_file("playground"))
    with st.container(key="lesson"):
        with st.container(key="lesson-words"):
            show_words(lesson, stage)
        with st.container(key="lesson-picture"), explaining_problems():
            show_picture(lesson, stage)


page(render)

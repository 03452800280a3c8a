"""Short guided scenes, each a preset of the same engine and player."""

import streamlit as st

from ui.frame import page, page_file
from ui.hosting.internals import scroll_to_top
from ui.lessons import LESSONS
from ui.sections.lessons.contents import TITLES, contents, next_button
from ui.sections.lessons.lesson import experiment, explain, introduce
from ui.state.visit import visit


def render() -> None:
    name = visit().lesson
    with st.sidebar:
        contents(page_file("playground"))
    st.header(TITLES[name], anchor=False)
    scroll_to_top(name)
    introduce(LESSONS[name])
    experiment(LESSONS[name])
    explain(LESSONS[name])
    next_button(name)


page(render)

"""Short guided scenes, each a preset of the same engine and player."""

import streamlit as st

from ui.frame import page, page_file
from ui.lessons import LESSONS
from ui.sections.lessons.contents import TITLES, contents, open_lesson
from ui.sections.lessons.lesson import experiment, explain, introduce
from ui.state.visit import visit

# It runs whenever its text changes, which is with each new lesson.
TO_THE_TOP = "<script>document.querySelector('[data-testid=stMain]').scrollTo(0, 0) // %s</script>"


def render() -> None:
    name = visit().lesson
    with st.sidebar:
        contents(page_file("playground"))
    st.header(TITLES[name], anchor=False)
    st.html(TO_THE_TOP % name, unsafe_allow_javascript=True)
    introduce(LESSONS[name])
    experiment(LESSONS[name])
    explain(LESSONS[name])
    for following in list(LESSONS)[list(LESSONS).index(name) + 1 :][:1]:
        st.button(f"Next: {LESSONS[following].title}", on_click=open_lesson, args=(following,))


page(render)

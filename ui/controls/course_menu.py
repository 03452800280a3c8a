"""The course's files, as a menu that can be searched however many they are."""

import streamlit as st

from data.phrases import counted
from ui.state.course import IS_PUBLIC
from ui.state.visit import choose_data, visit

from .widgets import bind


def course_menu() -> None:
    here = visit()
    if not here.course:
        return
    names = {key: file.name for key, file in here.course.items()}
    current = here.course_file

    def if_offered(key: str | None) -> None:
        if key and key in here.course:
            choose_data(key)

    with st.container(gap="xxsmall", key="course-menu"):
        st.selectbox(
            "Or choose from your course",
            list(names),
            index=0 if current else None,  # so that it has no button to clear it
            format_func=names.__getitem__,
            placeholder=counted(len(names), "file"),
            help="Your teacher put these files on this server. What you change is only for you.",
            **bind("course", current.key if current else None, if_offered),
        )
        st.caption(IS_PUBLIC)

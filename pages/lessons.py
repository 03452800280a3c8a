"""Short guided scenes, each a preset of the same engine and player."""

import streamlit as st

from ui.controls.bound import bind
from ui.lessons import LESSONS
from ui.navigation import page, page_file
from ui.session import OWN, change, visit
from ui.views.lesson import experiment, explain, introduce

TITLES = {name: f"{n}\\. {lesson.title}" for n, (name, lesson) in enumerate(LESSONS.items(), 1)}


# It runs whenever its text changes, which is with each new lesson.
TO_THE_TOP = "<script>document.querySelector('[data-testid=stMain]').scrollTo(0, 0) // %s</script>"


def turn_to(name: str) -> None:
    visit().lesson = name
    visit().notices.clear()


def start_again() -> None:
    visit().scenes.pop(visit().lesson)


def contents() -> None:
    here = visit()
    st.radio(
        "Lessons",
        list(TITLES),
        format_func=TITLES.__getitem__,
        **bind("lesson", here.lesson, turn_to),
    )
    st.button(
        "Present",
        icon=":material/co_present:",
        on_click=change,
        kwargs={"presenter": True},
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
        scene, here.stage = here.scene, OWN
        change(sample=scene["sample"])
        here.scene = scene
        st.switch_page(page_file("playground"))


def render() -> None:
    name = visit().lesson
    with st.sidebar:
        contents()
    st.header(TITLES[name], anchor=False)
    st.html(TO_THE_TOP % name, unsafe_allow_javascript=True)
    introduce(LESSONS[name])
    experiment(LESSONS[name])
    explain(LESSONS[name])
    for following in list(LESSONS)[list(LESSONS).index(name) + 1 :][:1]:
        st.button(f"Next: {LESSONS[following].title}", on_click=turn_to, args=(following,))


page(render)

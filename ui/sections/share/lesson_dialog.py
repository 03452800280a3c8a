"""The dialog in which a teacher turns the scene on show into a lesson."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from data.phrases import quoted
from ui.controls.widgets import bind, pick
from ui.hosting.bench import visitor_bench
from ui.hosting.pages import page_file
from ui.hosting.projects import save_project
from ui.safe_text import show_caption
from ui.state.fields import PRESENTABLE
from ui.state.own_lesson import LONGEST, MINE, MOST_ANSWERS, UNCHOSEN, OwnLesson, check_lesson
from ui.state.project import ENDING, Project
from ui.state.scene import Scene
from ui.state.visit import visit

from .dialogs import close_dialog
from .saving import Saved, file_name, save_button

MAKE_A_LESSON = "Make a lesson"
HOW_TO_WRITE = r"You can write `**bold**`, `*italics*`, lists, and formulas such as `$e^{-z}$`."


def lesson_dialog() -> None:
    st.markdown("Students answer your question, try the controls, and then read your explanation.")
    asking, showing = st.columns(2, gap="medium")
    with asking:
        st.text_input("Title of the lesson", max_chars=LONGEST["title"], **_tied("title"))
        _text_area("Question", "question", 68)
        _answers()
    with showing:
        _text_area("What to try", "experiment", 68)
        _text_area("Explanation", "explanation", 110)
        st.multiselect(
            "Controls to show",
            list(PRESENTABLE),
            format_func=PRESENTABLE.__getitem__,
            **bind("lesson controls", list(_draft().controls), _writer("controls")),
        )
        st.caption(HOW_TO_WRITE)
    show_caption(_what_is_in_the_file())
    with st.container(horizontal=True, vertical_alignment="center"):
        wants_preview = st.button("Preview", icon=":material/visibility:")
        save_button("Save the lesson", _saved)
    if wants_preview:
        check_lesson(_draft())
        visit().lesson = MINE
        close_dialog()
        st.switch_page(page_file("lessons"))


def _draft() -> OwnLesson:
    controls = visit().scene.controls
    return visit().own_lesson or OwnLesson("", "", (), UNCHOSEN, "", "", controls)


def _writer(part: str) -> Callable[[Any], None]:
    def write(value: Any) -> None:
        visit().own_lesson = _draft()._replace(**{part: value})

    return write


def _tied(part: str) -> dict[str, Any]:
    return bind(f"lesson {part}", getattr(_draft(), part), _writer(part))


def _text_area(label: str, part: str, height: int) -> None:
    st.text_area(label, height=height, max_chars=LONGEST[part], **_tied(part))


def _answers() -> None:
    def write(lines: str) -> None:
        visit().own_lesson = _draft().with_answers(lines.splitlines())

    draft = _draft()
    st.text_area(
        "Answers, one on each line",
        height=110,
        max_chars=MOST_ANSWERS * (LONGEST["answer"] + 1),
        **bind("lesson answers", "\n".join(draft.answers), write),
    )
    names = {UNCHOSEN: "Not chosen"} | {n: f"{n + 1}. {a}" for n, a in enumerate(draft.answers)}
    right = draft.right if draft.right in names else UNCHOSEN
    pick("lesson right", "The right answer", right, names, _writer("right"))


def _what_is_in_the_file() -> str:
    bench = visitor_bench()
    if not bench.upload:
        return f"The lesson uses the sample {quoted(bench.title)} with your current settings."
    return (
        f"The lesson's file holds your current settings and the whole of {quoted(bench.title)}. "
        "In a course folder, everyone who can open the app can read that table."
    )


def _saved() -> Saved:
    """Without the teacher's own notes and pinned runs."""
    lesson, scene = _draft(), visit().scene.but(presenter=False, tab=Scene.tab)
    check_lesson(lesson)
    raw, problem = save_project(Project(visitor_bench().upload, scene, lesson=lesson))
    warning = problem and f"This server could not open the file again. {problem}"
    name = file_name(lesson.title.lower(), "")
    next_step = f"Put it in the app's course folder. The link for the class is then /?course={name}"
    return Saved(name + ENDING, raw, warning, next_step)

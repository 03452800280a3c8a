"""A teacher's lesson in the course folder, and what its text may hold."""

import pytest

from tests.pages.test_course import LESSON, project
from tests.pages.visitor import Visitor
from ui.hosting.course_folder import SETTING
from ui.sections.lessons.own_text import as_paragraphs


def test_a_course_lesson_plays_and_leaves_the_students_scene_alone(tmp_path, monkeypatch):
    (tmp_path / "doses.logit").write_bytes(project(LESSON))
    monkeypatch.setenv(SETTING, str(tmp_path))
    student = Visitor("course=doses", "lessons")
    own = student.visit.scenes["own"]
    assert LESSON.question in student.text
    assert LESSON.experiment in student.click("No").text
    assert "You were right" in student.click("See why").text and not student.errors
    assert LESSON.question in student.click("Start this lesson again").text
    assert student.link == {"course": ["doses"]} and student.visit.scenes["own"] == own


@pytest.mark.parametrize("text", ["A **bold**, *true* ($e^{-z}$).", "One\n\n- two\n1. three"])
def test_emphasis_formulas_and_lists_pass(text):
    assert as_paragraphs(text) == text


def test_prices_are_no_formula():
    assert as_paragraphs("$5 and $6") == r"\$5 and \$6"


@pytest.mark.parametrize(
    "text", ["![a](/b)", "![a][b]", "<img>", "www.a.test", ":streamlit:", r"$\href{/a}{b}$"]
)
def test_anything_else_is_shown_as_typed(text):
    assert as_paragraphs(text) == f"` {text} `"

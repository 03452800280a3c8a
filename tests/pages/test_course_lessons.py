"""A teacher's lesson in the course folder, and what its text may hold."""

import pytest

from tests.pages.test_course import LESSON, project
from tests.pages.visitor import Visitor
from tests.ui.figures.staging import watch_figures
from ui.hosting.course_folder import SETTING
from ui.sections.lessons.own_text import as_paragraphs
from ui.state.project import Project, dump_project, load_project
from ui.state.scene import Scene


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


def written(visitor, **parts):
    visitor.app.session_state["open dialog"] = "Make a lesson"
    visitor.run()
    for part, value in parts.items():
        visitor.set(f"lesson {part}", value)
    return visitor


def test_a_lesson_says_what_it_lacks_and_its_draft_survives_a_project_file():
    teacher = written(Visitor(), title="Bills", question="Which?", answers="Long\n\n Short ")
    assert "Choose which" in teacher.click("Save the lesson").errors
    teacher.set("lesson right", 1).set("lesson answers", "Middle\nLong\nShort")
    assert teacher.visit.own_lesson.right == 2
    draft = teacher.set("lesson answers", "Middle").visit.own_lesson
    assert load_project(dump_project(Project(None, Scene(), lesson=draft))).lesson == draft


def test_an_unfinished_lesson_in_the_course_folder_opens_as_a_project(tmp_path, monkeypatch):
    (tmp_path / "doses.logit").write_bytes(project(LESSON._replace(answers=())))
    monkeypatch.setenv(SETTING, str(tmp_path))
    assert "Test accuracy" in Visitor("course=doses").text


def test_a_dropped_lesson_plays_follows_the_playground_and_keeps_its_columns_out_of_the_link():
    teacher = Visitor().upload(project(LESSON), "doses.logit")
    assert LESSON.question in teacher.go("lessons").text
    assert LESSON.experiment in teacher.click("No").text and teacher.link == {"lesson": ["mine"]}
    teacher.go("playground").change(steps=7)
    assert LESSON.question in teacher.go("lessons").text and teacher.visit.scene.steps == 7


def test_signs_and_line_breaks_are_ordinary_text():
    assert as_paragraphs("Dose & cure:\np > 0.5") == "Dose \\& cure:  \np \\> 0.5"


def test_a_reworded_answer_is_still_the_right_one():
    lesson = LESSON._replace(answers=("Yes", "No"), right=1)
    assert lesson.with_answers(["No, never", "Yes"]).right == 0


def test_a_lesson_with_many_features_shows_the_rows_beside_its_question(monkeypatch):
    teacher = Visitor("sample=breast_cancer&steps=5")
    teacher.visit.own_lesson, teacher.visit.lesson = LESSON, "mine"
    figures = watch_figures(monkeypatch)
    teacher.go("lessons")
    assert sum(len(trace["x"]) for trace in figures[-1]["data"]) > 500

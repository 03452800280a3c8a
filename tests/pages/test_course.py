"""The course folder: what it lists, what a link opens, and what visitors share."""

import gzip
from dataclasses import replace
from urllib.parse import parse_qs

import pytest

from data.limits import LIMITS
from tests.pages.test_address import back_to
from tests.pages.visitor import Visitor
from ui.hosting import course as shelf
from ui.hosting.course import course
from ui.hosting.course_folder import SETTING
from ui.state.own_lesson import OwnLesson
from ui.state.project import Project, dump_project
from ui.state.scene import Scene
from ui.state.upload import Upload

TABLE = "dose,age,result\n" + "".join(
    f"{n % 9},{20 + n * 7 % 31},{['well', 'ill', 'worse', 'well'][n % 4]}\n" for n in range(60)
)
LESSON = OwnLesson("Doses", "Does it help?", ("Yes", "No"), 1, "Look.", "It does not.")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "course").mkdir()
    (folder / "trial.csv").write_text(TABLE)
    monkeypatch.setenv(SETTING, str(folder))
    return folder


def project(lesson=None, **changes):
    scene = Scene(**{"sample": "upload", "steps": 3} | changes)
    return dump_project(Project(Upload("t.csv", TABLE.encode(), "t"), scene, lesson=lesson))


def names():
    return [file.name for file in course().values()]


def test_only_the_folders_own_tables_and_projects_are_listed(folder):
    (folder / "inner.csv").mkdir()
    for name in ("../secret.csv", "inner.csv/a.csv", ".hidden.csv", "README.txt", "a.py"):
        (folder / name).write_text(TABLE)
    for number, target in enumerate(["../secret.csv", ".hidden.csv", "inner.csv/a.csv", "gone"]):
        (folder / f"link{number}.csv").symlink_to(target)
    (folder / "week 10.v2.CSV").write_text(TABLE)
    (folder / "week 2.csv.gz").write_bytes(gzip.compress(TABLE.encode()))
    (folder / "cafe\u0301.logit").write_bytes(project())
    assert names() == ["caf\xe9", "trial", "week 2", "week 10.v2"]


def test_each_bad_file_is_reported_once_and_stops_no_other(folder, monkeypatch, caplog):
    monkeypatch.setenv("LOGIT_PLAYGROUND_LIMITS", "small")
    (folder / "cut.logit").write_bytes(project()[:200])
    (folder / "empty.csv").touch()
    (folder / "large.csv").write_bytes(b"0" * 4_100_000)
    (folder / "trial.logit").write_bytes(project())
    assert names() == names() == ["trial"] and course()["course:trial"].is_project
    for name in ("cut.logit", "empty.csv", "large.csv", "trial.csv"):
        assert caplog.text.count(f"{name!r} is left out") == 1
    assert "the limit here is 4" in caplog.text and "has the same name" in caplog.text


def test_the_memory_of_a_course_is_bounded(folder, monkeypatch):
    monkeypatch.setitem(LIMITS, "local", replace(LIMITS["local"], server_megabytes=0.003))
    for name in "ab":
        (folder / f"{name}.csv").write_text(TABLE)
    assert names() == ["a", "b"] and len(shelf._tables) == 1
    (folder / "a.csv").unlink()
    assert names() == ["b", "trial"]


def test_a_link_names_the_file_and_only_what_differs(folder):
    visitor = Visitor("course=trial&features=age&steps=3")
    assert visitor.latest("question").features == ("age",)
    assert visitor.visit.scene.classes == "all" and not visitor.visit.notices
    link, scene = visitor.link, visitor.visit.scene
    assert link == parse_qs("course=trial&features=age&steps=3")
    assert visitor.set("sample", "moons").link == parse_qs("sample=moons&steps=3")
    assert visitor.set("course", "course:trial").link == link
    assert back_to(back_to(visitor, parse_qs("steps=2")), link).visit.scene == scene
    for page, tab in [("data", "table"), ("predict", "case"), ("predict", "export")]:
        assert not visitor.go(page, tab).errors and visitor.link["course"] == ["trial"]


@pytest.mark.parametrize("name", ["../secret", "trial.csv"])
def test_a_name_that_is_not_listed_opens_nothing(folder, name):
    (folder.parent / "secret.csv").write_text(TABLE)
    visitor = Visitor(f"course={name}&target=dose&steps=2", "data")
    assert "is not here" in visitor.text and visitor.visit.scene == Scene(steps=2)


def test_a_project_opens_with_its_own_scene(folder):
    (folder / "bend.logit").write_bytes(project(sample="moons", degree=3))
    (folder / "ages.logit").write_bytes(project(features=("age",), l2=0.1))
    visitor = Visitor("course=bend&degree=1", "data")
    assert visitor.visit.scene == Scene(sample="moons", steps=3)
    assert visitor.link == parse_qs("course=bend&degree=1")
    assert visitor.set("course", "course:ages").link == parse_qs("course=ages")
    assert visitor.visit.scene.l2 == 0.1


def test_visitors_share_one_reading_and_none_of_their_choices(folder):
    first, second = (Visitor("course=trial", "data") for _ in range(2))
    table = second.latest("teacher's table")
    assert first.latest("teacher's table") is table
    held = list(shelf._tables)
    assert len(first.change(skip_rows=(2, 3)).latest("teacher's table").frame) == 58
    first.upload(TABLE, "trial.csv")
    assert second.run().latest("teacher's table") is table and len(table.frame) == 60
    assert list(shelf._tables) == held and "course" not in first.link


def test_a_visitor_is_told_when_the_file_changes_or_goes(folder):
    visitor = Visitor("course=trial&features=age", "data")
    (folder / "trial.csv").write_text(TABLE + "1,30,ill\n")
    assert "has changed" in visitor.run().text and visitor.visit.scene.features == ("age",)
    assert len(visitor.latest("teacher's table").frame) == 61
    (folder / "trial.csv").write_text(TABLE.replace("age", "years"))
    assert "were reset" in visitor.run().text and not visitor.errors
    (folder / "trial.csv").unlink()
    assert "no longer in the course" in visitor.run().text and visitor.visit.scene == Scene()

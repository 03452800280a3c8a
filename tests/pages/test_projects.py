import os
import random
from contextlib import suppress

import pytest

from core import InputError
from data.limits import SETTING
from tests.pages.visitor import Visitor
from tests.ui.projects import PARTS, VERSION_1, spoilt_files, with_value, zipped
from ui.state.notes import Notes
from ui.state.project import Project, dump_project, load_project
from ui.state.scene import Scene

TRIES = int(os.environ.get("TRIES", 1))  # for each value in the file


def work_of(visitor):
    here = visitor.visit
    return here.upload, here.scene, [pin.settings for pin in here.pins], here.notes


@pytest.fixture
def busy():
    visitor = Visitor("sample=blobs&steps=3", "compare").upload(zipped({"a.csv": PARTS["table"]}))
    visitor.visit.notes = Notes("Mine")
    return visitor.click("Pin the current run")


def test_opening_says_what_it_replaced_and_can_be_undone_and_redone(busy):
    before = work_of(busy)
    busy.upload(VERSION_1, "any name.zip")
    assert "It replaced your work: the table “table.csv”, the settings, 1 pinned run" in busy.text
    assert "All runs use the same rows" in busy.text and busy.visit.own_lesson
    assert "Who passes?" in busy.text and before[0] in busy.visit.files
    assert busy.visit.megabytes > sum(file.megabytes for file in busy.visit.files)  # with the pins
    opened = work_of(busy.change(steps=5))
    assert work_of(busy.click("Undo")) == before and not busy.visit.own_lesson
    assert work_of(busy.click("Redo")) == opened
    assert before[0] not in busy.click("Dismiss").visit.files


def test_a_positive_class_that_is_marked_as_missing_stays_chosen(busy):
    chosen = {"positive": ("Chinstrap", "Gentoo"), "missing": (("species", "Gentoo"),)}
    scene = Scene(target="species", **chosen)
    assert busy.upload(dump_project(Project(None, scene))).visit.scene == scene


def test_a_file_that_cannot_be_opened_leaves_the_work_alone(busy):
    before = work_of(busy)
    for raw, reason in (
        (VERSION_1[:-40], "damaged"),
        (b"a,b\n1,2", "damaged"),
        (with_value(["version"], 2), "newer version"),
        (zipped(PARTS | {"table": b""}), "is empty"),
    ):
        assert reason in busy.upload(raw, "work.logit").errors
        assert work_of(busy) == before and not busy.visit.replaced


def test_saving_says_when_the_file_could_not_be_opened_again(busy, monkeypatch):
    busy.open("Share").click("Save a project file").click("Save the project file")
    assert "Mine.logit" in busy.text and not busy.app.warning
    assert "could not open" in busy.change(header_line=200).click("Save the project file").text
    busy.change(header_line=None)
    busy.visit.upload.raw = random.Random(0).randbytes(3_999_990)  # it fits only by itself
    monkeypatch.setenv(SETTING, "small")
    assert "could not open the file again" in busy.click("Save the project file").text


def test_a_spoilt_file_never_ends_in_a_traceback():
    chance, accepted = random.Random(0), []
    for change, raw in spoilt_files(chance, TRIES):
        with suppress(InputError):
            load_project(raw)
            accepted.append((change, raw))
    assert accepted
    visitor = Visitor(page="compare")
    for change, raw in chance.sample(accepted, 3) if TRIES == 1 else accepted:
        print(change)
        visitor.upload(raw, "spoilt.logit")
        for page in ("playground", "data", "evaluate", "explain", "predict", "lessons", "compare"):
            visitor.go(page)

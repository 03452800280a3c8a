"""A class trains once on a sample or a course's file. Nothing from an upload is shared."""

import gc
import weakref
from urllib.parse import parse_qs

import pytest

from core import train
from tests.pages.test_course import LESSON, TABLE, project
from tests.pages.visitor import Visitor
from ui.compute import workbench
from ui.hosting.bench import shared_results
from ui.hosting.course_folder import SETTING
from ui.player.component import to_json
from ui.player.show import make_show
from ui.state.links import read_link
from ui.state.project import Project, dump_project
from ui.state.scene import Scene


@pytest.fixture
def trained(monkeypatch):
    rows = []
    monkeypatch.setattr(workbench, "train", lambda X, *more: rows.append(len(X)) or train(X, *more))
    return rows


def test_a_sample_is_trained_on_once_and_its_first_visitor_can_leave(trained):
    first = Visitor("sample=blobs&steps=3")
    path, run = first.latest("run").path.tolist(), weakref.ref(first.latest("run"))
    first.latest("run").path[:] = 7
    first.visit.drop_results()
    gc.collect()
    assert run() is None
    assert Visitor("sample=blobs&steps=3").latest("run").path.tolist() == path
    assert len(trained) == 1


def test_a_course_file_is_trained_on_once_until_it_changes(trained, tmp_path, monkeypatch):
    monkeypatch.setenv(SETTING, str(tmp_path))
    (tmp_path / "trial.csv").write_text(TABLE)
    first, second = (Visitor("course=trial&steps=3") for _ in range(2))
    assert len(trained) == 1
    (tmp_path / "trial.csv").write_text(TABLE + TABLE.partition("\n")[2])
    assert second.run().latest("run").costs[-1] != first.latest("run").costs[-1]
    assert trained[1:] == [pytest.approx(2 * trained[0], abs=2)]


@pytest.mark.parametrize(
    "raw",
    [TABLE, project(LESSON), dump_project(Project(None, Scene(sample="moons", steps=3)))],
    ids=["table", "lesson", "project on a sample"],
)
def test_nothing_made_from_an_upload_is_shared(raw, trained):
    visitor = Visitor("sample=blobs&steps=3")
    before = shared_results().held_bytes
    visitor.upload(raw).change(steps=4)
    assert len(trained) == 3 and shared_results().held_bytes == before > 0


@pytest.mark.parametrize(
    "link",
    ["threshold=0.8", "race=on", "show=surface", "hand=positive", "yardstick=mse", "size=60"],
)
def test_a_visitor_sees_the_same_whoever_came_before(link):
    def panels(parameters, share):
        scene, notes = read_link(parse_qs(f"sample=blobs&steps=3&{parameters}"), Scene())
        assert not notes
        return to_json(make_show(workbench.Workbench(scene, share=share)).panels)

    def with_others(_, key, work):
        return shared_results().get(key, work)

    before = panels("", with_others)
    assert panels(link, with_others) == panels(link, lambda _, key, work: work()) != before

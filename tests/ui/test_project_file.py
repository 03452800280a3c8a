import random
import tracemalloc
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from core import InputError
from data import read_table
from data.limits import SETTING
from data.reading.packing import PROJECT_PART
from tests.ui.projects import PARTS, VERSION_1, with_value, zipped
from tests.ui.test_links import EVERYTHING
from ui.compute.pinning import pin_runs, race_solvers, sweep_rates
from ui.compute.workbench import Workbench
from ui.state.fields import FIELDS, UPLOAD
from ui.state.notes import Notes
from ui.state.project import Project, dump_project, is_project, load_project
from ui.state.scene import DEFAULTS, Scene
from ui.state.upload import Upload
from ui.state.value_kinds import JsonList, Names, Number, OneOf, Switch, Text

TABLE = Upload("données.csv", PARTS["table"], "on the first server")
TEXTS = ("auto", "a,b", " größe ", "</script>", '"', "[1]", "年齢", "a\nb")
LISTS = EVERYTHING[0].changes | {
    "as_written": (("auto", "mark2"),),
    "names": (("a,b", "年齢"),),
    "keep_rows": (3,),
    "skip_rows": (4, 9),
    "levels": (("größe", "L", "M"),),
    "interactions": (("a", "b"),),
    "per": (("a", 0.1),),
    "window": (0.0, -1e-9, 3.0),
}


def any_value(name, chance):
    match FIELDS[name].values:
        case Number(low=low, high=high) as kind:
            return chance.randint(low, high) if kind.is_whole else chance.uniform(low, high)
        case OneOf(labels=labels):
            return chance.choice(list(labels))
        case Switch():
            return chance.random() < 0.5
        case Text():
            return chance.choice(TEXTS)
        case Names(allowed=allowed):
            return tuple(chance.sample(list(allowed or TEXTS), chance.randrange(3)))
        case JsonList():
            return LISTS[name]
    return chance.choice(["wrong", (0.1, -2.0)])


def round_trip(project):
    return load_project(dump_project(project))


def test_any_scene_survives_the_round_trip():
    chance = random.Random(0)
    for _ in range(200):
        names = chance.sample(list(DEFAULTS), chance.randrange(len(DEFAULTS)))
        scene = Scene(**{name: any_value(name, chance) for name in names})
        notes = Notes(chance.choice(TEXTS), chance.choice(TEXTS))
        opened = round_trip(Project(TABLE, scene, notes=notes))
        assert (opened.scene, opened.notes) == (scene, notes)
        held = opened.upload and (opened.upload.name, opened.upload.raw)
        assert held == ((TABLE.name, TABLE.raw) if scene.sample == UPLOAD else None)


def test_every_kind_of_pin_comes_back_whole():
    pins = []
    race_solvers(Workbench(Scene(sample="iris", classes="all", steps=5, split="none")), pins)
    sweep_rates(Workbench(Scene(sample="moons", noise=0.1, steps=20, standardize=False)), pins)
    bench = Workbench(Scene(sample=UPLOAD), TABLE)
    pin_runs(bench, pins, [replace(bench.scene.settings, steps=0, start="wrong")])
    opened = round_trip(Project(None, Scene(), tuple(pins)))
    for before, after in zip(pins, opened.pins, strict=True):
        np.testing.assert_equal(after._asdict(), before._asdict())


def test_a_course_table_is_saved_as_an_upload_with_its_pins():
    bench, pins = Workbench(Scene(sample="course:x", steps=3), tables={"course:x": TABLE}), []
    pin_runs(bench, pins, [bench.scene.settings])
    opened = round_trip(Project(bench.upload, bench.scene, tuple(pins)))
    assert opened.scene == opened.pins[0].scene == Scene(sample=UPLOAD, steps=3)
    assert opened.pins[0].source[0] == opened.upload.identity


def test_a_file_of_version_1_opens_and_its_pins_are_of_the_same_rows_as_new_ones():
    project = load_project(VERSION_1)
    assert project.upload.name == "exam.csv" and project.notes.title == "Who passes?"
    assert project.scene.names == (("hrs", "hours"),) and project.scene.steps == 8
    assert project.scene.missing == (("group", "unsure"),)
    assert project.scene.levels == (("group", "night", "day"),)
    assert project.lesson.answers[project.lesson.right] == "It rises"
    bench, pins = Workbench(project.scene, project.upload), list(project.pins)
    pin_runs(bench, pins, [bench.scene.settings, replace(bench.scene.settings, steps=4)])
    assert [pin.letter for pin in pins] == ["A", "B", "C"]  # the first was pinned already
    assert len({pin.rows_key for pin in pins}) == 1
    np.testing.assert_allclose(
        pins[2].costs["log_loss", "test"], pins[0].costs["log_loss", "test"][:5]
    )


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["version"], 2, "newer version"),
        (["scene", "invented_later"], 1, "newer version"),
        (["scene", "steps"], 10**6, "“steps” is not valid"),
        (["scene", "features"], "hours", "“features” is not valid"),
        (["scene", "target"], 3, "“target” is not valid"),
        (["scene", "sample"], "iris", "“table” is not valid"),
        (["notes", "title"], "x" * 121, "“notes” is not valid"),
        (("lesson", "controls"), ["nothing"], "does not exist"),
        (["pins", 1, "letter"], "A", "“letter” is not valid"),
    ],
)
def test_a_refusal_says_what_is_wrong(path, value, message):
    with pytest.raises(InputError, match=message):
        load_project(with_value(path, value))


@pytest.mark.parametrize("part", [PROJECT_PART, "table", "pins/A/error-test.f64"])
def test_a_part_past_the_limits_is_refused_without_being_unpacked(part, monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    honest = zipped(PARTS | {part: bytes(20_000_000)})
    lying = honest.replace((20_000_000).to_bytes(4, "little"), (900).to_bytes(4, "little"))
    tracemalloc.start()
    for raw, message in ((honest, "20 MB unpacked, and the limit here is"), (lying, "damaged")):
        with pytest.raises(InputError, match=message):
            load_project(raw)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1e6


@pytest.mark.parametrize(
    ("parts", "read"), [(PARTS, load_project), ({}, lambda raw: read_table(raw, "a.zip"))]
)
def test_a_zip_of_very_many_parts_is_refused(parts, read):
    with pytest.raises(InputError, match="parts, and the limit here is 10,000"):
        read(zipped(parts | dict.fromkeys(map(str, range(10_001)), ""), zipfile.ZIP_STORED))


def test_a_method_that_cannot_unpack_a_little_at_a_time_is_refused():
    with pytest.raises(InputError, match="packed in an unknown way"):
        load_project(zipped(PARTS, zipfile.ZIP_BZIP2))


def test_a_project_is_known_by_its_content():
    assert is_project(VERSION_1[:100]) and is_project(zipped(dict(reversed(PARTS.items()))))
    assert not is_project(zipped({"table": TABLE.raw})) and not is_project(TABLE.raw)
    assert not is_project(zipped({"xl/workbook.xml": ""}))
    with pytest.raises(InputError, match="This is a project file"):
        read_table(VERSION_1, "to score.csv")

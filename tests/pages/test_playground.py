import gc
import re
from dataclasses import replace
from urllib.parse import urlencode
from weakref import WeakKeyDictionary

import pytest

import ui.compute.workbench
import ui.hosting.keeping
from data.limits import LIMITS, SETTING
from tests.benchmarks.tables import mixed_csv
from tests.pages.visitor import Visitor
from tests.reference import REAL, expected, needs_real_files
from ui.controls.presets import PRESETS
from ui.state.fields import PRESENTABLE

HEIGHTS = [150 + n * 7 % 41 for n in range(90)]
TABLE = "height,secret plan,won\n" + "\n".join(
    f"{height},{'gold' if n % 3 else 'tin'},{'yes' if height + n % 17 > 178 else 'no'}"
    for n, height in enumerate(HEIGHTS)
)


def accuracy_and_baseline(visitor):
    words = r"Test accuracy ends at (\d+)%. Always guessing gets (\d+)%"
    return [int(percent) / 100 for percent in re.search(words, visitor.text).groups()]


def test_it_opens_on_a_trained_sample():
    accuracy, baseline = accuracy_and_baseline(Visitor())
    assert accuracy > 0.9 > baseline


@needs_real_files
@pytest.mark.parametrize("name", expected("files"))
def test_a_real_file_trains_with_defaults(name):
    visitor = Visitor().upload((REAL / "files" / name).read_bytes(), name)
    run = visitor.latest("run")
    assert (visitor.errors, visitor.visit.upload.name) == ("", name)
    assert run.outcome != "diverged" and run.log_losses[-1] < run.log_losses[0]


@needs_real_files
@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("Social_Network_Ads.csv", 0.8),
        ("Telco-Customer-Churn.csv", 0.79),
        ("wdbc_kaggle.csv", 0.95),
    ],
)
def test_well_known_files_give_their_usual_accuracy(name, least):
    visitor = Visitor().upload((REAL / "files" / name).read_bytes(), name)
    assert accuracy_and_baseline(visitor)[0] >= least


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ("\n", "is empty"),
        ("x,y\n1,1\n2,1\n3,1\n", "only one class"),
        (b"\x89PNG\0\0\x81", "not a table"),
    ],
)
def test_an_unusable_file_leaves_the_data_and_settings_as_they_were(raw, cause):
    visitor = Visitor().upload(TABLE).set("features", ["height"]).set("gradient", "mse")
    scene = visitor.visit.scene
    visitor.upload(raw, "bad.csv")
    assert cause in visitor.errors
    assert (visitor.visit.scene, visitor.visit.upload.name) == (scene, "table.csv")
    assert "Test accuracy" in visitor.text


def test_a_new_upload_resets_the_column_choices_but_not_the_settings():
    visitor = Visitor().upload(TABLE).set("features", ["height"]).set("gradient", "mse")
    visitor.upload(TABLE.replace("secret plan", "plan"), "next.csv")
    assert visitor.app.multiselect(key="features").value == ["height", "plan"]
    assert visitor.latest("run").model.settings.loss == "mse"


def test_a_look_at_a_sample_keeps_the_upload_and_its_choices():
    visitor = Visitor().upload(TABLE).set("features", ["height"])
    visitor.set("sample", "iris").go("lessons").go("playground").set("sample", "upload")
    assert visitor.app.multiselect(key="features").value == ["height"]


def test_a_bad_choice_is_explained_and_can_be_undone():
    visitor = Visitor().set("features", [])
    assert "at least one feature" in visitor.errors
    assert "Test accuracy" in visitor.click("Undo").text


def test_a_pairing_that_makes_no_sense_is_disabled_with_its_reason():
    visitor = (
        Visitor("batch_size=8").open("More").set("solver", "newton").open("Batches and presets")
    )
    assert visitor.app.text_input(key="batch_size").disabled
    assert "takes no batch size" in visitor.text
    assert visitor.open("More").set("solver", "adam").latest("run").model.settings.batch_size == 8


def test_the_presets_replay_the_tutorials_and_explain_a_misfit():
    standardised, unscaled = PRESETS
    visitor = Visitor("sample=breast_cancer").open("Batches and presets").click(standardised)
    assert visitor.latest("run").steps == 2000 and accuracy_and_baseline(visitor)[0] > 0.95
    visitor = Visitor("sample=loans").open("Batches and presets").click(unscaled)
    assert "different scales" in visitor.text and "overshoots" in visitor.text


def test_threshold_axes_and_page_never_read_or_train_again(monkeypatch):
    visitor = Visitor().upload(mixed_csv(400)).go("evaluate").go("playground")
    monkeypatch.setattr(ui.hosting.uploads, "read_table", None)
    monkeypatch.setattr(ui.compute.workbench, "train", None)
    visitor.change(threshold=0.3).change(show="slice", axes=("plan", "measure_1"))
    for page in ("data", "evaluate", "compare", "predict", "playground"):
        assert visitor.go(page).errors == ""


def test_too_much_work_is_refused_with_the_reason(monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    visitor = Visitor("sample=moons&size=5000&steps=20000&batch_size=1&degree=6")
    assert "would take about" in visitor.errors and "run" in visitor.visit.memory
    assert not visitor.visit.memory["run"]


def test_a_link_restores_the_scene():
    visitor = (
        Visitor()
        .set("sample", "iris")
        .set("classes", "two")
        .set("positive", ["setosa", "virginica"])
    )
    visitor.set("gradient", "both").open("View").set("show", "surface").change(
        pair=(0, 2), start=(1.5, -2.0, 0.25)
    )
    assert Visitor(urlencode(visitor.link, doseq=True)).visit.scene == visitor.visit.scene


def test_a_bad_value_in_a_link_falls_back_with_a_note():
    visitor = Visitor("steps=99999999&loss=mse&features=wingspan&colour=red")
    assert visitor.visit.scene.changes == {"loss": "mse"}
    assert all(name in visitor.text for name in ("steps", "features", "colour"))


def test_a_link_holds_nothing_of_an_upload_and_applies_once_it_is_back():
    first = Visitor().upload(TABLE, "private.csv").set("target", "secret plan")
    first.set("positive class", "gold").set("features", ["won", "height"]).set("gradient", "mse")
    link = urlencode(first.link, doseq=True)
    assert not any(word in link for word in ("private", "secret", "gold", "height", "won"))
    second = Visitor(link)
    assert "Upload the file again" in second.text
    assert second.upload(TABLE).visit.scene == first.visit.scene
    other = Visitor(link).upload(mixed_csv(100))
    assert "only its settings apply" in other.text and other.visit.scene["target"] is None


def test_no_visitor_sees_another_ones_upload():
    first = Visitor().upload(TABLE, "private.csv").click("Pin")
    second = Visitor(urlencode(first.link, doseq=True))
    for page in ("playground", "data", "evaluate", "compare", "predict"):
        first.go(page)
        seen = "".join(str(getattr(element, "proto", "")) for element in second.go(page).app._tree)
        assert "secret" not in seen and "private" not in seen
    assert "secret" in "".join(str(getattr(element, "proto", "")) for element in first.app._tree)
    twin = Visitor().upload(TABLE.replace("secret plan", "tariff"), "private.csv")
    assert twin.app.multiselect(key="features").value == ["height", "tariff"]


def test_presenter_mode_can_show_every_control():
    controls = urlencode({"controls": list(PRESENTABLE)}, doseq=True)
    visitor = Visitor(f"presenter=on&{controls}")
    assert visitor.set("l2", "0.1").latest("run").model.settings.l2 == 0.1


def test_a_feature_with_no_values_is_drawn_and_explained():
    visitor = Visitor().upload("a,c,y\n1,,n\n2,,p\n3,,n\n4,,p\n5,,p\n").set("features", ["c"])
    assert "although it is empty" in visitor.text
    assert "most often in “c”" in visitor.go("explain", "coefficients").errors
    assert visitor.go("predict").errors == ""


def test_a_full_server_refuses_a_file_until_its_owner_leaves(monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    monkeypatch.setitem(LIMITS, "small", replace(LIMITS["small"], server_megabytes=1))
    monkeypatch.setattr(ui.hosting.keeping, "_stays", WeakKeyDictionary())
    raw = mixed_csv(2000)
    first, second = Visitor().upload(raw), Visitor().upload(raw)
    assert "too full" in second.text and second.visit.upload is None
    first.visit.upload = None
    del first
    gc.collect()
    assert second.upload(raw, "again.csv").visit.upload.name == "again.csv"

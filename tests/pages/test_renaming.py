"""A column's new name is used everywhere, and changes nothing else."""

from urllib.parse import urlencode

import pytest

from core import InputError
from data.export.recipe import training_script
from data.export.scoring import dump_predictor, load_predictor, predictor_for, score_file
from tests.pages.visitor import Visitor
from ui.compute.naming import checked_name, with_name
from ui.compute.workbench import Workbench
from ui.state.scene import Scene
from ui.state.upload import Upload

ROWS = [f"{n % 13}.5,{('male', 'female')[n % 3 > 0]},{int(n % 13 + n % 5 > 7)}" for n in range(60)]
BARE = "\n".join(ROWS)


def bench_on(text, **changes):
    return Workbench(Scene(sample="upload", **changes), Upload("t.csv", text.encode(), "t"))


def renamed(bench, names):
    for old, typed in names.items():
        bench = bench.with_scene(with_name(bench, old, checked_name(bench, old, typed)))
    return bench


@pytest.mark.parametrize("name", ["id", "count", "patient", "outcome", "date", "<b>%{x}", "=1"])
@pytest.mark.parametrize("old", ["dose", "sex", "ill", "smoker"])
def test_no_name_changes_the_fit(old, name):
    rows = (f"{row},{'smoker' if n % 4 else ''}" for n, row in enumerate(ROWS))
    choices = {"missing": (("dose", "0.5"),), "start": (0.1, 0.2, 0.3, 0.4), "steps": 5}
    before = bench_on("\n".join(["dose,sex,ill,smoker", *rows]), target="ill", **choices)
    after = renamed(before, {old: name})
    assert after.played().costs.tolist() == before.played().costs.tolist()
    assert ascii(name) in training_script(after.dataset(), after.scene.settings)


@pytest.mark.parametrize("header", ["", "column 1,column 2,column 3\n", "Dose,male,ill\n"])
def test_a_saved_model_scores_a_file_with_old_names_new_names_or_none(header):
    bench = renamed(bench_on(BARE), {"column 1": "dose", "column 2": "male", "column 3": "ill"})
    model, dataset = bench.played().model, bench.dataset()
    saved = dump_predictor(predictor_for(model, dataset, 0.5, bench.table()))
    scored = score_file(load_predictor(saved.encode()), (header + BARE).encode(), "new.csv")
    assert [column.name for column in model.columns] == ["dose", "male"]
    assert len(scored.probabilities) == len(ROWS)
    expected = model.predict_proba(dataset.train.X)
    assert scored.probabilities[dataset.train.lines - 1] == pytest.approx(expected)


def test_a_file_with_both_names_of_a_column_is_not_guessed_at():
    bench = renamed(bench_on(f"x,sex,ill\n{BARE}"), {"x": "dose"})
    predictor = predictor_for(bench.played().model, bench.dataset(), 0.5, bench.table())
    assert len(score_file(predictor, b"sex,X\nmale,1", "new.csv").probabilities) == 1
    with pytest.raises(InputError, match="could each be"):
        score_file(predictor, b"sex,x,dose\nmale,1,2", "new.csv")


def test_empty_repeated_and_long_names():
    bench = renamed(bench_on(BARE), {"column 1": " my\u202e\tdose "})
    assert checked_name(bench, "my dose", " \u200b") == "column 1"
    for typed, why in (("MY DOSE", "another"), ("Column 1", "file's name"), ("x" * 61, "at most")):
        with pytest.raises(InputError, match=why):
            checked_name(bench, "column 2", typed)


def test_the_pages_use_the_name_and_a_link_does_not_hold_it():
    visitor = Visitor(page="compare").upload(BARE).click("Pin the current").go("data", "columns")
    visitor.set("marks of column 1", ["0.5"]).set("name of column 1", "secret")
    assert "another column is called" in visitor.set("name of column 2", "secret").text
    assert visitor.app.text_input(key="name of column 2").value == "column 2"
    link = urlencode(visitor.link, doseq=True)
    assert "secret" not in link and "names" not in link
    assert Visitor(link, "data").upload(BARE).visit.scene.missing == (("column 1", "0.5"),)
    assert "“secret”" in visitor.go("explain", "coefficients").text
    table = visitor.go("compare").click("Pin the current").app.dataframe[0].value
    assert "Features" not in table and "Comparable" not in table
    scene = visitor.go("data", "table").set("header_line", 1).visit.scene
    assert scene.names == (("0.5", "secret"),) and scene.features == ("secret", "male")


def test_a_samples_new_names_are_in_its_link():
    visitor = Visitor("tab=columns", "data").set("name of species", "kind")
    again = Visitor(urlencode(visitor.link, doseq=True), "evaluate")
    assert "“kind” is “Adelie”" in again.text and again.visit.scene == visitor.visit.scene

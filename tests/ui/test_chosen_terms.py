"""Chosen terms follow the model through the scene, links, figures, scoring and the script."""

import numpy as np
import pandas as pd
import pytest

from core import InputError
from data.export.scoring import dump_predictor, load_predictor, predictor_for, score_file
from data.modelling.check import Refusal
from data.modelling.chosen_terms import term_checks
from tests.data.test_script import run_script
from tests.pages.visitor import Visitor
from tests.reference import REAL, needs_real_files
from ui.compute.naming import with_name
from ui.compute.pinning import pin_runs
from ui.compute.studies import study_of
from ui.compute.workbench import Workbench
from ui.figures.axes import feature_axis, node_scores
from ui.player.show import available_views, make_show
from ui.sections.compare.differences import differences
from ui.state import links
from ui.state.scene import Scene
from ui.state.upload import Upload

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "income": RNG.lognormal(2, 1, 300).round(2),
        "year": RNG.integers(1990, 2020, 300),
        "town": RNG.choice(["Ayr", "Bath", "Cork"], 300),
        "paid": RNG.choice(["no", "yes"], 300),
    }
)
PLAIN = Scene(sample="upload", target="paid", features=("income", "year", "town"), steps=20)
BUILT = PLAIN.but(
    logs=("income",),
    squares=("year",),
    interactions=(("town", "income"), ("income", "year")),
    levels=(("town", "Cork", "Bath"),),
)


def bench_for(scene, frame=FRAME):
    return Workbench(scene, Upload("rows.csv", frame.to_csv(index=False).encode(), "one"))


def test_the_scene_builds_the_terms_and_counts_them():
    bench = bench_for(BUILT)
    assert bench.played().model.term_names == [
        *("log(income)", "year", "log(income) × year", "year²", "town = Bath", "town = Ayr"),
        *("log(income) × (town = Bath)", "log(income) × (town = Ayr)"),
    ]
    assert bench.dataset().count_terms(1) == 9 and bench.dataset().count_terms(2) == 10
    assert (
        bench.dataset().columns[2].levels[int(bench.dataset().train.X[0, 2])]
        == FRAME.town[bench.dataset().train.lines[0] - 2]
    )


@needs_real_files
def test_the_published_interaction():
    frame = pd.read_csv(REAL / "published" / "ucla_binary.csv")
    scene = Scene(sample="upload", target="admit", kinds=(("rank", "category"),))
    study = study_of(bench_for(scene.but(interactions=(("gre", "gpa"),)), frame))[0]
    term = study.model.preparation.names.index("gre × gpa")
    assert study.inference.coefficients[term] == pytest.approx(-0.0047190, abs=1e-7)
    assert study.inference.standard_errors[term] == pytest.approx(0.0028978, abs=1e-7)


def test_an_uploads_link_holds_no_name_or_label_and_opens_whole():
    table = bench_for(BUILT).table()
    link = links.write_link(links.by_position(BUILT, table, ["no", "yes"]), Scene())
    assert not any(word in str(link) for word in (*FRAME, "Cork", "Bath"))
    linked, notes = links.read_link(link, Scene())
    found = links.by_name(linked, [links.fingerprint(table)], lambda s: bench_for(s).table())
    assert found[0] == BUILT and notes == []


def test_a_renamed_column_keeps_its_terms():
    renamed = with_name(bench_for(with_name(bench_for(BUILT), "town", "city")), "income", "pay")
    assert bench_for(renamed).played().model.term_names[-1] == "log(pay) × (city = Ayr)"


@pytest.mark.parametrize(
    "change", [{"features": ("income", "town")}, {"kinds": (("year", "category"),)}]
)
def test_a_term_that_cannot_apply_waits_and_says_so(change):
    bench = bench_for(BUILT.but(**change))
    assert "year²" not in bench.played().model.term_names and bench.scene.squares == ("year",)
    waiting = list(term_checks(bench.dataset().columns, bench.choices))[1]
    assert waiting.text.startswith("Not used for now: year²")


@pytest.mark.parametrize("part", ["train", "test"])
def test_a_log_of_zero_is_refused_with_remedies_that_work(part):
    frame = FRAME.copy()
    frame.loc[bench_for(BUILT).dataset().parts[part].lines[0] - 2, "income"] = 0
    with pytest.raises(Refusal, match="zero or less in 1 row") as refusal:
        bench_for(BUILT, frame).dataset()
    assert len(refusal.value.remedies) == 2
    for changes in refusal.value.remedies.values():
        assert np.isfinite(bench_for(BUILT.but(**changes), frame).played().costs).all()


def test_too_large_an_interaction_is_refused_before_training():
    frame = FRAME.assign(
        year=[f"y{n % 40}" for n in range(300)], town=[f"t{n // 7}" for n in range(300)]
    )
    scene = PLAIN.but(interactions=(("year", "town"),), unpooled=("year", "town"))
    with pytest.raises(InputError, match="too many"):
        bench_for(scene, frame).dataset()


@pytest.mark.parametrize("degree", [1, 3])
@pytest.mark.parametrize("pair", [(0, 1), (0, 2)])
def test_the_plane_is_painted_exactly_and_stops_short_of_zero(degree, pair):
    bench = bench_for(BUILT.but(degree=degree, squares=("year", "income")))
    model = bench.played().model
    x, y = (feature_axis(bench.dataset(), model, column) for column in pair)
    nodes = node_scores(model, model.weights, [y, x]).reshape(len(y.nodes), -1)
    rows = np.tile(model.preparation.terms.fills, (3, 9, 1))
    rows[..., x.column] = np.linspace(*x.limits, 9)
    rows[..., y.column] = (y.nodes if y.is_category else np.linspace(*y.limits, 3))[:, None]
    painted = y.basis(3).T @ nodes @ x.basis(9)
    assert x.limits[0] > 0
    assert painted.ravel() == pytest.approx(model.scores(rows.reshape(-1, 3)), abs=1e-8)


@pytest.mark.parametrize(
    "changes", [{}, {"features": ("income",)}, {"features": ("income", "year")}]
)
@pytest.mark.parametrize("classes", ["two", "all"])
def test_every_view_opens(changes, classes):
    frame = FRAME.assign(paid=FRAME.paid.mask(FRAME.index % 3 == 0, "part"))
    bench = bench_for(BUILT.but(**changes, classes=classes).but(hand="fit"), frame)
    for view in available_views(bench.dataset(), bench.scene):
        show = make_show(bench.with_scene(bench.scene.but(show=view.name)))
        assert show.panels and not any(panel.handles for panel in show.panels)


def test_the_equation_writes_each_product():
    board = str(make_show(bench_for(BUILT.but(show="weights"))).panels)
    assert " × log(income) × [town = Ayr] " in board and " × (year − 200" in board


def test_scoring_flags_a_log_of_zero_and_leaves_the_other_rows_alone():
    bench = bench_for(BUILT)
    saved = predictor_for(bench.played().model, bench.dataset(), 0.5, bench.table())
    predictor, frame = load_predictor(dump_predictor(saved)), FRAME.head(5).copy()
    before = score_file(saved, frame.to_csv(index=False).encode(), "new.csv")
    frame.loc[2, "income"] = -1e6
    after = score_file(predictor, frame.to_csv(index=False).encode(), "new.csv")
    assert after.flags.tolist() == ["", "", "“income” is zero or less and has no log", "", ""]
    assert np.isnan(after.probabilities[2])
    assert np.array_equal(np.delete(after.probabilities, 2), np.delete(before.probabilities, 2))


def test_the_script_repeats_the_fit(tmp_path, monkeypatch):
    bench = bench_for(BUILT)
    result = run_script(bench.dataset(), BUILT.settings, tmp_path, monkeypatch)
    assert tuple(result["COLUMNS"]) == bench.dataset().columns
    assert result["model"].coefficients == pytest.approx(bench.played().model.coefficients)


def test_an_interaction_that_separates_the_classes_can_be_removed():
    frame = FRAME.assign(year=np.where(FRAME.year > 2005, "late", "early"))
    frame.loc[(frame.year == "late") & (frame.town == "Ayr"), "paid"] = "yes"
    scene = PLAIN.but(interactions=(("year", "town"),), solver="newton")
    bench = bench_for(scene, frame)
    check = bench.checks(bench.played().model, bench.played().separated)[0]
    assert check.text.startswith("“year” and “town” together separate")
    cured = scene.but(**check.remedies["Remove the interactions and squares"])
    assert not bench_for(cured, frame).played().separated


def test_compare_names_the_terms_that_differ():
    pins, bench = [], bench_for(PLAIN)
    for scene in (PLAIN, BUILT):
        pin_runs(bench.with_scene(scene), pins, [scene.settings])
    differing = differences(pins).iloc[1]
    assert differing["Interactions"] == "income × town, income × year"
    assert (differing["Logs"], differing["Reference levels"]) == ("income: log", "town: Cork")


def test_a_visitor_builds_a_model_and_the_playground_takes_the_terms_away():
    visitor = Visitor().upload(FRAME.to_csv(index=False)).set("target", "paid")
    visitor.go("explain", "build").click("Add").set("kind of term", "Log").click("Add")
    visitor.set("reference level", "Cork").set("order of levels", ["Bath"])
    assert visitor.app.code[0].value == "paid ~ log(income) + year + town + log(income) × year"
    assert "The order is “Cork”, “Bath” and “Ayr”." in visitor.text
    assert "log(income) (in place of income)" in visitor.go("playground").text
    assert "log(income)" not in visitor.click("Remove these terms").text


def test_terms_can_be_removed_when_training_is_refused():
    link = "sample=moons&size=5000&squares=x1&steps=20000&batch_size=1&tolerance=0"
    visitor = Visitor(link)
    assert visitor.errors and "This model has x1²" in visitor.text

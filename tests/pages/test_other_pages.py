import numpy as np
import pytest

import ui.compute.fits
from data.export.scoring import dump_predictor, predictor_for
from tests.pages.visitor import Visitor
from tests.reference import REAL, expected, needs_real_files

BMI = "BMI,kind,y\n" + "\n".join(
    f"{0 if n < 4 else 20 + n % 13},{n % 3},{n % 2}" for n in range(40)
)


def test_an_override_rescues_an_ambiguous_file():
    rows = "".join(f"{n},234\t{n % 2}\n" for n in range(1, 9))
    visitor = Visitor(page="data").upload(f"x\ty\n950\t1\n{rows}")
    assert "decimal mark" in visitor.errors
    visitor.set("refused decimal", ",").click("Open it this way")
    assert visitor.errors == "" and visitor.app.dataframe[0].value["x"].iloc[1] == 1.234


def test_a_role_can_be_changed_and_a_value_marked_as_missing():
    visitor = Visitor().upload(BMI).go("data", "columns")
    visitor.set("role of kind", "category").set("marks of BMI", ["0"]).go("data", "checks")
    assert visitor.latest("run").model.term_names == ["BMI", "kind = 1", "kind = 2"]
    assert "Missing cells in 4 rows" in visitor.text
    assert "Dropped 4 rows" in visitor.click("Drop those rows").text


@needs_real_files
@pytest.mark.parametrize(
    "name",
    [
        n
        for n, t in expected("published").items()
        if t["file"] in ("islr_default.csv", "ucla_binary.csv")
    ],
)
def test_published_tables_come_out_of_the_pages(name):
    published = expected("published")[name]
    features = published["formula"].split("~")[1].replace("C(rank)", "rank").replace(" ", "")
    visitor = Visitor().upload((REAL / "published" / published["file"]).read_bytes())
    if "C(rank)" in published["formula"]:
        visitor.go("data", "columns").set("role of rank", "category")
    visitor.set("target", published["target"]).set("features", features.split("+"))
    shown = visitor.go("explain", "coefficients").latest("coefficients").table.set_index("term")
    for term, coefficient in published["coef"].items():
        ours = term.replace("C(rank)", "rank").replace("[T.", " = ").removesuffix("]")
        assert float(shown["coefficient"][ours]) == pytest.approx(coefficient, rel=1e-4)
        assert float(shown["standard error"][ours]) == pytest.approx(
            published["se"][term], rel=2e-4
        )
    assert f"Deviance = {published['deviance']:,.2f}" in visitor.go("explain", "tests").text


def test_evaluate_uses_the_finished_fit_unless_told_otherwise():
    visitor = Visitor("steps=2", "evaluate")
    assert "Finished fit: log-loss, no penalty, on the 240 training rows." in visitor.text
    assert "Positive means “species” is “Adelie”" in visitor.text
    assert visitor.latest("run").outcome == "converged"
    assert "Playground's run, after 2 steps" in visitor.set("as_played", True).text
    text = visitor.go("explain", "coefficients").text
    assert "Model of all complete rows" in text and "N = 342 cases, with 151 events" in text
    assert "Playground's run" not in text and "95% CI" in visitor.text


def test_separated_data_get_a_cross_validated_penalty_and_the_reason():
    visitor = Visitor("sample=breast_cancer&tab=coefficients", "explain")
    assert "are separated" in visitor.text and visitor.latest("run").model.settings.l2 > 0
    assert "95% CI" not in visitor.text
    assert "95% CI" in visitor.click("Use Firth").text


def test_training_scores_are_never_called_test_scores_and_undefined_is_not_zero():
    visitor = Visitor("sample=imbalanced&noise=1&split=none&threshold=0.9", "evaluate")
    scores = visitor.app.table[0].value
    assert "no test set" in visitor.text and not any("Test" in name for name in scores)
    assert scores.loc["Precision"].iloc[0] == "**undefined**"


def test_only_the_open_tab_computes(monkeypatch):
    monkeypatch.setattr(ui.compute.fits, "cross_validate", None)
    assert not {"folds", "coefficients", "penalty"} & set(Visitor(page="evaluate").visit.memory)


def test_a_suggested_threshold_ignores_the_test_rows_and_holds_on_every_page():
    rows = [f"{n % 20 + n / 100},{int(n % 20 + n % 7 > 13)}" for n in range(100)]
    flipped = rows[:70] + [f"{row[:-1]}{1 - int(row[-1])}" for row in rows[70:]]
    visitors = [Visitor("split=ordered").upload("\n".join(["x,y", *r])) for r in (rows, flipped)]
    chosen = {
        v.go("evaluate", "threshold").click("Lowest cost").visit.scene["threshold"]
        for v in visitors
    }
    assert len(chosen) == 1 and (threshold := chosen.pop()) < 0.5
    assert f"threshold {threshold}" in visitors[0].go("predict").app.metric[1].label


def test_the_best_penalty_is_applied_in_one_click():
    visitor = Visitor("sample=moons&degree=5&tab=validation", "evaluate").click("Use L2")
    assert visitor.visit.scene["l2"] == visitor.latest("penalty").best > 0


def test_the_worst_mistake_is_named_by_its_line():
    rows = [f"{n + 0.5},{int(n > 20 and n != 38)}" for n in range(40)]
    visitor = Visitor("split=none").upload("\n".join(["Title", "", "x,y", *rows]))
    assert visitor.go("evaluate", "mistakes").app.dataframe[0].value["line"].iloc[0] == "42"


def test_a_saved_model_answers_the_same_in_a_new_visit():
    first = Visitor(page="predict").set("value of bill_length_mm", "43,0")
    model, dataset = first.latest("run").model, first.latest("sample's rows")
    mass = float(first.app.text_input(key="value of body_mass_g").value)
    assert first.app.metric[0].value == f"{model.predict_proba(np.array([[43.0, mass]]))[0]:.1%}"
    second = Visitor("sample=iris", "predict")
    second.upload(dump_predictor(predictor_for(model, dataset, 0.5)), "m.json", "model file")
    assert (
        second.set("value of bill_length_mm", "43,0").app.metric[0].value
        == first.app.metric[0].value
    )
    assert "damaged" in second.upload("{", "bad.json", "model file").errors
    assert "Saved model “m.json”" in second.text


def test_a_new_file_that_lacks_a_column_is_told_which():
    visitor = Visitor("tab=file", "predict").upload("bill_length_mm\n40\n", key="new file")
    assert "“body_mass_g”" in visitor.errors


def test_compare_shows_only_what_differs_and_marks_other_splits():
    visitor = Visitor(page="compare").click("Sweep the learning rate")
    table = visitor.app.dataframe[0].value
    assert len(table) == 5 and table.columns[0] == "Rate" and "Solver" not in table
    table = visitor.click("Remove all").click("Race the solvers").app.dataframe[0].value
    assert table["Solver"].tolist() == ["Gradient descent", "Momentum", "Adam", "Newton"]
    table = visitor.change(split_seed=1).click("Pin the current run").app.dataframe[0].value
    assert table["Comparable"].tolist() == ["yes"] * 4 + ["not comparable"]


def test_a_cut_and_a_cost_take_a_decimal_comma_and_refuse_what_is_no_number():
    visitor = Visitor("sample=iris&target=sepal length (cm)").set("cut", "5,5")
    assert visitor.visit.scene.cut == 5.5
    visitor.go("evaluate", "threshold").set("miss cost", "0,5").set("miss cost", "5000")
    assert visitor.visit.miss_cost == 0.5 and "from 0.01 to 1000" in visitor.text

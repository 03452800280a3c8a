"""The coefficient table and what a row stands for, through the pages."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from tests.data.test_coefficients import with_gaps
from tests.data.test_rows import berkeley
from tests.pages.visitor import Visitor
from tests.reference import REAL, needs_real_files
from tests.ui.figures import reading as read
from tests.ui.figures.staging import watch_panels


def shown(visitor):
    return visitor.go("explain", "coefficients").latest("coefficients").table.set_index("term")


@needs_real_files
def test_rank_gets_the_odds_ratio_that_r_gives():
    visitor = Visitor().upload((REAL / "published/ucla_binary.csv").read_bytes())
    rank = shown(visitor.click("Make it a category")).loc["rank = 2"]
    assert (rank["odds ratio"], rank["p-value"]) == pytest.approx((0.5089, 0.0328), abs=1e-4)
    assert "N = 400 cases, with 127 events" in visitor.text


def test_a_costly_feature_is_left_out_in_one_click():
    frame = with_gaps(0)
    visitor = Visitor().upload(frame.to_csv(index=False)).go("explain", "coefficients")
    assert f"N = {len(frame.dropna())} cases" in visitor.text
    assert f"N = {len(frame.iloc[:, 1:].dropna())} cases" in visitor.click("Leave out “").text


def test_counts_are_used_undone_and_chosen_again():
    visitor = Visitor().upload(berkeley().to_csv(index=False)).set("features", ["Gender"])
    assert shown(visitor)["coefficient"]["Gender = Male"] == pytest.approx(0.610, abs=5e-4)
    assert "N = 24 cases" in visitor.click("Undo: each row is one case").text
    visitor.go("data", "table").set("row", "count")
    assert visitor.go("data", "columns").errors == ""
    assert "N = 4,526 cases" in visitor.go("explain", "coefficients").text
    assert visitor.link["row"] == ["count"]


def test_a_suspicion_is_asked_about_before_a_p_value():
    visitor = Visitor().upload("heat,pots,grew\n1.5,40,5\n2.5,45,20\n3.5,38,31\n4.5,40,33\n")
    assert "p-value" not in shown(visitor) and "Is each row a group" in visitor.text
    assert "p-value" in shown(visitor.click("Yes, it is")) and "N = 163 cases" in visitor.text


@needs_real_files
def test_repeated_subjects_get_robust_errors_and_whole_folds():
    visitor = Visitor().upload((REAL / "cases/repeated_subjects.csv").read_bytes())
    assert shown(visitor)["p-value"]["treated"] == pytest.approx(0.295, abs=5e-4)
    assert "cluster-robust, for 40 subjects" in visitor.text
    folds = visitor.go("evaluate", "validation").latest("folds").fold_of
    assert np.ptp(folds.reshape(-1, 5), axis=1).max() == 0


def test_a_level_that_separates_repeated_subjects_is_named_and_can_be_left_out():
    rows = (
        f"M{n // 5},{'KO' if n < 20 else 'WT'},{n % 7 / 2},{int(n < 20 or n % 3 == 0)}"
        for n in range(100)
    )
    visitor = Visitor().upload("\n".join(["mouse,strain,dose,y", *rows]))
    assert "p-value" not in shown(visitor) and "“strain” is “KO”" in visitor.text
    assert "p-value" in shown(visitor.click("Leave out “"))


def test_the_confusion_matrix_has_the_textbooks_shape_and_names(monkeypatch):
    panels = watch_panels(monkeypatch)
    visitor = Visitor("sample=iris", "evaluate")
    test, model = visitor.latest("sample's rows").test, visitor.latest("run").model
    (tn, fp), (fn, tp) = confusion_matrix(test.y, model.predict(test.X))
    words = read.text(panels["confusion-test"].board)
    assert f"{tp} true positives {fn} false negatives" in words
    assert f"{fp} false positives {tn} true negatives" in words


def test_a_unit_is_set_refused_and_made_automatic_again():
    visitor = Visitor("sample=loans&tab=coefficients", "explain").open("Units")
    assert "income (per 500)" in visitor.set("unit of income", "500").text
    assert visitor.link["per"] == ['[["income",500.0]]']
    assert "It was not changed" in visitor.set("unit of income", "-3").text
    assert "income (per 500)" in visitor.text
    assert "income (per 20,000)" in visitor.set("unit of income", "").text
    assert "income (per doubling)" in visitor.change(logs=("income",)).text


def test_compare_tests_the_two_runs_that_are_chosen():
    visitor = Visitor("sample=loans&solver=newton", "compare").click("Pin the current")
    visitor.change(features=("income",)).click("Pin the current")
    assert "A fits clearly better than B. Likelihood-ratio test" in visitor.text
    visitor.change(features=("years in job",)).click("Pin the current")
    assert "no test of B against C. They are not nested" in visitor.text
    next(menu for menu in visitor.app.selectbox if menu.label == "One run").set_value("Run A")
    assert "C is nested in A" in visitor.run().text and "same 300 cases" in visitor.text


def test_explain_leads_back_from_firths_fit_unless_the_rows_need_it():
    visitor = Visitor("sample=loans&solver=firth&tab=tests", "explain").click("Use the usual fit")
    assert "log-loss, no penalty" in visitor.text
    separated = Visitor("sample=iris&positive=setosa&solver=firth&tab=tests", "explain")
    assert "Firth" in separated.text and "usual fit" not in separated.text

"""The sentence under the charts, and its button, pressed as a visitor would."""

import pytest

from data.limits import SETTING
from tests.pages.visitor import Visitor
from tests.reference import REAL, needs_real_files


def button(visitor):
    return next((each.label for each in visitor.app.button if each.key == "remedy"), None)


@pytest.mark.parametrize(
    ("link", "words", "label"),
    [
        ("learning_rate=100", "The learning rate is too large", "Use a safe rate"),
        ("loss=mse&learning_rate=1000", "The learning rate is too large", "Use a safe rate"),
        ("learning_rate=0.001", "The learning rate is too small", "Use a safe rate"),
        ("steps=3", "lowest point after 3 steps", "Take 500 steps"),
        ("sample=iris&l2=0.000001", "The cost is still falling slowly.", "Solve exactly"),
        ("sample=moons&batch_size=8&learning_rate=0.3&steps=100", "up and down", "Solve exactly"),
        ("sample=loans&standardize=off", "very different scales", "Standardise"),
        ("sample=breast_cancer", "No finite optimum", "Add a penalty"),
        ("loss=mse&start=wrong", "MSE has stalled", "Use log-loss"),
        ("race=on&start=wrong&fair=on", "MSE is still stuck after 500.", "Start from zeros"),
        ("race=on&standardize=off", "very different scales, so each cost", "Standardise"),
        ("race=on&learning_rate=100", "too large", "Use a safe rate"),
        ("race=on&sample=moons", "MSE's gradient is smaller", "Use fair rates"),
        ("show=pull&standardize=off", "very different scales", "Standardise"),
        ("show=surface&learning_rate=300", "too large", "Use a safe rate"),
        ("show=surface&sample=moons&learning_rate=0.6", "gradient is smaller", "Use fair rates"),
    ],
)
def test_the_button_ends_the_problem_that_the_verdict_names(link, words, label):
    visitor = Visitor(link)
    assert words in visitor.text
    assert (button(visitor), [each.label for each in visitor.app.button].count(label)) == (label, 1)
    visitor.click(label)
    assert words not in visitor.text and button(visitor) != label and visitor.errors == ""


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("sample=blobs", "Converged at step"),
        ("solver=normal_equation", "Solved in one step"),
        ("race=on&sample=moons&fair=on", "little difference"),
    ],
)
def test_a_run_that_went_well_has_no_button(link, words):
    visitor = Visitor(link)
    assert words in visitor.text and button(visitor) is None


@needs_real_files
def test_a_huge_value_is_named_and_solved_exactly():
    visitor = Visitor().upload((REAL / "cases" / "one_huge_value.csv").read_bytes())
    visitor.change(split="none")
    assert "“score” has a few huge values" in visitor.text
    assert "Converged" in visitor.click("Solve exactly").text
    assert visitor.latest("run").model.coefficients[1] == pytest.approx(0.94074, abs=1e-5)


def test_solving_exactly_keeps_the_batch_size_for_later():
    visitor = Visitor("sample=moons&batch_size=8&learning_rate=0.3&steps=100").click(
        "Solve exactly"
    )
    assert visitor.visit.scene["batch_size"] == 8 and "kept for later" in visitor.text


def test_presenter_mode_names_and_changes_only_its_own_controls():
    visitor = Visitor("presenter=on&controls=start&learning_rate=100")
    assert "Each update is too large" in visitor.text and "rate" not in visitor.text
    assert button(visitor) is None
    slow = "presenter=on&controls=steps&sample=iris&l2=0.000001"
    assert button(Visitor(slow)) == "Take 2,000 steps"
    assert button(Visitor(f"{slow}&steps=6000")) is None  # four times that is past the limit


def test_no_button_leads_to_work_that_the_server_would_refuse(monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    visitor = Visitor("sample=loans&size=5000&steps=1&batch_size=1")
    assert button(visitor) == "Solve exactly"


def test_compare_gives_the_same_findings():
    visitor = Visitor("solver=normal_equation").click("Pin")
    visitor.change(solver="descent", learning_rate=100.0).click("Pin")
    visitor.change(learning_rate=None, loss="mse", start="wrong").click("Pin")
    outcomes = visitor.go("compare").app.dataframe[0].value["Outcome"]
    assert outcomes.tolist() == ["solved", "overshooting", "stalled"]

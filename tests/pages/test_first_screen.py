"""What a newcomer meets on the Playground: the question, the opening scene, the race, the rate."""

import numpy as np
import pytest

from core import Settings
from data.samples import SAMPLES
from tests.pages.visitor import Visitor
from tests.reference import REAL, needs_real_files
from tests.ui.figures.textbook import table
from ui.compute.ranking import ranked_features
from ui.compute.workbench import Workbench
from ui.controls.race import RACE
from ui.controls.rate import LARGER, SMALLER, notches
from ui.player.show import make_show
from ui.state.opening import OPENING
from ui.state.scene import Scene


def headline(visitor):
    return visitor.app.title[0].value


def test_the_headline_follows_the_question_and_only_a_sample_offers_the_lessons():
    visitor = Visitor()
    assert headline(visitor) == "Is this penguin an Adelie or another species?"
    assert "Logistic regression moves a line" in visitor.text
    assert "lessons" in visitor.app.get("page_link")[0].proto.label
    visitor.set("positive", ["Gentoo"])
    assert headline(visitor) == "Can we predict whether “species” is “Gentoo”?"
    visitor.upload(table(0).replace({"yes": "[x](y)"}).to_csv(index=False))
    visitor.change(positive=("[x](y)",))
    assert "“outcome” is ` “[x](y)”? `" in headline(visitor)
    assert "adds up 4 weighted features" in visitor.text and not visitor.app.get("page_link")


def test_the_opening_scene_starts_wrong_turns_for_seconds_and_converges():
    bench = Workbench(OPENING)
    show, test = make_show(bench), bench.dataset().test
    first, last = (np.mean(show.run.model_at(at).predict(test.X) == test.y) for at in (0, -1))
    assert first < 0.4 and last > 0.95 and show.verdict.startswith("Converged")
    angles = np.degrees(np.unwrap(np.arctan2(show.run.path[:, 2], show.run.path[:, 1])))
    turned = np.abs(np.diff(np.interp(range(6), show.timeline["times"], angles)))
    assert turned.sum() > 90 and turned.min() > 5  # degrees in each second


def test_the_opening_weights_do_not_reach_other_data():
    assert OPENING.but(sample="iris").settings == Settings()
    assert OPENING.but(features=("body_mass_g",)).settings == Settings()
    visitor = Visitor("")
    assert visitor.visit.scene == OPENING
    visitor.upload(table(0).to_csv(index=False))
    assert visitor.visit.scene.settings == Settings()


@pytest.mark.parametrize("sample", SAMPLES)
def test_on_every_sample_log_loss_wins_the_race(sample):
    show = make_show(Workbench(Scene(sample=sample).but(**RACE)))
    assert "MSE is still stuck" in show.verdict
    assert show.run.log_losses[-1] < 0.7 < 4 < show.run.log_losses[0]


def test_one_button_starts_the_race_and_puts_the_settings_back():
    visitor = Visitor("solver=normal_equation&start=[1,2,3]&show=weights")
    before = visitor.visit.scene
    assert "MSE is still stuck" in visitor.click("Race MSE").text
    assert visitor.click("End the race").visit.scene == before
    visitor.click("Race MSE").set("sample", "study").set("steps", "50").click("End the race")
    assert visitor.visit.scene == before.but(sample="study", steps=50) and visitor.errors == ""


@pytest.mark.parametrize("chosen", [None, 1e-9, 0.37, 0.399, 0.4, 0.41, 5.0, 9999.0])
def test_the_slider_holds_the_chosen_rate_and_keeps_the_safe_one_in_its_place(chosen):
    rates = notches(0.4, chosen)
    assert len(rates) == SMALLER + 1 + LARGER and rates[SMALLER] is None and chosen in rates
    numbers = [rate or 0.4 for rate in rates]
    assert numbers == sorted(numbers) and len(set(rates)) == len(rates)


@pytest.mark.parametrize("link", ["loss=mse", "standardize=off&l2=1", "solver=adam&batch_size=8"])
def test_the_rate_that_is_called_safe_is_the_one_that_auto_trains_at(link):
    visitor = Visitor(f"steps=3&{link}")
    rate = visitor.latest("run").learning_rate
    assert visitor.app.text_input(key="learning_rate").placeholder == f"Auto: {rate:.2g}"


def test_the_ranking_does_not_depend_on_how_the_run_went():
    bench = Workbench(Scene(features=("bill_depth_mm", "bill_length_mm"), l2=0.01))
    assert ranked_features(bench) == ["bill_length_mm", "bill_depth_mm"]
    stalled = Workbench(bench.scene.but(loss="mse", start="wrong"))
    assert ranked_features(stalled) == ranked_features(bench)


@needs_real_files
def test_after_an_upload_the_result_comes_first_and_redundant_columns_last():
    visitor = Visitor().upload((REAL / "files" / "Telco-Customer-Churn.csv").read_bytes())
    texts = [each.value for each in visitor.app.main.text]
    assert texts[1] == "Test accuracy ends at 81%. Always guessing gets 73%."
    assert texts[2] == "Most important: “tenure”, “Contract” and “InternetService”."
    assert "add nothing" in texts[-1]
    assert texts[2] in visitor.click("Solve exactly").text
    assert "Model of all complete rows" in visitor.click("See every feature").text


def test_a_file_that_is_uploaded_during_a_race_has_its_features_ranked_too():
    rows = (f"{n % 10},{n % 7},{int(n % 10 + n % 3 > 5)}" for n in range(90))
    visitor = Visitor("race=on").upload("\n".join(["dose,day of week,ill", *rows]))
    assert "Most important: “dose”." in visitor.text

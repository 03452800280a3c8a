"""Each lesson's claim, checked against the engine on the lesson's own data."""

import re

import numpy as np
import pytest

from core import sigmoid
from core.diagnosis import steps_to_reach
from core.losses import log_odds
from core.metrics import always_guess, confusion, mean_cost
from core.softmax import softmax
from ui.compute.sweeps import errors_by_degree, penalty_paths
from ui.compute.workbench import Workbench
from ui.figures.lessons.paths import STRENGTHS
from ui.lessons import LESSONS
from ui.player.show import make_show
from ui.state.fields import PRESENTABLE


def play(name, **changes):
    bench = Workbench(LESSONS[name].scene.but(**changes))
    return bench.played(), bench.dataset()


def right_answer(name):
    return LESSONS[name].answers[LESSONS[name].right]


def held_out_cost(run, dataset):
    return mean_cost(dataset.test.y, run.model.scores(dataset.test.X))


def test_every_lesson_names_real_controls():
    assert len(LESSONS) == 12
    assert all(set(lesson.controls) <= set(PRESENTABLE) for lesson in LESSONS.values())


def test_odds():
    assert right_answer("odds").startswith("5 to 8")
    assert np.exp(log_odds(5 / 13)) == pytest.approx(5 / 8)
    assert log_odds(np.array([1 / 13, 12 / 13])).round(2).tolist() == [-2.48, 2.48]
    assert "1 win gives −2.48, and 12 wins give +2.48" in LESSONS["odds"].explanation


def test_a_straight_line_passes_one_where_the_s_curve_cannot():
    line, dataset = play("line", solver="normal_equation")
    longest = [[dataset.train.X.max()]]
    assert right_answer("line") == "More than 1"
    assert line.model.scores(longest)[0] / 4 + 0.5 > 1.2
    assert play("line")[0].model.predict_proba(longest)[0] < 1


def test_a_cliff_costs_far_more_and_log_loss_is_the_likelihood():
    run, dataset = play("cost")
    z, y = run.best.scores(dataset.train.X), dataset.train.y
    assert right_answer("cost") == "It rises a lot"
    assert mean_cost(y, 20 * z) > 4 * run.best_cost
    likelihood = np.where(y, sigmoid(z), 1 - sigmoid(z)).prod()
    assert -np.log(likelihood) / len(y) == pytest.approx(run.best_cost)


def test_a_rate_too_small_right_and_too_large():
    slow, good, wild = (play("rate", learning_rate=rate)[0] for rate in (0.01, 3.0, 100.0))
    assert [run.outcome for run in (slow, good, wild)] == ["step_limit", "converged", "diverged"]
    assert "up and down" in right_answer("rate")
    assert wild.costs.max() > wild.costs[0]
    assert steps_to_reach(good, good.best_cost) * 5 < good.converged_at


def test_unscaled_only_the_large_feature_learns_and_the_optimum_is_the_same():
    raw, scaled = play("scaling")[0], play("scaling", standardize=True)[0]
    _, income, years = np.abs(raw.model.weights)
    assert right_answer("scaling") == "Only the weight of income"
    assert years < income / 1000
    assert (raw.outcome, scaled.outcome) == ("step_limit", "converged")
    assert raw.best.coefficients == pytest.approx(scaled.best.coefficients)
    assert play("scaling", learning_rate=0.0001)[0].outcome == "diverged"


def test_without_an_intercept_zero_hours_is_an_even_chance():
    without, with_it = play("intercept")[0], play("intercept", intercept=True)[0]
    assert right_answer("intercept") == "Exactly one half"
    assert without.model.predict_proba([[0.0]])[0] == 0.5
    assert with_it.costs[-1] < without.costs[-1] - 0.15


def test_only_log_loss_recovers_even_at_fair_rates():
    log_run, mse_run = (play("race", race=False, loss=loss)[0] for loss in ("log_loss", "mse"))
    assert right_answer("race") == "Only log-loss"
    assert log_run.log_losses[-1] < log_run.best_cost + 0.01
    assert mse_run.log_losses[-1] > 4


def test_the_race_from_zeros_takes_the_steps_that_the_lesson_says():
    lesson = LESSONS["race"]
    verdict = make_show(Workbench(lesson.scene.but(start="zeros", fair=True))).verdict
    said = re.search(r"log-loss needs (\d+) steps and MSE needs (\d+)", lesson.explanation)
    assert tuple(re.findall(r"\d+", verdict)) == said.groups()


def test_accuracy_hides_the_missed_rare_class():
    run, dataset = play("threshold")
    X, y, _ = dataset.test
    usual, lower = (confusion(y, run.model.predict(X, cut)) for cut in (0.5, 0.1))
    assert right_answer("threshold") == "About a tenth"
    assert usual.recall == pytest.approx(0.1, abs=0.04)
    assert always_guess(dataset.train.y, y).accuracy == pytest.approx(0.95)
    assert usual.accuracy == pytest.approx(0.95, abs=0.01)
    assert lower.recall > 0.45
    assert lower.precision < usual.precision and lower.accuracy < usual.accuracy


def test_degree_six_separates_and_overfits_and_a_penalty_mends_it():
    straight, curved, wild = (play("overfitting", degree=degree) for degree in (1, 3, 6))
    tamed = play("overfitting", degree=6, l2=0.01)
    assert right_answer("overfitting") == "It rises"
    assert [run.outcome for run, _ in (curved, wild, tamed)] == [
        "converged",
        "separated",
        "converged",
    ]
    assert held_out_cost(*wild) > 5 * held_out_cost(*straight)
    assert held_out_cost(*tamed) < held_out_cost(*straight)


def test_from_degree_five_the_training_error_is_zero_and_the_test_error_rises():
    scene = LESSONS["overfitting"].scene
    free, tamed = (errors_by_degree(Workbench(scene.but(l2=l2))) for l2 in (0.0, 0.01))
    assert (free["train"] == 0).tolist() == [False] * 4 + [True] * 2
    assert free["test"][4:].min() > free["test"][:4].max()
    assert tamed["test"][-1] < free["test"][0]


def test_l1_sets_weights_to_zero_one_by_one_and_l2_never_does():
    paths = penalty_paths(Workbench(LESSONS["regularisation"].scene))
    left = np.count_nonzero(paths.l1, axis=1)
    assert "exactly 0, one by one" in right_answer("regularisation")
    assert (np.diff(left) <= 0).all() and {6, 5, 4, 2, 0} <= set(left)
    assert left[STRENGTHS.tolist().index(0.1)] == 2
    assert paths.l2.all() and (np.diff(np.linalg.norm(paths.l2, axis=1)) < 0).all()


def test_an_odds_ratio_multiplies_the_odds_and_not_the_probability():
    lesson, model = LESSONS["odds_ratio"], play("odds_ratio")[0].model
    p, (weight,) = model.predict_proba([[4.0], [5.0]]), model.coefficients
    odds, ratio = p / (1 - p), np.exp(weight)
    assert (
        f"is {ratio:.2f}. After 4 hours, the probability of passing is {p[0]:.3f}"
        in lesson.question
    )
    assert right_answer("odds_ratio") == f"About {p[1]:.2f}" != f"About {ratio * p[0]:.2f}"
    assert f"the weight, {weight:.3f}," in lesson.explanation
    assert (
        f"by {odds[1] / odds[0]:.2f}: here from {odds[0]:.2f} to {odds[1]:.2f}"
        in lesson.explanation
    )


def test_softmax_of_two_scores_is_the_sigmoid_of_their_difference():
    assert right_answer("softmax") == f"{softmax([1, 3])[1]:.2f}, the sigmoid of the difference"
    assert f"{sigmoid(3):.2f}, the sigmoid of B's score" in LESSONS["softmax"].answers
    z = np.random.default_rng(0).normal(0, 5, (100, 2))
    assert softmax(z)[:, 1] == pytest.approx(sigmoid(z[:, 1] - z[:, 0]))


def test_the_softmax_lesson_opens_the_playground_on_three_species():
    assert play("softmax", steps=2)[1].question.class_names == ("Adelie", "Chinstrap", "Gentoo")


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_names_only_panels_that_its_views_have(lesson):
    for view, names in lesson.views.items():
        show = make_show(Workbench(lesson.scene.but(show=view, hand="off")))
        assert set(names) <= {panel.name for panel in show.panels}


def test_one_outlier_moves_log_loss_and_not_mse_as_the_class_plan_says():
    def slopes(loss, added):
        return play(
            "race",
            race=False,
            start="zeros",
            sample="blobs",
            size=60,
            split="none",
            loss=loss,
            added=added,
        )[0].model.coefficients

    moves = [
        np.abs(slopes(loss, ((4, -4, 1),)) - slopes(loss, ())).max() for loss in ("log_loss", "mse")
    ]
    assert moves[0] > 2 and moves[1] < 0.1

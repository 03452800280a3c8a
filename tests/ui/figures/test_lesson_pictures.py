"""The lessons' own drawings, against scikit-learn, statsmodels and the textbook's formulas."""

import json

import numpy as np
import plotly.graph_objects as go
import pytest
import statsmodels.api as sm
from scipy.special import expit, log_softmax, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, log_loss, precision_score, recall_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from tests.ui.figures.reading import layers, near, number, table, text, trace, values
from ui.compute.sweeps import errors_by_degree, penalty_paths
from ui.compute.workbench import Workbench
from ui.figures.lessons.degrees import degrees_panel
from ui.figures.lessons.odds_ratio import odds_ratio_panels, question_panel
from ui.figures.lessons.paths import STRENGTHS, conventions_panel, path_panel
from ui.figures.lessons.rare_events import rare_event_panels
from ui.figures.lessons.row_costs import row_costs_panel
from ui.figures.lessons.scales import empty_scales_panel, scales_panel, sigmoid_panel
from ui.figures.lessons.softmax import (
    SCORES_B,
    three_classes_panel,
    two_classes_panel,
    two_scores_panel,
)
from ui.lessons import LESSONS
from ui.player.component import to_json
from ui.player.show import make_show


def bench_of(name, **changes):
    return Workbench(LESSONS[name].scene.but(**changes))


def valid(panel):
    assert go.Figure(json.loads(to_json(panel.figure))).data
    return panel


@pytest.mark.parametrize("wins", [1, 5, 12])
def test_the_three_marks_stand_at_the_probability_the_odds_and_the_log_odds(wins):
    panel, frame = valid(scales_panel()), wins - 1
    expected = [wins / 13, wins / (13 - wins), np.log(wins / (13 - wins))]
    rulers = [each for each in panel.figure["data"] if "text" in each]
    for ruler, mark, value in zip(rulers, layers(panel, "trail"), expected, strict=True):
        ticks = [float(tick.replace("−", "-")) for tick in ruler["text"]]
        assert np.interp(mark["x"][frame], ruler["x"], ticks) == pytest.approx(value)
        assert f"= {value:.3f}" in text(panel.board, frame)
    lost, won = ((values(dots["y"], frame) < 3).sum() for dots in layers(panel, "dots"))
    assert (won, lost) == (wins, 13 - wins)
    (dot,) = layers(valid(sigmoid_panel()), "trail")
    assert [dot["y"][frame], dot["x"][frame]] == near(expected[::2])


def test_the_question_leaves_the_scales_unmarked():
    assert {layer["kind"] for layer in valid(empty_scales_panel()).layers} == {"dots"}


def test_each_bar_is_its_rows_log_loss_and_the_line_is_their_mean():
    bench = bench_of("cost", start=(0.5, 9.0))
    run, (X, y, _) = make_show(bench).run, bench.dataset().train
    panel = valid(row_costs_panel(bench.dataset(), run))
    p = 1 / (1 + np.exp(-0.5 - 9 * (X[:, 0] - X.mean()) / X.std()))
    for name, rows, chances in (("pass", y, p), ("fail", ~y, 1 - p)):
        bars = trace(panel, name)
        assert bars["x"] == near(X[rows, 0]) and bars["y"] == near(-np.log(chances[rows]))
    assert trace(panel, "mean")["y"] == near([log_loss(y, p)] * 2)
    best = sm.Logit(y, sm.add_constant(X)).fit(disp=0)
    assert trace(panel, "lowest")["y"] == near([-best.llf / len(y)] * 2)


def test_the_measures_at_a_threshold_are_scikit_learns():
    bench = bench_of("threshold")
    (X, y, _), model = bench.dataset().test, bench.played().model
    histogram, counts = rare_event_panels(bench.dataset(), model.scores(X), "")
    predicted = model.predict_proba(X) >= 0.1
    expected = [score(y, predicted) for score in (accuracy_score, recall_score, precision_score)]
    assert valid(histogram) and table(counts, "metrics", 9)[1]["The model"] == near(expected)


@pytest.mark.parametrize(("l2", "degrees"), [(0.01, range(1, 7)), (0.0, range(1, 5))])
def test_the_errors_at_each_degree_are_scikit_learns(l2, degrees):
    bench = bench_of("overfitting", l2=l2)
    panel, dataset = valid(degrees_panel(errors_by_degree(bench), 3)), bench.dataset()
    C = 1 / (l2 * len(dataset.train.y)) if l2 else np.inf
    for degree in degrees:
        theirs = make_pipeline(
            StandardScaler(),
            PolynomialFeatures(degree, include_bias=False),
            StandardScaler(),
            LogisticRegression(C=C, solver="newton-cholesky", tol=1e-10),
        ).fit(dataset.train.X, dataset.train.y)
        for name, (X, y, _) in dataset.parts.items():
            assert trace(panel, name)["y"][degree - 1] == pytest.approx(1 - theirs.score(X, y))


@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize("strength", [0.003, 0.1, 1.0])
def test_scikit_learn_finds_the_drawn_weights_at_the_c_in_the_table(penalty, strength):
    bench, frame = bench_of("regularisation"), STRENGTHS.tolist().index(strength)
    (X, y, _), weights = bench.dataset().train, getattr(penalty_paths(bench), penalty)
    panel = valid(path_panel(penalty, weights, "abcdef", weights))
    rows = conventions_panel(len(y)).board[0]["children"][1]["children"]
    ours, summed, C = (number(r["children"][2]["children"][0]["children"][0], frame) for r in rows)
    assert (ours, summed) == pytest.approx((strength, strength * len(y)))
    theirs = LogisticRegression(
        C=C, l1_ratio=int(penalty == "l1"), solver="saga", tol=1e-8, max_iter=9999, random_state=0
    ).fit(StandardScaler().fit_transform(X), y)
    assert [path["y"][frame] for path in panel.figure["data"]] == near(theirs.coef_[0])
    assert f"{np.count_nonzero(theirs.coef_)} of 6" in text(panel.title, frame)


def test_the_odds_ratio_is_statsmodels_at_every_hour():
    bench = bench_of("odds_ratio")
    (X, y, _), model = bench.dataset().train, bench.played().model
    theirs = sm.Logit(y, sm.add_constant(X)).fit(disp=0)
    *charts, ratios = odds_ratio_panels(model)
    for frame, hours in enumerate(range(1, 8)):
        p = theirs.predict([[1, hours], [1, hours + 1]])
        odds = p / (1 - p)
        assert [mark["y"][frame] for c in charts for mark in layers(c, "trail")] == near(
            [*p, *odds]
        )
        assert text(ratios.board, frame).endswith(
            f"Probability {p[0]:.3f} {p[1]:.3f} × {p[1] / p[0]:.2f} "
            f"Odds {odds[0]:.3f} {odds[1]:.3f} × {np.exp(theirs.params[1]):.2f} "
        )
    assert all(map(valid, charts))
    assert valid(question_panel(model)).figure["data"][0]["y"] == near(theirs.predict([[1, 4]]))


@pytest.mark.parametrize("frame", [0, 10, 14, 20])
@pytest.mark.parametrize(("draw", "classes"), [(two_classes_panel, 2), (three_classes_panel, 3)])
def test_the_softmax_tables_hold_the_probabilities_and_the_true_gradient(draw, classes, frame):
    panel, z = valid(draw()), np.array([1, SCORES_B[frame], 2])[:classes]
    p, nudges = softmax(z), 1e-6 * np.eye(classes)
    gradient = (log_softmax(z - nudges, axis=1) - log_softmax(z + nudges, axis=1))[:, 1] / 2e-6
    shown = text(panel.board, frame)
    for index, name in enumerate("ABC"[:classes]):
        numbers = f"{z[index]:.1f} {np.exp(z[index]):.2f} {p[index]:.3f} {int(name == 'B')}"
        assert f"Class {name} {numbers} {gradient[index]:.3f}" in shown
        drawn = trace(panel, name)
        assert np.interp(z[1], drawn["x"], drawn["y"]) == near(p[index], 1e-3)
    assert [dot["y"][frame] for dot in layers(panel, "trail")] == near(p)
    if classes == 2:
        assert f"B − A {z[1] - 1:.1f}  {p[1]:.3f} 1 {gradient[1]:.3f}" in shown
        assert trace(panel, "sigmoid")["y"] == near(expit(SCORES_B - 1))


def test_the_softmax_question_is_about_the_scores_that_are_drawn():
    a, b = valid(two_scores_panel()).figure["data"][0]["y"]
    assert f"A has score {a:g}, and class B has score {b:g}" in LESSONS["softmax"].question

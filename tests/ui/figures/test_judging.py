"""The numbers in the charts of a finished fit, against scikit-learn and statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.proportion import proportion_confint

from . import reading as read
from .reading import near
from .staging import (
    ALL_COMPLETE_ROWS,
    Stage,
    dataset_of,
    folds_of,
    visit_with,
    watch_figures,
)
from .textbook import MANY, Book, cost_of, scores_at, table


def fitted(features, **choices):
    frame = table(5, 400, gaps=False)
    dataset = dataset_of(frame, features, **choices)
    book = Book(frame, dataset, standardize=False)
    result = sm.Logit(book.y, book.design(book.train)).fit(disp=0)
    return Stage(dataset, solver="newton", tolerance=1e-9), book, result


def held_out(features):
    stage, book, result = fitted(features)
    return stage, book.labels(book.test), expit(book.design(book.test) @ result.params)


def whiskers(dots, axis):
    middle, bars = np.asarray(dots[axis]), dots[f"error_{axis}"]
    return [middle - bars["arrayminus"], middle + bars["array"]]


@pytest.mark.parametrize("features", [MANY, ["Property_Area"]], ids=["distinct", "tied"])
def test_the_four_threshold_panels(features):
    stage, y, p = held_out(features)
    cuts, (histogram, counts, roc, precise) = stage.thresholds()
    for bars, label, direction in zip(histogram.figure["data"], (0, 1), (-1, 1), strict=True):
        rows = [np.sum(np.abs(p[y == label] - middle) < 0.02) for middle in bars["x"]]
        assert list(bars["customdata"]) == rows
        assert bars["y"] == near(direction * np.array(rows) / np.sum(y == label))

    false_rate, recall, _ = metrics.roc_curve(y, p, drop_intermediate=False)
    assert [roc.figure["data"][1][axis] for axis in "xy"] == near([false_rate, recall])
    assert f"area {metrics.roc_auc_score(y, p):.3f}" in read.words(roc)

    chance, steps = precise.figure["data"]
    precision, recall, _ = metrics.precision_recall_curve(y, p)
    assert steps["x"] == near(recall[::-1]) and steps["y"][1:] == near(precision[-2::-1])
    assert steps["line"]["shape"] == "vh" and steps["y"][0] == steps["y"][1]
    assert chance["y"] == near([y.mean()] * 2)
    assert f"precision {metrics.average_precision_score(y, p):.3f}" in read.words(precise)

    for frame in (9, 44, 62, 97):
        said_yes = p >= cuts[frame]
        expected, matrix = scores_at(y, said_yes), metrics.confusion_matrix(y, said_yes)
        assert read.values(histogram.layers[0]["x"], frame) == near([cuts[frame]] * 2)
        assert read.table(counts, "metrics", frame)[1]["Test"] == near(expected)
        assert list(read.table(counts, "confusion", frame)[1].values()) == near(matrix[::-1, ::-1])
        dots = [panel.layers[0][axis][frame] for panel in (roc, precise) for axis in "xy"]
        assert dots == near([said_yes[y == 0].mean(), expected[2], expected[2], expected[1]])


def test_calibration():
    stage, y, p = held_out(MANY)
    dots = stage.calibration().figure["data"][1]
    observed, predicted = calibration_curve(y, p, n_bins=10)
    rows = np.histogram(p, np.linspace(0, 1, 11))[0]
    rows = rows[rows > 0]
    assert [dots["x"], dots["y"], dots["customdata"]] == near([predicted, observed, rows])
    assert whiskers(dots, "y") == near(proportion_confint(observed * rows, rows, method="wilson"))


def test_the_penalty_search():
    stage, book, _ = fitted(["age", "income", "year"])
    dots, ring = stage.penalty().figure["data"]
    folds, X = folds_of(book.y == 1), book.design(book.train)[:, 1:]
    rows = len(X) * 4 / 5

    def held_out_costs(strength):
        model = make_pipeline(StandardScaler(), LogisticRegression(C=1 / (rows * strength)))
        return -cross_val_score(model, X, book.y, cv=PredefinedSplit(folds), scoring="neg_log_loss")

    costs = np.array([held_out_costs(10**place) for place in dots["x"]])
    assert dots["y"] == near(costs.mean(axis=1), 1e-3)
    assert whiskers(dots, "y") == near([costs.min(axis=1), costs.max(axis=1)], 1e-3)
    assert (ring["x"], ring["y"]) == ([dots["x"][dots["y"].argmin()]], [dots["y"].min()])


def test_the_forest_plot():
    stage, _, result = fitted(MANY, **ALL_COMPLETE_ROWS)
    panel = stage.forest()
    dots, axis = panel.figure["data"][1], panel.figure["layout"]["xaxis"]
    levels = ["Property_Area = Semiurban", "Property_Area = Urban"]
    assert read.ticks(panel, "y") == ["age (per 10)", "income (per 5,000)", *levels]
    changes = np.array([10, 5000, 1, 1])
    assert dots["x"] == near(result.params[1:] * changes)
    assert list(dots["customdata"]) == [f"{ratio:.2f}" for ratio in np.exp(dots["x"])]
    assert whiskers(dots, "x") == near(result.conf_int()[1:].T * changes)
    assert np.exp(axis["tickvals"]) == near(list(map(float, axis["ticktext"])))


def test_an_interval_with_no_end_leaves_the_forest_plot_without_flattening_it():
    stage = fitted(MANY, **ALL_COMPLETE_ROWS)[0]
    panel = stage.forest(lambda table: table.assign(**{"95% high": np.inf}))
    right = read.limits(panel, "x")[1]
    assert right < 3 < whiskers(panel.figure["data"][1], "x")[1].min() < np.inf
    assert "no end" in panel.caption


def test_each_features_contribution(monkeypatch):
    _, book, result = fitted(MANY)
    figures, visitor = watch_figures(monkeypatch), visit_with(book.frame, MANY)
    case = {"age": 61.0, "income": 30_000.0, "Property_Area": "Rural"}
    boxes = visitor.go("predict", "case").app.main.text_input
    starts = {box.label: [float(box.value.replace(",", ""))] for box in boxes}
    visitor.visit.case.update(case)
    visitor.go("predict", "case")
    (bars,), names = figures[-1]["data"], figures[-1]["layout"]["yaxis"]["ticktext"]
    typical = book.design(starts)[0]
    added = [(book.design(starts | {n: [case[n]]})[0] - typical) @ result.params for n in names]
    assert sorted(names) == sorted(MANY) and bars["x"] == near(added)


@pytest.mark.parametrize("measure", ["mse", "error"])
def test_the_curves_of_pinned_runs(measure, monkeypatch):
    _, book, _ = fitted(MANY)
    book = Book(book.frame, dataset_of(book.frame, MANY))
    scene = {"race": True, "learning_rate": 0.8, "steps": 10, "yardstick": measure}
    figures, visitor = watch_figures(monkeypatch), visit_with(book.frame, MANY, **scene)
    visitor.go("compare").click("Pin the current run")
    for figure, rows in zip(figures[-2:], (book.train, book.test), strict=True):
        for curve, loss in zip(figure["data"], ("log_loss", "mse"), strict=True):
            z = book.descend(loss, 0.8, 10) @ book.design(rows).T
            assert curve["y"] == near(cost_of(measure, book.labels(rows), z))
            assert list(curve["customdata"]) == list(range(11))

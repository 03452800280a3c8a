"""The player's pictures for several classes, against softmax descent written out by hand."""

import json
import re

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from scipy.special import softmax

from core.inspection import feature_influence
from ui.compute.workbench import Workbench
from ui.figures.views import VIEWS
from ui.player.component import to_json
from ui.player.show import available_views, make_show
from ui.state.fields import FIT, PRESENTABLE, UPLOAD
from ui.state.scene import Scene
from ui.state.upload import Upload

from . import reading as read
from .reading import near

RATE, STEPS = 0.7, 6
DIGITS = Scene(sample="digits", classes="all", show="weights", steps=30)


def bench_for(features, names="ABC", **scene):
    random = np.random.default_rng(len(names))
    codes = np.arange(40 * len(names)) % len(names)
    numbers = random.normal(0, 1.5, (len(names), 3))[codes] + random.normal(size=(len(codes), 3))
    frame = pd.DataFrame((numbers * [1, 5, 20] + [0, 3, 70]).round(3), columns=["a", "b", "c"])
    frame["town"] = np.array(["east", "north", "west"])[
        (codes + random.integers(0, 2, len(codes))) % 3
    ]
    frame["kind"] = np.array(list(names))[codes]
    asked = {"target": "kind", "classes": "all", "row": "case", "features": tuple(features)}
    plain = {"learning_rate": RATE, "steps": STEPS, "tolerance": 0.0}
    upload = Upload("table.csv", frame.to_csv(index=False).encode(), "table")
    return Workbench(Scene(sample=UPLOAD, **asked, **plain | scene), upload)


class Book:
    """Degree 1, numeric features, standardised, from zeros."""

    def __init__(self, bench, loss="log_loss", rate=RATE, steps=STEPS):
        self.X, self.y, _ = bench.dataset().train
        self.loss, self.hot = loss, np.eye(self.y.max() + 1)[self.y]
        self.path = [np.zeros((self.X.shape[1] + 1, self.hot.shape[1]))]
        for step in range(steps):
            self.path.append(self.path[-1] - rate * self.gradient(step))

    def design(self, X):
        spread = np.where(self.X.std(axis=0) > 0, self.X.std(axis=0), 1)
        return np.column_stack([np.ones(len(X)), (X - self.X.mean(axis=0)) / spread])

    def scores(self, X, step):
        return self.design(X) @ self.path[step]

    def slopes(self, step):
        p = softmax(self.scores(self.X, step), axis=1)
        if self.loss == "log_loss":
            return p - self.hot
        return np.array(
            [(np.diag(q) - np.outer(q, q)) @ (q - y) for q, y in zip(p, self.hot, strict=True)]
        )

    def gradient(self, step):
        return self.design(self.X).T @ self.slopes(step) / len(self.X)


def pictures(bench):
    return make_show(bench, PRESENTABLE, is_overview=True).panels[:-2]


def regions(panel, frame):
    """The place of each point of the shaded grid, and each class's score there."""
    (field,) = read.layers(panel, "regions")
    terms = {"basis": field["terms"]} if "terms" in field else {}
    grids = [
        read.shading(panel._replace(layers=[field | one]), frame)
        for one in (
            {"kind": "shading", "scores": each | terms, "level": 0} for each in field["scores"]
        )
    ]
    return np.column_stack(grids[0][:2]), np.column_stack([grid[2] for grid in grids])


def training_dots(panel, frame):
    """Class by class, which is the order of `by_class`."""
    dots = [layer for layer in read.layers(panel, "dots") if "open" not in layer["symbol"]]
    assert len({each["symbol"] for each in dots}) == len({each["colour"] for each in dots})
    return [np.concatenate([read.values(each[way], frame) for each in dots]) for way in "xy"]


def by_class(book, values):
    return values[np.argsort(book.y, kind="stable")]


@pytest.mark.parametrize("step", [1, STEPS])
def test_one_feature_has_a_curve_and_a_log_odds_line_for_each_class(step):
    bench = bench_for("c", "ABCD", show="log_odds")
    book, (curves, log_odds) = Book(bench), pictures(bench)
    p = softmax(book.scores(read.layers(curves, "line")[0]["x"][:, None], step), axis=1)
    for panel, expected in ((curves, p), (log_odds, np.log(p / p[:, :1]))):
        assert [read.values(each["y"], step) for each in read.layers(panel, "line")] == near(
            expected.T
        )


def test_both_sides_of_a_race_shade_their_own_scores():
    bench = bench_for("ab", "ABCDE", race=True)
    for panel, loss in zip(pictures(bench), ("log_loss", "mse"), strict=True):
        places, scores = regions(panel, 4)
        assert scores == near(Book(bench, loss).scores(places, 4))


def test_a_slice_holds_the_other_feature_at_its_mean():
    bench = bench_for("abc", show="slice", axes=("c", "a"))
    book, (places, scores) = Book(bench), regions(pictures(bench)[0], STEPS)
    X = np.column_stack([places[:, 1], np.full(len(places), book.X[:, 1].mean()), places[:, 0]])
    assert scores == near(book.scores(X, STEPS))


@pytest.mark.parametrize("features", [["a", "b"], ["a", "town"]])
def test_regions_follow_polynomial_terms_and_categories(features):
    bench = bench_for(features, degree=3)
    places, scores = regions(pictures(bench)[0], STEPS)
    if "town" in features:
        towns = np.array(read.ticks(pictures(bench)[0], "y"))[
            places[:, 1].round().clip(0, 2).astype(int)
        ]
        places[:, 1] = [bench.dataset().columns[1].levels.index(town) for town in towns]
    assert scores == near(bench.played().model.scores(places), 1e-3)


def test_a_row_s_place_in_the_triangle_gives_back_its_three_probabilities():
    bench = bench_for("abc")
    book, (panel,) = Book(bench), pictures(bench)
    names = panel.figure["layout"]["annotations"]
    assert [name["text"] for name in names] == ["<b>A</b>", "<b>B</b>", "<b>C</b>"]
    corners = np.array([[name["x"], name["y"], 1] for name in names])
    x, y = training_dots(panel, 3)
    p = np.column_stack([x, y, np.ones(len(x))]) @ np.linalg.inv(corners)
    assert p == near(by_class(book, softmax(book.scores(book.X, 3), axis=1)))


def test_with_more_classes_each_row_is_at_its_margin_in_its_own_band():
    bench = bench_for("abc", "ABCDEFGHIJ")
    book, (panel,) = Book(bench), pictures(bench)
    scores = book.scores(book.X, STEPS)
    margins = np.array([z[y] - np.delete(z, y).max() for z, y in zip(scores, book.y, strict=True)])
    x, y = training_dots(panel, STEPS)
    assert x == near(by_class(book, margins).clip(*read.limits(panel, "x")), 1e-3)
    assert y.round() == near(by_class(book, book.y))
    assert read.ticks(panel, "y") == list("ABCDEFGHIJ")


def test_gradient_by_row_has_each_loss_s_slope_for_the_own_class():
    bench = bench_for("ab", show="pull")
    for panel, loss in zip(pictures(bench), ("log_loss", "mse"), strict=True):
        book, (x, y) = Book(bench, loss), training_dots(panel, 5)
        p = (softmax(book.scores(book.X, 5), axis=1) * book.hot).sum(axis=1)
        assert x == near(by_class(book, np.log((1 - p) / p)), 1e-3)
        assert y == near(by_class(book, np.abs(book.slopes(5) * book.hot).sum(axis=1)))


def test_one_step_shows_the_sums_of_descent():
    bench = bench_for("a", show="step", loss="mse")
    book, panel = Book(bench, "mse"), pictures(bench)[1]
    weights, gradient = book.path[2].T.ravel(), book.gradient(2).T.ravel()
    rows = read.table(panel, "update", 2)[1]
    assert list(rows)[:3] == ["A: Intercept", "A: a", "B: Intercept"]
    assert list(rows.values()) == near(np.column_stack([weights, gradient, -RATE * gradient]))
    for label, numbers in read.table(panel, "rows", 2)[1].items():
        r = bench.dataset().train.lines.tolist().index(int(label.split()[-1]))
        z, own = book.scores(book.X, 2)[r], "ABC".index(label[0])
        p = softmax(z)[own]
        assert numbers == near([z[own], p, p - 1, book.slopes(2)[r, own]])


def test_the_bars_are_the_weights_and_the_equations_predict_as_the_model_does():
    bench = bench_for("abc", show="weights")
    book, panel = Book(bench), pictures(bench)[1]
    bars = [read.values(each["lengths"], 3) for each in read.layers(panel, "bars")]
    assert bars == near(book.path[3].T)
    sums = re.findall(r"score of “.” = (.*?)(?=score of|Predict)", read.text(panel.board))
    written = np.array([re.findall(r"[-+]?\d[-\d.e]*", each) for each in sums], float)
    scores = written[:, 0] + book.X @ written[:, 1:].T
    assert scores == near(book.scores(book.X, STEPS), 0.01)
    assert (scores.argmax(axis=1) == book.scores(book.X, STEPS).argmax(axis=1)).all()


def test_unscaled_training_shows_each_class_s_weights_in_the_file_s_units():
    bench = bench_for("ab", standardize=False, learning_rate=0.01, show="step")
    model, (X, _, _) = bench.played().model, bench.dataset().train
    coefficients = dict(
        zip(("Intercept", "a", "b"), [model.intercept, *model.coefficients.T], strict=True)
    )
    for label, (weight, _, _) in read.table(pictures(bench)[1], "update")[1].items():
        assert weight == pytest.approx(coefficients[label[3:]]["ABC".index(label[0])])
    bars = read.layers(pictures(bench.with_scene(bench.scene.but(show="weights")))[1], "bars")
    expected = np.column_stack([model.intercept, model.coefficients * X.std(axis=0)])
    assert [read.values(each["lengths"]) for each in bars] == near(expected)


def test_a_feature_s_influence_ignores_what_all_classes_share():
    bench = bench_for("abc", start="random")
    model, X = bench.played().model, bench.dataset().train.X
    assert feature_influence(model, X) == near(model.coefficients.std(axis=0) * X.std(axis=0))


def templates(bench, frame):
    (layer,) = read.layers(pictures(bench)[0], "templates")
    images = np.array([read.values(each["values"], frame) for each in layer["pictures"]])
    for across, down in layer["crosses"]:
        images[:, 8 * int(8 * down) + int(8 * across)] = np.nan
    return images


def test_the_templates_start_blank_and_each_ends_most_like_its_own_digit():
    bench = Workbench(DIGITS)
    X, y, _ = bench.dataset().train
    assert templates(bench, 0) == near(np.zeros((10, 64)))
    means = np.array([X[y == digit].mean(axis=0) for digit in range(10)])
    assert [each["outline"] for each in pictures(bench)[0].layers[0]["pictures"]] == near(means)
    likeness = np.corrcoef(templates(bench, -1), means - X.mean(axis=0))[:10, 10:]
    assert likeness.argmax(axis=1).tolist() == list(range(10))


def test_pixels_keep_their_places_when_others_are_removed():
    kept = ("pixel_6_3", "pixel_2_5", "pixel_4_4")
    bench = Workbench(DIGITS.but(features=kept, learning_rate=RATE, steps=STEPS))
    images, weights = templates(bench, STEPS), Book(bench).path[STEPS][1:].T
    places = [8 * int(c.name[-3]) + int(c.name[-1]) - 9 for c in bench.dataset().columns]
    assert np.isnan(np.delete(images, places, axis=1)).all()
    assert images[:, places] == near(
        weights.clip(*np.quantile(abs(weights), 0.93) * np.array([-1, 1]))
    )
    curved = pictures(bench.with_scene(bench.scene.but(degree=2)))
    assert "need degree 1" in read.words(curved[0]) and read.layers(curved[1], "bars")


@pytest.mark.parametrize("asked", [{"show": "surface"}, {"hand": FIT}, {"hand": "positive"}])
def test_a_link_to_what_needs_two_classes_says_so(asked):
    show = make_show(bench_for("ab", **asked))
    assert "needs two classes" in read.words(show.panels[0])
    assert show.on_event is None and len(show.panels) == 3


@pytest.mark.parametrize(("features", "count"), [("a", 3), ("abc", 3), ("abc", 4)])
def test_class_names_stay_text_in_every_view(features, count):
    names = ["<a href=x>1</a>", "%{x}<br>", "<img src=x>", "<i>&amp;</i>"][:count]
    bench = bench_for(features, names, steps=1)
    for view in available_views(bench.dataset(), bench.scene):
        for panel in pictures(bench.with_scene(bench.scene.but(show=view.name))):
            sent = to_json(panel.figure)
            assert not re.search(r"<a |<img|<i>|%{x}", sent), view.name
            if panel.figure and view is VIEWS["boundary"]:
                assert "&lt;img" in sent and go.Figure(json.loads(sent)).data

"""Every number says what it is of, and numbers that stand side by side are comparable."""

import html
import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest

from . import reading as read
from .staging import (
    ALL_COMPLETE_ROWS,
    Stage,
    dataset_of,
    named_axis,
    to_json,
    visit_with,
    watch_figures,
)
from .textbook import Book, table

FEATURES = ["age", "income", "year", "Property_Area"]


def random_stage(seed):
    random = np.random.default_rng(seed)
    features = random.permutation(FEATURES)[: 1 + seed % 4].tolist()
    is_race = seed % 3 != 0
    solvers = ["descent", "adam", "newton"] + ([] if is_race else ["normal_equation"])
    return Stage(
        dataset_of(table(seed, 90), features),
        is_race,
        round(random.uniform(0.05, 0.95), 2),
        measure=str(random.choice(["log_loss", "mse", "error"])),
        loss="log_loss" if is_race else str(random.choice(["log_loss", "mse"])),
        solver=str(random.choice(solvers)),
        standardize=bool(random.random() < 0.7),
        balanced=bool(random.random() < 0.3),
        l2=float(random.choice([0, 0.1])),
        degree=int(random.integers(1, 3)),
        start=str(random.choice(["zeros", "wrong"])),
        steps=8,
    )


def side_by_side(stage):
    views = [stage.boundaries(), stage.pulls(), stage.weights(), stage.steps()]
    views.append(stage.surfaces((0, 1)))
    return [*views, stage.slices((2, 0))] if len(stage.dataset.columns) > 2 else views


def assert_valid(figure):
    assert go.Figure(json.loads(to_json(figure))).data


@pytest.mark.parametrize("seed", range(24))
def test_every_number_says_what_it_is_of(seed):
    stage = random_stage(seed)
    boundaries, pulls, weights, steps, surfaces, *slices = views = side_by_side(stage)
    cost, scoreboard = stage.cost(), stage.scoreboard()
    judging = [*stage.thresholds()[1], stage.calibration()]
    everything = [*(panel for view in views for panel in view), cost, scoreboard, *judging]

    # Which rows
    for panel in (*pulls, *steps, *surfaces, cost, scoreboard, *judging):
        assert re.search(r"train|test", read.words(panel), re.I), panel.name
    for panel in judging:
        assert f"{len(stage.dataset.test.y)} test rows" in read.text(panel.title)
    for each in cost.figure["data"]:
        assert re.search(r"train|test", each["name"])
    header, rows = read.table(scoreboard, "metrics")
    assert all(re.search(r"train|test", header[0] + label, re.I) for label in rows)
    assert f"{len(stage.dataset.test.y)} test rows" in read.text(scoreboard.title)

    # Which units
    for panel in (*weights, *surfaces):
        assert "standardised weight" in panel.figure["layout"]["xaxis"]["title"]["text"]
    assert all("file's own units" in panel.caption for panel in weights)
    units = "Standardised" if stage.settings.standardize else "In the file's units"
    assert all(read.table(panel, "update")[0][0].startswith(units) for panel in steps)
    for panel in everything:
        if re.search(r"(train|training|Your) MSE|^MSE (?!model)", read.words(panel)):
            assert re.search("half|halved", read.words(panel)), panel.name
    assert f"threshold {stage.cut:g}" in read.words(scoreboard)

    # Which model
    assert "Finished fit" in read.words(judging[1])
    if stage.settings.l2:
        assert all("L2 0.1" in read.words(panel) for panel in surfaces)
    if len(stage.runs) == 2:
        for left, right in views:
            assert read.text(left.title).startswith("Log-loss")
            assert read.text(right.title).startswith("MSE")

    # Comparable
    for view in (boundaries, pulls, weights, surfaces, *slices):
        measures = {re.sub(r"^.* model|[\d.]+$", "", read.text(panel.title)) for panel in view}
        assert len(measures) == 1
        for axis in "xy":
            assert all(read.limits(panel, axis) == read.limits(view[0], axis) for panel in view)


def test_a_hand_fit_names_its_cost():
    stage = Stage(dataset_of(table(0), ["age"]), loss="mse", l2=0.5, steps=0, start=(0.0, 1.0))
    words = read.words(stage.hand_fit()[1])
    assert "half the mean squared error) with L2 0.5, on the training rows" in words


def test_mse_is_said_to_be_halved_wherever_it_is_chosen():
    visitor = visit_with(table(0), ["age"]).open("View")
    half = "half the mean squared error"
    assert half in visitor.app.get_by_key("gradient").help
    assert half in " ".join(visitor.app.get_by_key("yardstick").options)
    assert half in " ".join(visitor.go("compare").app.get_by_key("compare_on").options)


def test_every_kind_of_figure_is_valid_for_plotly(monkeypatch):
    frame = table(0)
    one, two, many = (dataset_of(frame, FEATURES[:count]) for count in (1, 2, 4))
    curve, fit = Stage(one, steps=3, l2=0.1), Stage(many, solver="newton")
    panels = [panel for view in side_by_side(Stage(many, True, steps=3)) for panel in view]
    panels += [curve.beside_a_straight_line(), curve.log_odds(), curve.cost(), fit.penalty()]
    panels += [*fit.thresholds()[1], fit.calibration()]
    panels.append(Stage(dataset_of(frame, FEATURES, **ALL_COMPLETE_ROWS), solver="newton").forest())
    panels += Stage(one, solver="normal_equation").boundaries() + Stage(two, steps=3).boundaries()
    figures = watch_figures(monkeypatch)
    visitor = visit_with(frame, FEATURES, steps=3).go("predict", "case")
    visitor.go("compare").click("Pin the current run")
    assert {"bar", "scatter"} <= {each["type"] for figure in figures for each in figure["data"]}
    for figure in [panel.figure for panel in panels if panel.figure] + figures[-4:]:
        assert_valid(figure)


@pytest.mark.parametrize("features", [["Property_Area"], ["age", "Property_Area"]])
def test_hover_gives_what_the_file_holds(features):
    frame = table(7)
    dataset = dataset_of(frame, features)
    book = Book(frame, dataset)
    hovers = [hover for *_, hover in read.hovers(Stage(dataset, steps=1).boundaries()[0])]
    assert len(hovers) == len(frame)
    for hover in hovers:
        row = frame.iloc[read.line_of(hover) - 2]
        assert hover["class"] == row.outcome
        assert ("test row" in hover) == (row.name in book.test.index)
        for name in features:
            is_missing = row[name] != row[name]
            value = book.fills[name] if is_missing else row[name]
            written = value if isinstance(value, str) else f"{value:g}"
            assert hover[name] == (f"missing, filled with {written}" if is_missing else written)


def test_a_point_added_by_hand_has_no_line():
    frame = table(7, 12, gaps=False).assign(outcome=["yes"] + ["no"] * 11)
    dataset = dataset_of(frame, ["age", "income"], split="none", added=((33.5, 1234.0, 1),))
    stage = Stage(dataset, steps=1)
    added = {"age": "33.5", "income": "1234", "class": "yes", "training row": "added point"}
    assert added in [hover for *_, hover in read.hovers(stage.boundaries()[0])]
    assert "y=1, added point" in read.table(stage.steps()[0], "rows")[1]


def shown_names(names, most):
    return [html.unescape(text) for text in named_axis("", names, most)["ticktext"]]


def test_a_level_outlasts_the_name_of_its_column():
    names = [f"Property_Area_Of_The_Home = {level}" for level in ("Semiurban", "Urban")]
    assert [name.split(" = ")[1] for name in shown_names(names, 22)] == ["Semiurban", "Urban"]


@pytest.mark.parametrize("seed", range(40))
def test_names_that_differ_are_shown_differently(seed):
    random = np.random.default_rng(seed)
    pieces = ["Satisfaction with the ", "service ", "product ", "A", "B", " = ", "in the last year"]
    names = list({"".join(random.choice(pieces, random.integers(1, 7))) for _ in range(25)})
    most = int(random.integers(16, 33))
    shown = shown_names(sorted(names), most)
    assert len(set(shown)) == len(names)
    assert np.median(list(map(len, shown))) <= most

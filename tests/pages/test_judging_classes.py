"""The scoreboard, Evaluate and Compare with three or more classes."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from tests.pages.visitor import Visitor
from tests.ui.figures import reading as read
from tests.ui.figures.staging import watch_figures, watch_panels
from ui.compute.pinning import race_solvers, sweep_rates
from ui.compute.workbench import Workbench
from ui.figures.cost import cost_panel
from ui.figures.scoreboard import scoreboard_panel
from ui.state.scene import Scene

PENGUINS = "sample=penguins&classes=all"
LEFT_OUT = {"zero_division": np.nan}


def grids(panel, frame=-1):
    """For each matrix: the counts, each class's recall and precision, and their averages."""
    for table in read.tags(panel.board):
        if table["attributes"].get("data-table") == "classes":
            _, _, body, foot = table["children"]
            *rows, precisions, averages = (
                [
                    read.number(each, frame)
                    for cell in read.tags([row])
                    for each in cell["children"]
                    if isinstance(each, dict) and "values" in each
                ]
                for row in (*body["children"], *foot["children"])
            )
            yield np.array(rows)[:, :-1], np.array(rows)[:, -1], precisions, averages


def assert_grid_of(grid, y, said, classes):
    cells, recalls, precisions, averages = grid
    how = {"labels": range(classes), **LEFT_OUT}
    assert (cells == metrics.confusion_matrix(y, said, labels=range(classes))).all()
    precision, recall, *_ = metrics.precision_recall_fscore_support(y, said, **how)
    assert (precisions, recalls) == (read.near(precision), read.near(recall))
    assert averages == read.near(macro(y, said)[:2])


def macro(y, said):
    return metrics.precision_recall_fscore_support(y, said, average="macro", zero_division=0)[:3]


@pytest.mark.parametrize(
    ("sample", "race"), [("penguins", False), ("iris", True), ("digits", True)]
)
def test_the_scoreboard_and_the_cost_chart_follow_each_step(sample, race):
    bench = Workbench(Scene(sample=sample, classes="all", steps=6, race=race))
    runs, dataset = bench.rivals() if race else [bench.played()], bench.dataset()
    (X, y, _), playback = dataset.test, bench.playback(runs)
    panel = scoreboard_panel(playback, is_brief=True)
    assert "threshold" not in read.words(panel) and "counts as 0" in read.words(panel)
    for frame in (0, 1, 6):  # at the start, all but one class are never predicted
        said = [run.model_at(frame).predict(X) for run in runs]
        for grid, each in zip(grids(panel, frame), said, strict=True):
            assert_grid_of(grid, y, each, dataset.class_count)
        first, *_, last = read.table(panel, "metrics", frame)[1].values()
        guess = np.full(len(y), np.bincount(dataset.train.y).argmax())
        for shown, each in ((first, said[0]), (last, guess)):
            assert shown == read.near([metrics.accuracy_score(y, each), *macro(y, each)])
    test_costs = cost_panel(playback).figure["data"][1]["y"]
    assert test_costs[-1] == pytest.approx(metrics.log_loss(y, runs[0].model.predict_proba(X)))


def fitted(visitor):
    X, y, _ = visitor.latest("sample's rows").test
    return y, visitor.latest("run").model.predict_proba(X)


def each_class(panels):
    """By name: the precision, recall, F1 and AUC, as they are written."""
    _, *rows = (t["children"] for t in read.tags(panels["class-scores"].board) if t["tag"] == "tr")
    return {read.text(name).strip(): [read.text(c).split()[0] for c in row] for name, *row in rows}


def test_the_scores_tab(monkeypatch):
    panels = watch_panels(monkeypatch)
    visitor = Visitor(PENGUINS, "evaluate")
    y, p = fitted(visitor)
    said, areas = p.argmax(axis=1), metrics.roc_auc_score(y, p, multi_class="ovr", average=None)
    scores = visitor.app.table[0].value
    expected = [
        metrics.accuracy_score(y, said),
        *macro(y, said),
        areas.mean(),
        metrics.log_loss(y, p),
    ]
    assert scores.iloc[:, 0].tolist() == [f"**{value:.3f}**" for value in expected]
    shown = np.array(list(each_class(panels).values()), float).T
    by_class = metrics.precision_recall_fscore_support(y, said)[:3]
    assert shown == read.near([*by_class, areas], 5.1e-4)
    assert_grid_of(next(grids(panels["confusion-test"])), y, said, 3)
    curves = panels["class-roc"].figure["data"][1:]
    assert [np.trapezoid(each["y"], each["x"]) for each in curves] == pytest.approx(areas)
    assert "hreshold" not in visitor.text and "ositive means" not in visitor.text


def test_calibration_is_of_the_predicted_class_or_of_a_chosen_one(monkeypatch):
    panels = watch_panels(monkeypatch)
    visitor = Visitor(PENGUINS, "evaluate").change(tab="calibration")
    y, p = fitted(visitor)
    assert visitor.app.metric[0].value == f"{metrics.brier_score_loss(y, p):.3f}"
    for happened, given in ((p.argmax(axis=1) == y, p.max(axis=1)), (y == 2, p[:, 2])):
        observed, predicted = calibration_curve(happened, given, n_bins=10)
        dots = panels["calibration"].figure["data"][1]
        assert (dots["x"], dots["y"]) == (read.near(predicted), read.near(observed))
        visitor.app.main.selectbox[0].set_value("“Gentoo”")
        visitor.run()


def test_mistakes_validation_and_the_way_to_a_threshold():
    visitor = Visitor(PENGUINS, "evaluate").change(tab="mistakes")
    y, p = fitted(visitor)
    wrong, table = p[p.argmax(axis=1) != y], visitor.app.dataframe[0].value
    assert len(table) and (table["actual"] != table["predicted"]).all()
    assert table.iloc[:, 3].tolist() == read.near(np.sort(wrong.max(axis=1))[::-1])
    visitor.go("evaluate", "validation").click("Use L2")
    assert visitor.visit.scene.l2 > 0 and "macro average" in visitor.text
    assert "needs two classes" in visitor.go("evaluate", "threshold").text
    assert "Both thresholds" in visitor.click("Change to two classes").text


def test_odd_names_stay_text_and_undefined_figures_are_named(monkeypatch):
    figures, panels = watch_figures(monkeypatch), watch_panels(monkeypatch)
    link, rare, gone = "<a href=x>%{y}", "[r](x.y)", ":red[g]"
    random = np.random.default_rng(0)
    kinds = np.array([gone] * 10 + [link, "**b**"] * 45)
    kinds[[20, 40, 60, 90]] = rare
    x = random.normal(size=100) + 3 * (kinds == link) - 2 * (kinds == gone)
    visitor = Visitor(page="data").upload(pd.DataFrame({"x": x, "kind": kinds}).to_csv(index=False))
    visitor.go("compare").change(target="kind").change(classes="all", split="ordered")
    figures.clear()
    visitor.go("evaluate")
    shown, note = each_class(panels), panels["class-scores"].caption
    assert shown[rare][:3] == ["undefined", "0.000", "0.000"]
    assert shown[gone][1] == shown[gone][3] == "undefined" and link in shown
    assert f"never predicted: “{rare}”" in note and f"no test rows: “{gone}”." in note
    visitor.go("evaluate", "calibration").app.main.selectbox[0].set_value(f"“{link}”")
    visitor.run()
    assert "&lt;a href" in str(figures[-1]) and "<a href" not in str(figures)


def test_sweeps_and_races_keep_the_error_rate_of_the_highest_score():
    bench, pins = Workbench(Scene(sample="iris", classes="all", steps=10, l2=0.01)), []
    sweep_rates(bench, pins)
    race_solvers(bench, pins)
    X, y, _ = bench.dataset().test
    assert len(pins) == 8
    for pin in pins:
        p = bench.run(pin.settings).model.predict_proba(X)
        assert pin.curve("error", "test", 0.9)[-1] == pytest.approx(np.mean(p.argmax(axis=1) != y))
        assert pin.curve("log_loss", "test", 0.9)[-1] == pytest.approx(metrics.log_loss(y, p))


def test_runs_with_other_classes_never_share_a_chart_or_a_table():
    visitor = Visitor(f"{PENGUINS}&steps=5&threshold=0.2", "compare").click("Pin the current")
    assert "hreshold 0" not in visitor.text and not visitor.app.subheader
    for changes in ({"classes": "two"}, {"classes": "all", "steps": 9}, {"target": "island"}):
        visitor.change(**changes).change(classes=changes.get("classes", "all"))
        visitor.click("Pin the current")
    assert [list(table.value.index) for table in visitor.app.dataframe] == [
        ["D"],
        ["A", "C"],
        ["B"],
    ]
    assert visitor.app.main.slider[0].value == 0.5 and "at threshold 0.5." in visitor.text
    assert visitor.app.subheader[2].value == "Two classes: positive means “species” is “Adelie”"
    assert "different classes" in visitor.text and "island" in visitor.app.subheader[0].value

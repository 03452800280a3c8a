"""Explain's first two tabs, made from a Workbench with no page."""

import json

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
import statsmodels.formula.api as smf

from data.explaining.matters import in_words
from tests.core.test_effects import random_frame, their_change
from tests.pages.visitor import Visitor
from tests.reference import REAL, needs_real_files
from tests.ui.figures import reading as read
from ui.compute.effects import effect_plot_of, effects_table, kind_of_intervals, matters_of
from ui.compute.scene_checks import why_no_p_values
from ui.compute.studies import study_of
from ui.compute.workbench import Workbench
from ui.figures.explain.effect_plots import effect_panels
from ui.figures.explain.matters import matters_panels
from ui.player.component import to_json
from ui.state.scene import Scene
from ui.state.upload import Upload


def bench_of(frame, **choices):
    upload = Upload("t.csv", frame.to_csv(index=False).encode(), "t")
    return Workbench(Scene(sample="upload", **{"target": "y"} | choices), upload)


def order(bench):
    return [rank.name for rank in matters_of(bench).ranking.ranks]


def test_the_picture_and_the_sentence_use_the_visitors_unit_and_the_ranking_does_not():
    frame = random_frame(0)
    frame.loc[::9, "w"] = np.nan
    bench, complete = bench_of(frame, per=(("x", 0.5),)), frame.dropna()
    fit = smf.logit("y ~ x + w + g", complete).fit(disp=0)
    picture, words = matters_panels(matters_of(bench))
    dots = read.trace(picture, "higher")
    shown = dots["x"][0] / 100, dots["error_x"]["array"][0] / 196
    assert shown == their_change(fit, complete, complete.assign(x=complete["x"] + 0.5))
    assert "per 0.5" in read.ticks(picture, "y")[0]
    assert f"higher by 0.5, the probability is {dots['x'][0]:.1f} points" in read.text(words.board)
    assert order(bench) == order(bench_of(frame)) == ["x", "w", "g"]
    slope = effects_table(bench)["average marginal effect"][0]
    assert slope == pytest.approx(100 * fit.get_margeff().summary_frame()["dy/dx"]["x"])


def test_near_twins_come_last_and_twins_and_constants_are_only_named():
    frame, noise = random_frame(1), np.random.default_rng(9).normal(size=(3, 400))
    frame = frame.assign(a=noise[0], b=noise[0] + noise[1] / 100, c=noise[2], d=2 * noise[2], e=1)
    bench = bench_of(frame, features=("a", "b", "c", "d", "e", "x"))
    matters = matters_of(bench)
    assert order(bench)[0] == "x" and set(order(bench)[1:]) == {"a", "b"}
    assert [contrasts[0].may_be_chance for _, contrasts in matters.top] == [False, True, True]
    assert "“c” and “d”. Other features hold the same" in matters.ranking.notes[0]
    assert "“e”. Every row has the same value" in matters.ranking.notes[1]


@pytest.mark.parametrize("values", [(0, 1), ("no", "yes")])
def test_a_sentence_says_when_the_other_features_reverse_an_effect(values):
    rng = np.random.default_rng(8)
    ill = rng.normal(size=2000)
    treated = ill + rng.normal(size=2000) > 0
    y = (3 * ill - treated + rng.logistic(size=2000) > 0).astype(int)
    frame = pd.DataFrame({"ill": ill, "treated": np.take(values, treated), "y": y})
    said = dict(in_words(matters_of(bench_of(frame))))
    assert "lower on average. If the other features are ignored" in said["treated"]
    assert "ignored" not in said["ill"]


def test_an_effect_plot_has_the_models_band_and_counts_every_case():
    frame = random_frame(2)
    plot = effect_plot_of(bench_of(frame, plot=("x", "g"), interactions=(("x", "g"),)))
    fit = smf.logit("y ~ x * g + w", frame).fit(disp=0)
    assert plot.held == [f"w = {frame['w'].mean():.4g}"]
    for level, band in zip(plot.lines, plot.bands, strict=True):
        rows = pd.DataFrame({"x": plot.places, "g": level, "w": frame["w"].mean()})
        theirs = fit.get_prediction(rows).summary_frame()[["predicted", "ci_lower", "ci_upper"]]
        assert read.near(theirs) == np.array(band).T
    assert plot.observed.rows.sum(axis=1).tolist() == frame.groupby("g").size().tolist()
    by_level = effect_plot_of(bench_of(frame, plot=("g", "x")))
    assert by_level.lines == ["40", "50", "60"]
    groups = frame.groupby([pd.cut(frame["x"], [0, 45, 55, 999]), "g"])["y"]
    assert by_level.observed.rates == read.near(groups.mean().unstack())
    assert by_level.observed.rows == read.near(groups.size().unstack())


@pytest.mark.parametrize("plot", [("<b>%{x}",), ("<b>%{x}", "<i>"), ("<i>", "<b>%{x}")])
def test_figures_are_valid_and_names_stay_text(plot):
    frame = random_frame(3).rename(columns={"x": "<b>%{x}", "g": "<i>"}).replace("b", "<a>")
    bench = bench_of(frame, plot=plot)
    for panel in (matters_panels(matters_of(bench))[0], *effect_panels(effect_plot_of(bench))):
        sent = to_json(panel.figure)
        assert go.Figure(json.loads(sent)).data
        assert not any(markup in sent for markup in ("<b>%{x}", "<i>", "<a>"))


def test_the_effects_on_all_classes_add_up_to_zero():
    frame = random_frame(4, classes=3).replace({"y": {0: "low", 1: "mid", 2: "top"}})
    benches = [bench_of(frame, classes="all", of_class=name) for name in ("low", "mid", "top")]
    low, mid, top = (effects_table(bench).set_index("change")["effect"] for bench in benches)
    assert (low + mid + top).abs().max() < 1e-9 and low["per 9"] < 0 < top["per 9"]
    assert matters_of(benches[1]).event == "“y” is “mid”"


@needs_real_files
def test_who_leaves_telco():
    bench = bench_of(pd.read_csv(REAL / "files/Telco-Customer-Churn.csv"), target="Churn")
    assert order(bench)[0] == "tenure" and "PhoneService" not in order(bench)
    assert order(bench).index("Contract") < order(bench).index("MonthlyCharges")
    table = effects_table(bench).set_index(["feature", "change"]).loc["InternetService"]
    assert table["cases"].to_dict() == {"Fiber optic vs DSL": 5512, "No vs DSL": 0}


@pytest.mark.parametrize(
    "settings",
    [
        {"l2": 0.1, "l1": 0.01, "loss": "mse", "balanced": True},
        {"sample": "iris", "l2": 0.1, "positive": ("setosa",)},  # separated without the penalty
        {"sample": "penguins", "classes": "all", "l2": 0.1},
    ],
)
def test_without_intervals_there_are_effects_and_one_click_gives_intervals(settings):
    bench = Workbench(Scene(**{"sample": "loans"} | settings))
    assert matters_of(bench).top and not matters_of(bench).has_intervals
    (check,) = why_no_p_values(bench, *study_of(bench))
    (changes,) = check.remedies.values()
    after = bench.with_scene(bench.scene.but(**changes))
    assert matters_of(after).has_intervals
    assert ("Firth" in kind_of_intervals(after)) == ("positive" in settings)


def test_firths_fit_of_repeated_subjects_leads_to_robust_intervals():
    frame = random_frame(6).assign(id=np.arange(400) // 4)
    bench = bench_of(frame, row="subject", row_column="id", solver="firth")
    (changes,) = why_no_p_values(bench, *study_of(bench))[0].remedies.values()
    assert "for 100 subjects" in kind_of_intervals(bench.with_scene(bench.scene.but(**changes)))


def test_no_button_is_offered_that_would_not_work():
    bench = Workbench(Scene(sample="iris", classes="all", l2=0.1))
    (check,) = why_no_p_values(bench, *study_of(bench))
    assert check.remedies == {} and "can be separated" in check.text


def test_an_uploads_link_holds_the_plot_by_position():
    frame = random_frame(5, classes=3).replace({"y": {0: "low", 1: "mid", 2: "top"}})
    visitor = Visitor().upload(frame.to_csv(index=False)).change(target="y", classes="all")
    visitor.go("explain", "effects").set("plot", "w").set("plot lines", "g").set("of_class", "top")
    assert (visitor.link["plot"], visitor.link["of_class"]) == (["2", "3"], ["3"])
    assert visitor.set("plot", "g").visit.scene.plot == ("g", "w")
    assert len(visitor.go("explain", "matters").open("All effects").app.dataframe[0].value) == 4

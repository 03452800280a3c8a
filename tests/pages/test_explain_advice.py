import numpy as np
import pandas as pd

from tests.pages.visitor import Visitor


def on_explain(tab, odds_of, **columns):
    frame = pd.DataFrame(columns)
    frame["y"] = 1 * (np.random.default_rng(1).logistic(size=len(frame)) < odds_of(frame))
    return Visitor(page="data").upload(frame.to_csv(index=False)).go("explain", tab)


def test_exact_twins_are_a_finding_and_leaving_one_out_brings_back_the_effect():
    cost = np.random.default_rng(0).normal(size=300).round(2)
    visitor = on_explain("trust", lambda frame: frame.cost, cost=cost, twin=2 * cost)
    assert "found no problem" not in visitor.text
    visitor.go("explain", "matters").click("Leave out")
    assert visitor.visit.scene.features == ("cost",)
    assert "found no problem" in visitor.go("explain", "trust").text


def test_one_zero_does_not_hide_that_a_log_fits():
    income = np.append(0, np.random.default_rng(0).lognormal(10, 1.2, 900).round())
    visitor = on_explain("trust", lambda frame: np.log1p(frame.income) - 10, income=income)
    visitor.click("Use its log, and treat its 1 zero as missing")
    assert "found no problem" in visitor.text and "N = 900" in visitor.text


def test_an_effect_plot_opens_with_the_partner_of_an_interaction():
    a, b, c = np.random.default_rng(0).normal(size=(3, 300)).round(2)
    visitor = on_explain("effects", lambda frame: frame.a * (1 + frame.c), a=a, b=b, c=c)
    assert visitor.change(interactions=(("a", "c"),)).app.get_by_key("plot lines").value == "c"
    assert visitor.set("plot", "b").set("plot", "c").visit.scene.plot == ("c", "a")

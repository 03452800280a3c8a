"""The table of odds ratios and the tests of features, against statsmodels."""

import csv
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.optimize import minimize

from data.explaining.feature_tests import feature_tests
from data.export.paper import as_html, for_clipboard
from tests.data.test_coefficients import with_gaps
from tests.reference import REAL, needs_real_files
from ui.compute.feature_tests import feature_tests_of
from ui.compute.nested_pins import nested_pins
from ui.compute.odds_ratios import odds_ratios_of
from ui.compute.pinning import pin_runs
from ui.compute.studies import study_of
from ui.compute.workbench import Workbench
from ui.state.fields import UPLOAD
from ui.state.scene import Scene
from ui.state.upload import Upload

A_BY_C = (("a", "c"),)


def bench_of(frame, **choices):
    text = frame.to_csv(index=False)
    upload = Upload("t.csv", text.encode(), identity=text)
    return Workbench(Scene(sample=UPLOAD, **{"target": "y", "solver": "newton"} | choices), upload)


def lines_of(bench):
    return {line.label: line.cells for line in odds_ratios_of(bench).table.lines}


def found_tests(bench):
    found = feature_tests_of(bench, study_of(bench)[0].inference)
    return found.features | found.interactions | {"whole": found.whole}


def logit(formula, frame, **how):
    return smf.logit(f"y ~ {formula}", frame).fit(disp=0, **how)


def printed(result, term, size=1.0):
    ratio, low, high = np.exp(np.array([result.params[term], *result.conf_int().loc[term]]) * size)
    p = result.pvalues[term]
    low = f"{low:#.2g}" if low < 0.1 else f"{low:,.2f}"
    return f"{ratio:,.2f}", f"{low} to {high:,.2f}", "<0.001" if p < 0.001 else f"{p:.3f}"


def ratio_test(larger, smaller):
    degrees = larger.df_model - smaller.df_model
    return pytest.approx((2 * (larger.llf - smaller.llf), degrees), abs=1e-5)


def three_classes(seed):
    frame = with_gaps(seed).dropna()
    return frame.assign(y=frame.y + (np.random.default_rng(seed).random(len(frame)) < 0.4))


def with_subjects(seed):
    frame = with_gaps(seed).dropna()
    return frame.assign(who=[f"s{row // 5}" for row in range(len(frame))])


@needs_real_files
def test_the_published_admissions():
    frame = pd.read_csv(REAL / "published/ucla_binary.csv")
    bench = bench_of(frame, target="admit", kinds=(("rank", "category"),), per=(("gre", 100),))
    lines, inference = lines_of(bench), study_of(bench)[0].inference
    assert lines["gre (per 100)"][:2] == ("1.25", "1.01 to 1.55")
    assert [lines[rank][0] for rank in ("1 (reference)", *"234")] == [
        "1.00",
        "0.51",
        "0.26",
        "0.21",
    ]
    assert found_tests(bench)["rank"] == pytest.approx((21.826, 3), abs=1e-3)
    assert (inference.aic, inference.bic) == pytest.approx((470.517, 494.466), abs=1e-3)
    assert inference.mcfadden == pytest.approx(0.08292, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_crude_and_adjusted_ratios_are_of_the_same_rows_and_units(seed):
    frame = with_gaps(seed)
    bench = bench_of(frame, crude=True, logs=("b",), interactions=A_BY_C, per=(("a", 20),))
    frame, lines = frame.dropna(), lines_of(bench)
    full = logit("a * c + np.log(b)", frame)
    for label, alone, term, size in [
        ("a (per 20) †", "a", "a", 20),
        ("b (per doubling)", "np.log(b)", "np.log(b)", np.log(2)),
        ("r", "c", "c[T.r]", 1),
    ]:
        wanted = printed(logit(alone, frame), term, size) + printed(full, term, size)
        assert lines[label] == wanted
    assert lines["a × (c = q) (a per 20)"] == ("", "", "", *printed(full, "a:c[T.q]", 20))
    notes = " ".join(odds_ratios_of(bench).table.notes)
    assert "“a” holds only where “c” is “p”" in notes and "“c” holds only where “a” is 0" in notes


def test_a_square_and_the_intercept_among_the_coefficients():
    frame = with_gaps(0)
    bench = bench_of(frame, coefficients=True, squares=("a",), per=(("a", 10),))
    result, lines = logit("I(a / 10) + I((a / 10) ** 2) + b + c", frame), lines_of(bench)
    for label, term in [("a² (a per 10) †", "I((a / 10) ** 2)"), ("Intercept", "Intercept")]:
        wanted = result.params[term], result.bse[term], result.tvalues[term]
        assert list(map(float, lines[label][:3])) == pytest.approx(wanted, abs=5e-3)
    assert "no single odds ratio" in odds_ratios_of(bench).sentences[0]


def test_the_table_the_plot_and_the_sentences_share_one_unit():
    frame = with_gaps(2).assign(b=np.arange(400) % 2)
    table, forest, sentences = odds_ratios_of(bench_of(frame))
    result = logit("a + b + c", frame)
    a, b = printed(result, "a", 10)[0], printed(result, "b")[0]
    assert [line.cells[0] for line in table.lines[:2]] == [a, b]
    assert forest.figure["data"][1]["customdata"][:2] == [a, b]
    assert sentences[:2] == [
        f"Where “a” is higher by 10, the odds that “y” is “1” are {a} times as high.",
        f"Where “b” is 1 rather than 0, the odds that “y” is “1” are {b} times as high. "
        "This may be due to chance.",
    ]


def test_one_huge_value_does_not_set_the_unit():
    frame = with_gaps(3).dropna()
    frame.loc[frame.index[frame.y == 1][0], "a"] = 99_999_999
    assert "a (per 10)" in lines_of(bench_of(frame))


def test_ratios_near_one_get_more_decimals_and_so_do_all_others():
    lines = lines_of(bench_of(with_gaps(0), per=(("a", 0.01),)))
    low, high = map(float, lines["a (per 0.01)"][1].split(" to "))
    assert 1 < low < high < 1.01
    assert len({len(cells[0]) for cells in lines.values() if cells}) == 1


def test_huge_and_tiny_ratios_keep_two_digits():
    features = ("bill_length_mm", "body_mass_g")
    per = (("bill_length_mm", 5), ("body_mass_g", 500))
    bench = Workbench(Scene(sample="penguins", classes="all", features=features, per=per))
    shown = [line.cells[0] for line in odds_ratios_of(bench).table.lines[1:3]]
    assert shown == [f"{np.exp(log):.2g}" for log in (5 * 3.352647, 500 * -0.016149)]


def test_a_crude_fit_that_is_separated_says_so():
    frame = with_gaps(0).dropna()
    bench = bench_of(frame.assign(c=frame.c.mask((frame.a > 60) & (frame.y == 1), "s")), crude=True)
    lines = lines_of(bench)
    assert lines["s"][0] == "separated"
    assert lines["a (per 10)"][:3] == printed(logit("a", frame), "a", 10)


@pytest.mark.parametrize("seed", range(3))
def test_a_feature_is_dropped_with_all_its_terms(seed):
    frame = with_gaps(seed)
    found = found_tests(bench_of(frame, interactions=A_BY_C, squares=("b",)))
    frame, b = frame.dropna(), "b + I(b ** 2)"
    rest = {"a": f"c + {b}", "b": "a * c", "c": f"a + {b}", "a × c": f"a + c + {b}", "whole": "1"}
    full = logit(f"a * c + {b}", frame)
    assert found == {name: ratio_test(full, logit(each, frame)) for name, each in rest.items()}


def test_degrees_of_freedom_go_by_rank():
    frame = with_gaps(0).dropna()
    frame = frame.assign(d=1 * (frame.c == "q"))
    found = found_tests(bench_of(frame, features=("a", "c", "d")))
    assert found["d"] == (0, 0)
    assert found["c"] == ratio_test(logit("a + c", frame), logit("a + d", frame))


def test_without_an_intercept_the_only_feature_is_tested_against_even_odds():
    frame = with_gaps(0)[["a", "y"]].dropna()
    gain = logit("a - 1", frame).llf - len(frame) * np.log(0.5)
    assert found_tests(bench_of(frame, intercept=False))["a"] == pytest.approx((2 * gain, 1))


def test_several_classes_are_set_against_the_first():
    frame = three_classes(0)
    bench = bench_of(frame, classes="all", crude=True)
    full, alone, rest = (
        smf.mnlogit(f"y ~ {terms}", frame).fit(disp=0) for terms in ("a + b + c", "c", "a + b")
    )
    lines = odds_ratios_of(bench).table.lines
    assert [line.label for line in lines if not line.depth] == ["1 against 0", "2 against 0"]
    for fit, column in [(alone, 0), (full, 3)]:
        shown = [float(line.cells[column]) for line in lines if line.label == "r"]
        assert shown == pytest.approx(np.exp(fit.params.loc["c[T.r]"]).tolist(), abs=0.005)
    assert found_tests(bench)["c"] == ratio_test(full, rest)
    inference = study_of(bench)[0].inference
    assert (inference.bic, inference.mcfadden) == pytest.approx((full.bic, full.prsquared))


def test_repeated_subjects_get_robust_crude_ratios_and_walds_test():
    frame = with_subjects(1)
    bench = bench_of(frame, row="subject", row_column="who", crude=True)
    robust = {"cov_type": "cluster", "cov_kwds": {"groups": pd.factorize(frame.who)[0]}}
    assert lines_of(bench)["r"][:3] == printed(logit("c", frame, **robust), "c[T.r]")
    wald = logit("a + b + c", frame, **robust).wald_test(np.eye(5)[1:3], scalar=True)
    assert found_tests(bench)["c"] == pytest.approx((wald.statistic, 2))


def test_firths_fit_gets_the_penalised_test():
    frame = with_gaps(0).dropna().head(40)
    frame[["a", "b"]] = (frame[["a", "b"]] - 50) / 10
    model = logit("c + a + b", frame).model

    def lowest(free):
        def cost(values):
            w = values @ np.eye(5)[free]
            return -2 * model.loglike(w) - np.linalg.slogdet(-model.hessian(w))[1]

        return minimize(cost, np.zeros(len(free))).fun

    wanted = lowest([0, 3, 4]) - lowest([0, 1, 2, 3, 4])
    assert found_tests(bench_of(frame, solver="firth"))["c"] == pytest.approx((wanted, 2), abs=1e-4)


def test_a_refit_can_be_cancelled():
    study, shares = study_of(bench_of(with_gaps(0)))[0], []

    def cancel_within_the_second(share):
        shares.append(share)
        if shares.count(0.25) == 2:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        feature_tests(study, study.inference, cancel_within_the_second)
    assert max(shares) == 0.25


def pinned(frame, *models):
    bench, pins = bench_of(frame), []
    for changes in models:
        each = bench.with_scene(bench.scene.but(**changes))
        pin_runs(each, pins, [each.scene.settings])
    return bench, *pins


def test_nested_pins_are_tested_on_the_rows_of_the_larger():
    frame = with_gaps(0)
    bench, small, large = pinned(frame, {"features": ("c", "b")}, {"interactions": A_BY_C})
    found, rows = nested_pins(bench, large, small), frame.dropna()
    assert found.test == ratio_test(logit("a * c + b", rows), logit("b + c", rows))
    assert (found.smaller, found.larger, found.cases) == ("A", "B", len(rows))
    assert found.incomplete == frame.y.count() - len(rows)
    assert nested_pins(bench_of(with_gaps(1)), small, large) == "Their file is not open now."


@pytest.mark.parametrize(
    ("other", "why"),
    [
        ({"features": ("b", "c")}, "not nested"),
        ({"features": ("a", "b"), "logs": ("a",)}, "not nested"),
        ({"features": ("b", "a")}, "same model"),
        ({"l2": 0.1}, "no penalty"),
        ({"solver": "firth"}, "Firth"),
        ({"positive": ("0",)}, "same outcome"),
    ],
)
def test_pins_that_cannot_be_tested_say_why(other, why):
    assert why in nested_pins(*pinned(with_gaps(0), {"features": ("a", "b")}, other))


def test_users_text_is_neither_markup_nor_a_formula():
    levels = {"p": "<img src=x>", "q": "=1+1", "r": '"=2+2"'}
    frame = with_gaps(0).replace({"c": levels}).rename(columns={"a": "@SUM(A1)"})
    table = odds_ratios_of(bench_of(frame, crude=True)).table
    text, html = for_clipboard(table)
    assert "<img" not in as_html(table) + html and ">=1+1<" in as_html(table)
    rows = list(csv.reader(text.splitlines(), delimiter="\t"))
    assert {"'=1+1", "'@SUM(A1) (per 10)"} <= {row[0] for row in rows}
    assert {len(row) for row in rows} == {1, 7}
    assert not re.search(r">[=@]", html) and not any(row[0].startswith(("=", "@")) for row in rows)


def test_an_odds_ratio_that_stands_in_for_a_redundant_term_is_not_given_its_usual_meaning():
    frame = with_gaps(2).dropna()
    frame["job"] = np.where(frame.c == "p", "x", np.where(frame.b > 50, "x", "y"))
    frame["c"] = frame.c.where(frame.index % 7 > 0, "q")
    found = odds_ratios_of(bench_of(frame, features=("c", "job"), interactions=(("c", "job"),)))
    assert "y ‡" in [line.label for line in found.table.lines]
    assert "“job” holds only where" not in " ".join(found.table.notes)
    twins = odds_ratios_of(bench_of(frame.assign(d=2 * frame.a), features=("a", "b", "d")))
    assert "its own effect is unknown" in twins.sentences[0]
    assert len(twins.forest.figure["data"][1]["x"]) == 1


def test_only_the_level_that_lacks_a_class_has_no_crude_odds_ratio():
    frame = with_gaps(3).dropna()
    frame.loc[frame.c == "q", "y"] = 1
    lines = lines_of(bench_of(frame, features=("a", "c"), crude=True))
    assert lines["q"][0] == "separated"
    assert lines["r"][:3] == printed(logit("c", frame[frame.c != "q"]), "c[T.r]")


def test_models_that_are_not_nested_are_compared_by_aic():
    frame, pins = with_gaps(4).dropna(), []
    for logs in ((), ("a",)):
        bench = bench_of(frame, features=("a",), logs=logs)
        pin_runs(bench, pins, [bench.scene.settings])
    aics = [logit(formula, frame).aic for formula in ("a", "np.log(a)")]
    assert "AIC is {:,.1f} for A and {:,.1f} for B".format(*aics) in nested_pins(bench, *pins)

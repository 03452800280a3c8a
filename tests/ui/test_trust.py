"""What "Can it be trusted?" finds, and that each remedy makes its problem smaller."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
import statsmodels.api as sm

from core import sigmoid
from data.explaining.trust.review import Topic
from tests.reference import REAL, needs_real_files
from ui.compute.reviews import influential_rows, residuals_along, review_of
from ui.compute.scene_checks import checks_on_the_coefficients
from ui.compute.studies import study_of
from ui.compute.workbench import Workbench
from ui.figures.explain.trust import influence_panel, linearity_panel, vif_panel
from ui.state.fields import UPLOAD
from ui.state.scene import Scene
from ui.state.upload import Upload

SEEDS = range(5)


def bench_of(source, target="y", **choices):
    is_file = hasattr(source, "read_bytes")
    raw = source.read_bytes() if is_file else pd.DataFrame(source).to_csv(index=False).encode()
    scene = Scene(sample=UPLOAD, target=target, **{"row": "case"} | choices)
    return Workbench(scene, Upload("t.csv", raw, "t"))


def outcomes(random, z):
    return (random.random(len(z)) < sigmoid(z)).astype(int)


def findings(bench, topic):
    return [check for about, check in review_of(bench).findings if about == topic]


def listed(bench):
    return influential_rows(bench, review_of(bench).influence)


def after(bench, check):
    (changes,) = check.remedies.values()
    return bench.with_scene(bench.scene.but(**changes))


@needs_real_files
def test_the_published_figures():
    telco = bench_of(REAL / "files" / "Telco-Customer-Churn.csv", "Churn")
    first = findings(telco, Topic.OVERLAP)[0]
    assert first.text.startswith("“MonthlyCharges” overlaps with “InternetService”")
    assert "its VIF is 866." in first.text
    assert max(review_of(after(telco, first)).overlap.factors.values()) < 11
    ucla = bench_of(REAL / "published" / "ucla_binary.csv", "admit", kinds=(("rank", "category"),))
    assert listed(ucla).iloc[0, :2].tolist() == [199, 0.0194]
    assert review_of(ucla).findings == []


@pytest.mark.parametrize("seed", SEEDS)
def test_leaving_a_feature_out_lowers_the_vif(seed):
    random = np.random.default_rng(seed)
    a, b, other = random.normal(size=(3, 300))
    total = a + b + random.normal(size=300) / 10
    table = {"a": a, "b": b, "total": total, "other": other, "y": outcomes(random, a)}
    if seed % 2:
        table["twice"] = 2 * total
    bench = bench_of(table, features=tuple(name for name in table if name != "y"), removed=(5,))
    *twins, check = findings(bench, Topic.OVERLAP)
    assert len(twins) == seed % 2
    assert "“a”" in check.text and "“b”" in check.text and "other" not in check.text
    assert max(review_of(after(bench, check)).overlap.factors.values()) < 1.1
    assert after(bench, check).scene.removed == (5,)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mistyped_row_is_named_and_can_be_left_out_and_brought_back(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=150)
    y = outcomes(random, 1.5 * x)
    x[40], y[40], x[3] = 12, 0, np.nan
    bench = bench_of({"x": x, "y": y})
    (check,) = findings(bench, Topic.INFLUENCE)
    assert check.text.startswith("The row on line 42 ")
    assert listed(bench).loc[0, ["line", "x"]].tolist() == [42, 12]
    assert findings(bench, Topic.LINEARITY) == []
    without = after(bench, check)
    assert review_of(without).influence.distances.max() < 0.5
    (notice,) = checks_on_the_coefficients(without)
    assert "You left out line 42" in notice.text
    assert after(without, notice).scene == bench.scene


def test_leaving_out_is_not_offered_where_it_would_separate_the_classes():
    bench = bench_of({"x": [*np.arange(30) / 7, 4.5], "y": [0] * 15 + [1] * 15 + [0]})
    (check,) = findings(bench, Topic.INFLUENCE)
    assert "line 32" in check.text
    assert not any("removed" in changes for changes in check.remedies.values())


def test_counts_and_trials_have_statsmodels_distances():
    random, dose = np.random.default_rng(0), np.arange(12) / 2
    dead = random.binomial(60, sigmoid(dose - 3))
    terms = sm.add_constant(dose)

    def trials():
        table = {"dose": dose, "dead": dead, "n": 60}
        return bench_of(table, "dead", row="trials", row_column="n")

    assert review_of(trials()).findings == []
    dead[1] = 50
    expected = (
        sm.GLM(np.c_[dead, 60 - dead], terms, sm.families.Binomial()).fit(tol=1e-13).get_influence()
    )
    assert review_of(trials()).influence.distances == pytest.approx(
        expected.cooks_distance[0], rel=1e-4
    )
    assert listed(trials()).loc[0, "actual"] == "50 of 60"
    assert review_of(after(trials(), findings(trials(), Topic.INFLUENCE)[0])).findings == []

    table = pd.DataFrame(
        {"dose": [*dose, *dose], "y": np.repeat([1, 0], 12), "n": [*dead, *60 - dead]}
    )
    table = table[table["n"] > 0]
    cases = table.loc[table.index.repeat(table["n"])]
    expected = sm.GLM(cases["y"], sm.add_constant(cases["dose"]), sm.families.Binomial()).fit(
        tol=1e-13
    )
    found = review_of(bench_of(table, row="count", row_column="n")).influence.distances
    one_each = np.asarray(expected.get_influence().cooks_distance[0])[~cases.index.duplicated()]
    assert found == pytest.approx(one_each, rel=1e-4)


def test_a_subject_is_left_out_whole():
    random = np.random.default_rng(1)
    x = random.normal(size=240)
    y = outcomes(random, 1.5 * x)
    x[:4], y[:4] = [7, 7.5, 8, 8.5], 0
    bench = bench_of({"id": np.arange(240) // 4, "x": x, "y": y}, row="subject", row_column="id")
    (check,) = findings(bench, Topic.INFLUENCE)
    assert after(bench, check).scene.removed == (2, 3, 4, 5)
    assert findings(after(bench, check), Topic.INFLUENCE) == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("remedy", ["Add its square", "Use its log"])
def test_the_remedy_for_a_bend_is_the_true_shape(seed, remedy):
    random = np.random.default_rng(seed)
    u, other = random.normal(size=(2, 800))
    x, z = (u + 6, u**2 - 1) if remedy == "Add its square" else (np.exp(1.5 * u), 1.5 * u)
    bench = bench_of({"other": other, "x": x, "y": outcomes(random, z + other)})
    (check,) = findings(bench, Topic.LINEARITY)
    assert "along “x”" in check.text and list(check.remedies) == [remedy]

    def error(bench):
        study, _ = study_of(bench)
        return np.abs(study.model.predict_proba(study.dataset.train.X) - sigmoid(z + other)).mean()

    assert error(after(bench, check)) < error(bench) / 2
    assert findings(after(bench, check), Topic.LINEARITY) == []


def test_an_s_shaped_bend_gets_a_higher_degree():
    bench = Workbench(Scene(sample="moons", size=600, noise=0.35))
    (check,) = findings(bench, Topic.LINEARITY)
    assert list(check.remedies) == ["Use degree 3"]
    assert findings(after(bench, check), Topic.LINEARITY) == []


def test_a_missing_intercept_is_not_taken_for_a_bend():
    review = review_of(Workbench(Scene(sample="loans", intercept=False)))
    assert "Curves are not checked" in review.headline


def test_straight_lines_seldom_get_a_finding():
    alarms = 0
    for seed in range(40):
        random = np.random.default_rng(seed)
        a, b = random.normal(size=300), random.exponential(size=300)
        bench = bench_of({"a": a, "b": b, "y": outcomes(random, a + b - 1)})
        alarms += len(findings(bench, Topic.LINEARITY))
    assert alarms <= 1


@pytest.mark.parametrize("seed", SEEDS)
def test_firths_fit_shrinks_the_coefficients_of_too_few_events(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(90, 5))
    bench = bench_of(pd.DataFrame(X, columns=[*"abcde"]).assign(y=outcomes(random, X[:, 0] - 1.5)))
    (check,) = findings(bench, Topic.EVENTS)
    plain, firth = (study_of(each)[0].model.coefficients for each in (bench, after(bench, check)))
    assert np.linalg.norm(firth) < np.linalg.norm(plain)
    assert findings(after(bench, check), Topic.EVENTS) == []


def test_a_penalty_leaves_only_the_vif_and_the_headline_says_so():
    review = review_of(Workbench(Scene(sample="blobs", l2=0.1)))
    assert review.overlap.factors and review.influence is None
    assert "need a fit with standard errors" in review.headline


def test_the_pictures_are_valid_and_keep_names_as_text():
    bench, names = Workbench(Scene(sample="circles")), ["<b>x</b>", "%{y}"]
    review = review_of(bench)
    along = linearity_panel(residuals_along(bench, 0, 1), names[0], "that it is")
    for panel in (vif_panel(review.overlap, names), influence_panel(review.influence), along):
        go.Figure(panel.figure)
        assert "<b>" not in str(panel.figure)

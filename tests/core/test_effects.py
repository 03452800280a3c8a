"""Effects on the probability, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from patsy import build_design_matrices
from scipy.stats import chi2

from core import Column, Settings, encode, infer, train
from core.effects import Effect, Effects
from tests.reference import REAL, needs_real_files

LEVELS = ("a", "b", "c")


def effects_of(frame, columns, groups=None, of_class=1, solver="newton"):
    X, y = encode(frame, columns), frame["y"].to_numpy()
    model = train(X, y, Settings(solver=solver), columns).model
    return Effects(model, X, y, infer(model, X, y, groups), of_class)


def random_frame(seed, classes=2, rows=400):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"x": rng.normal(50, 9, rows), "w": rng.lognormal(size=rows)})
    frame["g"] = rng.choice(LEVELS, rows)
    score = (frame["x"] - 50) / 9 * (1 + (frame["g"] == "b")) - np.log(frame["w"])
    return frame.assign(y=np.digitize(score + rng.logistic(size=rows), [0, 1.5][: classes - 1]))


def terms_of(fit, frame):
    spec = getattr(fit.model.data, "model_spec", None) or fit.model.data.design_info
    return np.asarray(build_design_matrices([spec], frame)[0])


def their_change(fit, before, after, of_class=None):
    """The delta method with statsmodels's predictions and covariance, and a numerical gradient."""
    terms, shape = [terms_of(fit, frame) for frame in (before, after)], fit.params.shape

    def change(flat):
        low, high = (fit.model.predict(flat.reshape(shape, order="F"), each) for each in terms)
        means = (high - low).mean(axis=0)
        return means if of_class is None else means[of_class]

    flat, covariance = fit.params.to_numpy().ravel("F"), np.asarray(fit.cov_params())
    steps = np.diag(1e-6 * np.sqrt(covariance.diagonal()))
    gradient = np.array([(change(flat + h) - change(flat - h)) / (2 * h.sum()) for h in steps])
    return pytest.approx((change(flat), np.sqrt(gradient @ covariance @ gradient)), rel=1e-4)


@needs_real_files
def test_the_published_admissions_figures():
    frame = pd.read_csv(REAL / "published/ucla_binary.csv").rename(columns={"admit": "y"})
    columns = [Column("gre"), Column("gpa"), Column("rank", ("1", "2", "3", "4"))]
    effects = effects_of(frame, columns)
    assert effects.marginal(1).mean == pytest.approx(0.15643, abs=1e-5)
    rows = np.tile(effects.typical_row(), (2, 1))
    rows[:, 2] = 0, 3
    expected = [[0.5166, 0.1847], [0.3884, 0.1073], [0.6427, 0.2990]]
    assert np.array(effects.band(rows)) == pytest.approx(np.array(expected), abs=1e-4)


@pytest.mark.parametrize("classes", [2, 3])
def test_average_marginal_effects_and_their_errors(classes):
    frame = random_frame(0, classes)
    fitter = smf.logit if classes == 2 else smf.mnlogit
    theirs = fitter("y ~ x + w", frame).fit(disp=0).get_margeff()
    for of_class in range(classes == 2, classes):
        effects = effects_of(frame, [Column("x"), Column("w")], of_class=of_class)
        both = np.array([theirs.margeff, theirs.margeff_se])
        expected = both if classes == 2 else both[..., of_class]
        ours = np.array([effects.marginal(column)[:2] for column in (0, 1)]).T
        assert ours == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("seed", "classes", "grouped"), [(1, 2, False), (2, 2, True), (3, 3, False)]
)
def test_effects_with_a_square_a_log_and_an_interaction(seed, classes, grouped):
    frame, groups = random_frame(seed, classes), np.arange(400) // 5 if grouped else None
    columns = [Column("x", squared=True, times=("g",)), Column("w", log=True), Column("g", LEVELS)]
    effects, of_class = effects_of(frame, columns, groups), None if classes == 2 else 1
    robust = {"cov_type": "cluster", "cov_kwds": {"groups": groups}} if grouped else {}
    fitter = smf.logit if classes == 2 else smf.mnlogit
    fit = fitter("y ~ x * g + I(x**2) + np.log(w)", frame).fit(disp=0, **robust)
    x, w, _ = effects.X.T
    assert effects.of_change(0, x, x + 5)[:2] == their_change(
        fit, frame, frame.assign(x=x + 5), of_class
    )
    assert effects.of_change(1, w, 2 * w)[:2] == their_change(
        fit, frame, frame.assign(w=2 * w), of_class
    )
    for level, effect in zip("bc", effects.of_levels(2, 0, np.array([1, 2])), strict=True):
        assert effect[:2] == their_change(fit, frame.assign(g="a"), frame.assign(g=level), of_class)
    is_own = np.tile(["g[" in name for name in fit.model.exog_names], classes - 1)
    weights = fit.params.to_numpy().ravel("F")[is_own]
    covariance = np.asarray(fit.cov_params())[np.ix_(is_own, is_own)]
    statistic = weights @ np.linalg.solve(covariance, weights)
    assert effects.p_value(2) == pytest.approx(chi2.sf(statistic, is_own.sum()), rel=1e-4)
    band = effects.band(effects.X[:20])
    if classes == 2:
        theirs = fit.get_prediction(frame[:20]).summary_frame()
        assert (
            pytest.approx(theirs[["predicted", "ci_lower", "ci_upper"]], 1e-4) == np.array(band).T
        )
    else:
        p, error = their_change(fit, frame[:1].assign(w=1e300), frame[:1], of_class).expected
        reach = np.log(band.high[0] / (1 - band.high[0]) * (1 - p) / p)
        assert (band.probability[0], reach) == pytest.approx((p, 1.96 * error / p / (1 - p)), 1e-3)


def test_firths_test_of_a_column_is_that_of_its_coefficient():
    effects = effects_of(random_frame(4, rows=40), [Column("x"), Column("w")], solver="firth")
    assert [effects.p_value(0), effects.p_value(1)] == pytest.approx(effects.inference.p_values[1:])


def test_importance_ignores_the_scale_and_sees_a_u_shape():
    rng = np.random.default_rng(5)
    u, slope = rng.normal(size=(2, 1000))
    y = (2 * u**2 - 2 + 0.5 * slope + rng.logistic(size=1000) > 0).astype(int)
    columns = [Column("u", squared=True), Column("slope")]
    effects = effects_of(pd.DataFrame({"u": u, "slope": slope, "y": y}), columns)
    rescaled = effects_of(pd.DataFrame({"u": u / 1e3, "slope": 1e4 * slope + 7, "y": y}), columns)
    assert abs(effects.marginal(0).mean) < effects.marginal(1).mean
    assert effects.marginal(0).goes_both_ways and not effects.marginal(1).goes_both_ways
    assert effects.importance(0) > 3 * effects.importance(1)
    assert [*map(rescaled.importance, (0, 1))] == pytest.approx([*map(effects.importance, (0, 1))])


def test_traces_of_change_in_sure_rows_are_not_a_u_shape():
    assert not Effect(mean=0.05, error=0.01, rows=100, spread=(-1e-7, 2e-7)).goes_both_ways


def test_neither_of_two_twins_has_an_effect():
    frame = random_frame(6).assign(twin=lambda rows: 1.8 * rows["x"] + 32)
    effects = effects_of(frame, [Column("x"), Column("w"), Column("twin")])
    assert [effects.marginal(column).rows for column in range(3)] == [0, 400, 0]
    assert np.isnan([effects.importance(0), effects.importance(2)]).all()
    assert effects.aliases(0) == [2] and effects.aliases(1) == []
    assert np.isnan(effects.band(effects.typical_row()[None] + [1, 0, 0])).all()


def test_a_level_that_two_columns_share_is_left_out_whichever_column_is_first():
    frame = random_frame(7)
    frame["h"] = np.where(frame["g"] == "c", "c", np.where(frame["w"] > 1, "a", "b"))
    fit, possible = smf.logit("y ~ g + I(h == 'b')", frame).fit(disp=0), frame[frame["g"] != "c"]
    for order in ("gh", "hg"):
        effects, g = effects_of(frame, [Column(name, LEVELS) for name in order]), order.index("g")
        known, shared = effects.of_levels(g, 0, np.array([1, 2]))
        assert known[:2] == their_change(fit, possible.assign(g="a"), possible.assign(g="b"))
        assert (known.rows, shared.rows) == (len(possible), 0)
        assert effects.p_value(g) == pytest.approx(fit.pvalues["g[T.b]"], rel=1e-4)

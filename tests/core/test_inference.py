import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.stats import chi2

from core import Column, InputError, Settings, encode, infer, train
from core.inference import chi_squared_tail
from core.separation import Cause, separating_columns
from tests.reference import REAL, expected, needs_real_files

from .problems import KINDS, problem

NEWTON = Settings(solver="newton")
PUBLISHED = expected("published")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_statsmodels(kind, seed):
    X, y = problem(seed, kind)
    ours = infer(train(X, y, NEWTON).model, X, y)
    spread = X.std(axis=0)
    theirs = sm.Logit(y, sm.add_constant((X - X.mean(axis=0)) / spread)).fit(disp=0, tol=1e-12)
    assert ours.standard_errors[1:] * spread == pytest.approx(theirs.bse[1:], rel=1e-6)
    assert ours.p_values[1:] == pytest.approx(theirs.pvalues[1:], rel=1e-5)
    intervals = ours.confidence_intervals(0.9)[1:] * spread[:, None]
    assert intervals == pytest.approx(theirs.conf_int(0.1)[1:], abs=1e-6)
    summary = (ours.deviance, ours.aic, ours.likelihood_ratio, ours.likelihood_ratio_p)
    assert summary == pytest.approx(
        (-2 * theirs.llf, theirs.aic, theirs.llr, theirs.llr_pvalue), 1e-4
    )


def test_polynomial_errors_are_in_the_units_of_x():
    X, y = problem(0, columns=1)
    X = X * 2 + 5
    ours = infer(train(X, y, Settings(solver="newton", degree=2)).model, X, y)
    theirs = sm.Logit(y, X ** np.arange(3)).fit(disp=0)
    assert ours.standard_errors == pytest.approx(theirs.bse, rel=1e-6)
    assert ours.odds_ratios == pytest.approx(np.exp(theirs.params), rel=1e-6)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"loss": "mse"}, "log-loss"),
        ({"solver": "normal_equation"}, "log-loss"),
        ({"l2": 0.1}, "penalty"),
        ({"l1": 0.1}, "penalty"),
        ({"balanced": True}, "Class weights"),
        ({"steps": 1}, "optimum"),
    ],
)
def test_meaningless_errors_are_refused(settings, reason):
    X, y = problem(0)
    with pytest.raises(InputError, match=reason):
        infer(train(X, y, Settings(**settings)).model, X, y)


@pytest.mark.parametrize("degrees", [1, 2, 7, 300])
def test_chi_squared_tail(degrees):
    for statistic in (0.01, 5, 290, 1000):
        assert chi_squared_tail(statistic, degrees) == pytest.approx(
            chi2.sf(statistic, degrees), 1e-9
        )


def published_problem(entry):
    frame = pd.read_csv(REAL / "published" / entry["file"]).dropna(subset=entry["target"])
    frame = frame.query(entry["row_filter"]) if entry["row_filter"] else frame
    terms = entry["formula"].split(" ~ ")[1].split(" + ")
    names = [term.split("(")[-1].strip('")') for term in terms]
    columns = [
        Column(
            n, tuple(sorted(map(str, set(frame[n])))) if n in entry["reference_levels"] else None
        )
        for n in names
    ]
    target, positive = frame[entry["target"]], entry["positive_class"]
    y = target > 0 if positive == "Total > 0" else target == positive
    return encode(frame, columns), y.to_numpy(), columns


@needs_real_files
@pytest.mark.parametrize(
    "name", [name for name in PUBLISHED if "separation" not in PUBLISHED[name]]
)
def test_published_tables(name):
    entry = PUBLISHED[name]
    X, y, columns = published_problem(entry)
    model = train(X, y, Settings(solver="firth" if "firth" in name else "newton"), columns).model
    table, coefficients = infer(model, X, y), list(entry["coef"].values())
    assert [model.intercept, *model.coefficients] == pytest.approx(coefficients, rel=1e-6)
    assert table.coefficients == pytest.approx(coefficients, rel=1e-6)
    assert table.standard_errors == pytest.approx(list(entry["se"].values()), rel=1e-4)
    assert table.deviance == pytest.approx(entry["deviance"])
    if "p" in entry:
        assert table.p_values == pytest.approx(list(entry["p"].values()), rel=1e-3)
        assert (table.null_deviance, table.aic) == pytest.approx(
            (entry["null_deviance"], entry["aic"])
        )


@needs_real_files
def test_published_separations():
    X, y, columns = published_problem(PUBLISHED["iris_setosa_vs_rest"])
    assert train(X, y, NEWTON, columns).outcome == "separated"
    X, y, columns = published_problem(PUBLISHED["endometrial_ml"])
    run = train(X, y, NEWTON, columns)
    assert (run.outcome, separating_columns(run.model, X, y)) == ("separated", [Cause(("NV",))])
    finite = [run.model.intercept, *run.model.coefficients[1:]]
    assert finite == pytest.approx(list(PUBLISHED["endometrial_ml"]["coef"].values()), rel=1e-6)


def subjects_problem(seed):
    random = np.random.default_rng(seed)
    groups = random.integers(40, size=300)
    X = np.column_stack([random.normal(size=40)[groups], random.normal(50, 9, 300)])
    y = random.logistic(size=300) < X[:, 0] + 2 * random.normal(size=40)[groups]
    return X, y, groups


@pytest.mark.parametrize("seed", range(4))
def test_cluster_robust_errors_agree_with_statsmodels(seed):
    X, y, groups = subjects_problem(seed)
    ours = infer(train(X, y, NEWTON).model, X, y, groups=[f"P{id}" for id in groups])
    theirs = sm.Logit(y, sm.add_constant(X)).fit(
        disp=0, cov_type="cluster", cov_kwds={"groups": groups}
    )
    assert ours.standard_errors == pytest.approx(theirs.bse, rel=1e-6)
    assert ours.p_values == pytest.approx(theirs.pvalues, rel=1e-5)
    assert np.isnan(ours.likelihood_ratio_p)


@pytest.mark.parametrize(
    ("solver", "groups", "reason"),
    [
        ("newton", np.arange(300) % 3, "more subjects than coefficients"),
        ("newton", np.arange(299), "one id for each row"),
        ("firth", np.arange(300) // 2, "several rows"),
    ],
)
def test_groups_that_cannot_give_errors_are_refused(solver, groups, reason):
    X, y, _ = subjects_problem(0)
    with pytest.raises(InputError, match=reason):
        infer(train(X, y, Settings(solver=solver)).model, X, y, groups)

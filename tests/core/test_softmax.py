from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.optimize import approx_fprime
from sklearn.datasets import load_digits, load_iris
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.preprocessing import PolynomialFeatures

from core import (
    Column,
    InputError,
    Outcome,
    Settings,
    cross_validate,
    dump_model,
    infer,
    load_model,
    sigmoid,
    split_rows,
    train,
)
from core.diagnosis import Finding, diagnose, diagnose_race
from core.exact.landscape import Landscape
from core.exact.newton import follow_to_end, plain_newton
from core.exact.quasi_newton import suits_quasi_newton
from core.outcome import CLOSE_ENOUGH
from core.prepare.preparation import prepare
from core.separation import Cause, separating_columns
from core.softmax import SOFTMAX_LOSSES, softmax
from data.samples import SampleOptions, sample_table

from .problems import separable_classes, several_classes, standardised

NEWTON = Settings(solver="newton", tolerance=1e-9)
LOSSES = list(SOFTMAX_LOSSES)


def fitted_by_scikit_learn(X, y, **options):
    defaults = {"C": np.inf, "tol": 1e-11, "solver": "newton-cg", "max_iter": 100_000}
    return LogisticRegression(**defaults | options).fit(X, y)


def test_softmax_of_two_scores_is_the_sigmoid_of_their_difference():
    z = np.random.default_rng(0).normal(size=(50, 2)) * np.geomspace(0.1, 1e4, 50)[:, None]
    assert softmax(z)[:, 1] == pytest.approx(sigmoid(z[:, 1] - z[:, 0]), abs=1e-14)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("balanced", [False, True])
def test_the_gradient_matches_finite_differences(loss, balanced):
    X, y = several_classes(0, classes=4)
    _, objective = prepare(X, y, Settings(loss=loss, balanced=balanced, l2=0.1))
    w = np.random.default_rng(1).normal(size=(4, 4))
    slopes = approx_fprime(w.ravel(), lambda v: objective.at(v.reshape(4, 4)).cost, 1e-7)
    assert objective.at(w).gradient.ravel() == pytest.approx(slopes, abs=1e-6)
    assert Landscape(objective).at(w).gradient.ravel() == pytest.approx(slopes, abs=1e-6)


@pytest.mark.parametrize("size", [0, 1])
def test_the_curvature_matches_finite_differences(size):
    X, y = several_classes(0, classes=4)
    w = size * np.random.default_rng(1).normal(size=(4, 4))
    _, objective = prepare(X, y, Settings(balanced=True, l2=0.1))
    bends = approx_fprime(w.ravel(), lambda v: objective.at(v.reshape(4, 4)).gradient.ravel(), 1e-7)
    assert Landscape(objective).curvature(w) == pytest.approx(bends, abs=1e-6)
    # Gauss-Newton: the square of how the probabilities change
    _, objective = prepare(X, y, Settings(loss="mse"))
    changes = approx_fprime(w.ravel(), lambda v: softmax(objective.X @ v.reshape(4, 4)).ravel())
    assert Landscape(objective).curvature(w) == pytest.approx(changes.T @ changes / 300, abs=1e-6)


@pytest.mark.parametrize("loss", SOFTMAX_LOSSES.values(), ids=LOSSES)
@pytest.mark.parametrize("classes", [3, 10])
def test_no_row_bends_more_sharply_than_the_safe_rate_allows(loss, classes):
    random = np.random.default_rng(0)
    z = random.normal(size=(20_000, classes)) * 2 - 20 * (random.random((20_000, classes)) < 0.6)
    y = np.eye(classes)[np.zeros(len(z), int)]
    slope = loss.cost_and_slope(z, y)[1]
    bends = [(loss.cost_and_slope(z + 1e-6 * way, y)[1] - slope) / 1e-6 for way in np.eye(classes)]
    sharpest = np.linalg.eigvalsh(np.stack(bends, axis=1)).max()
    assert 0.97 * loss.sharpest_bend < sharpest <= loss.sharpest_bend + 1e-5


@pytest.mark.parametrize("classes", [3, 4, 10])
@pytest.mark.parametrize(("l2", "l1"), [(0, 0), (0.02, 0), (0, 0.01), (0.01, 0.01)])
@pytest.mark.parametrize("balanced", [False, True])
def test_newton_matches_scikit_learn(classes, l2, l1, balanced):
    X, y = several_classes(classes, classes)
    run = train(X, y, replace(NEWTON, l2=l2, l1=l1, balanced=balanced))
    options = {"class_weight": "balanced" if balanced else None}
    if l1 or l2:
        options |= {"C": 1 / (300 * (l1 + l2)), "l1_ratio": l1 / (l1 + l2)}
    if l1:
        options |= {"solver": "saga", "tol": 1e-9, "random_state": 0}
    theirs = fitted_by_scikit_learn(standardised(X), y, **options)
    assert run.outcome == Outcome.CONVERGED
    assert run.model.predict_proba(X) == pytest.approx(
        theirs.predict_proba(standardised(X)), abs=1e-6
    )
    assert run.log_losses[-1] == pytest.approx(log_loss(y, run.model.predict_proba(X)))


@pytest.mark.parametrize("intercept", [True, False])
def test_unscaled_coefficients_match_scikit_learn(intercept):
    X, y = several_classes(2)
    settings = replace(NEWTON, l2=0.05, standardize=False, degree=2, intercept=intercept)
    model = train(X, y, settings).model
    terms = PolynomialFeatures(2, include_bias=False).fit_transform(X)
    theirs = fitted_by_scikit_learn(terms, y, C=1 / 15, fit_intercept=intercept)
    assert model.coefficients == pytest.approx(theirs.coef_, abs=1e-6)
    assert model.intercept == pytest.approx(theirs.intercept_, abs=1e-6)
    assert model.predict(X).tolist() == theirs.predict(terms).tolist()


@pytest.mark.parametrize(
    ("rows", "columns", "classes", "l2"), [(20_000, 8, 3, 0), (30_000, 6, 5, 1e-3)]
)
def test_tall_tables_reach_the_same_optimum(rows, columns, classes, l2):
    X, y = several_classes(0, classes, rows, columns)
    theirs = fitted_by_scikit_learn(standardised(X), y, C=1 / (rows * l2) if l2 else np.inf)
    ours = train(X, y, replace(NEWTON, l2=l2)).model.predict_proba(X)
    assert np.abs(ours - theirs.predict_proba(standardised(X))).max() < 1e-6


def test_digits_match_scikit_learn():
    X, y = load_digits(return_X_y=True)
    model = train(X, y, replace(NEWTON, l2=0.01)).model
    terms = model.preparation.transform(X)[1:].T
    theirs = fitted_by_scikit_learn(terms, y, C=1 / (len(y) * 0.01))
    assert np.abs(model.predict_proba(X) - theirs.predict_proba(terms)).max() < 1e-6


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"solver": "momentum", "l1": 0.005},
        {"solver": "adam", "start": "random", "l2": 0.01},
        {"batch_size": 100, "balanced": True},
        {"standardize": False, "l2": 0.1, "solver": "momentum", "start": "random"},
        {"degree": 2, "intercept": False, "solver": "adam", "l2": 0.01},
    ],
    ids=str,
)
def test_every_update_rule_reaches_newtons_optimum(loss, changes):
    X, y = several_classes(3, columns=2)
    run = train(X, y, Settings(loss=loss, steps=1500, tolerance=5e-3, **changes))
    assert run.costs[-1] == pytest.approx(run.best_cost, abs=1e-4)
    assert run.outcome == Outcome.CONVERGED or "batch_size" in changes
    assert run.path.shape == run.gradients.shape == (len(run.frame_steps), *run.model.weights.shape)


def test_unscaled_descent_is_the_textbook_loop():
    X, y = several_classes(4)
    start = np.arange(12.0).reshape(3, 4) / 10  # a row for each class
    settings = Settings(standardize=False, learning_rate=0.05, steps=20, start=tuple(start.ravel()))
    model, terms, w = train(X, y, settings).model, sm.add_constant(X), start.T
    for _ in range(20):
        p = np.exp(terms @ w) / np.exp(terms @ w).sum(axis=1, keepdims=True)
        w = w - 0.05 * terms.T @ (p - np.eye(3)[y]) / 300
    assert model.intercept == pytest.approx(w[0])
    assert model.coefficients == pytest.approx(w[1:].T)


@pytest.mark.parametrize("l2", [0, 0.1])
def test_the_normal_equation_fits_a_line_for_each_class(l2):
    X, y = several_classes(5, classes=4)
    model = train(X, y, Settings(solver="normal_equation", l2=l2)).model
    lines = (Ridge(4 * 300 * l2) if l2 else LinearRegression()).fit(standardised(X), np.eye(4)[y])
    assert (model.scores(X) + 1) / 4 == pytest.approx(lines.predict(standardised(X)))


def test_from_a_wrong_start_log_loss_recovers_and_mse_does_not():
    X, y = several_classes(6, strength=2)
    runs = [train(X, y, Settings(loss=loss, start="wrong")) for loss in LOSSES]
    assert (runs[0].model_at(0).predict(X) == np.bincount(y).argmin()).all()
    assert runs[0].log_losses[-1] < runs[0].best_log_loss + 0.01
    assert runs[1].log_losses[-1] > 3
    assert diagnose_race(*runs).finding == Finding.STALLED


@pytest.mark.parametrize(
    ("changes", "finding"),
    [
        ({"learning_rate": 50.0}, Finding.OVERSHOOTING),
        ({"learning_rate": 1e-4, "loss": "mse"}, Finding.RATE_TOO_SMALL),
        ({"steps": 5}, Finding.TOO_FEW_STEPS),
        ({"loss": "mse", "start": "wrong"}, Finding.STALLED),
    ],
)
def test_each_remedy_helps_with_ten_classes(changes, finding):
    X, y = several_classes(7, classes=10)
    run = train(X, y, settings := Settings(**changes))
    assert diagnose(run).finding == finding
    assert diagnose(run).remedies
    for remedy in diagnose(run).remedies:
        assert train(X, y, replace(settings, **remedy.changes)).log_losses[-1] < run.log_losses[-1]


def test_separation_agrees_with_a_linear_programme():
    verdicts = []
    for seed in range(120):
        X, y = several_classes(seed, 3 + seed % 3, rows=20 + seed % 30, strength=2)
        X = X.round() if seed % 2 else X
        verdicts.append(separable_classes(X, y))
        assert (
            train(X, y, replace(NEWTON, start=["zeros", "random", "wrong"][seed % 7 % 3])).separated
            == verdicts[-1]
        ), seed
    assert 20 < sum(verdicts) < 100


@pytest.mark.parametrize("seed", range(24))
def test_learned_curvature_ends_where_the_true_one_does(seed):
    random = np.random.default_rng(seed)
    classes = int(random.integers(3, 7))
    X, y = several_classes(seed, classes, rows=1200, columns=4, strength=random.uniform(0.5, 4))
    rare = np.arange(1200) < classes - (seed % 3 == 0)  # without the last class, it separates
    X = np.column_stack([X, rare, X[:, 0] - X[:, 1]])
    settings = Settings(
        solver="newton",
        l2=float(random.choice([0, 0, 1e-4, 0.1])),
        start=str(random.choice(["zeros", "random", "wrong"])),
        **{name: random.random() < 0.7 for name in ("standardize", "intercept")},
        balanced=random.random() < 0.3,
    )
    landscape = Landscape(prepare(X, y, settings)[1])
    assert suits_quasi_newton(landscape)
    run = train(X, y, settings)
    best, outcome = follow_to_end(plain_newton(landscape, np.zeros(landscape.shape), 1e-9))
    assert run.outcome == outcome
    assert run.separated == (seed % 3 == 0 and not settings.l2)
    assert run.separated or landscape.distance(run.model.weights, best.weights) < CLOSE_ENOUGH


def test_one_huge_value_is_not_separation():
    X, y = several_classes(8)
    usual = train(X, y, NEWTON).model
    X[10, 0], y[10] = 1e9, usual.coefficients[:, 0].argmax()
    run, without = train(X, y, NEWTON), train(np.delete(X, 10, 0), np.delete(y, 10), NEWTON)
    assert run.outcome == Outcome.CONVERGED
    assert run.model.coefficients == pytest.approx(without.model.coefficients, abs=1e-4)


def test_the_cause_of_separation_is_named():
    X, y = load_iris(return_X_y=True)
    run = train(X, y, NEWTON)
    assert run.separated
    names = [column.name for column in run.model.columns]
    assert separating_columns(run.model, X, y) == [Cause((name,)) for name in names[2:]]
    level, y = np.array([[0, 0, 0, 1, 1, 1, 1.0]]).T, np.array([0, 1, 2, 0, 1, 0, 1])
    run = train(level, y, NEWTON, [Column("town", ("old", "new"))])
    assert run.separated
    assert separating_columns(run.model, level, y) == [Cause(("town",), ("new",))]


def test_inference_gives_the_reference_values_for_penguins():
    rows = sample_table(SampleOptions()).frame.dropna(subset=["bill_length_mm"])
    X, y = rows[["bill_length_mm", "body_mass_g"]], pd.factorize(rows["species"], sort=True)[0]
    run = train(X, y, NEWTON)
    table = infer(run.model, X, y)
    assert run.log_losses[-1] == pytest.approx(0.1133805, abs=1e-7)
    assert (run.model.predict(X) == y).sum() == 326
    assert table.coefficients[:, :2] == pytest.approx(
        np.array([[-86.1808, 3.352647], [-58.2692, 0.900557]]), rel=1e-5
    )
    assert table.standard_errors[:, 1] == pytest.approx([0.759393, 0.186166], rel=1e-5)


@pytest.mark.parametrize("classes", [3, 5])
@pytest.mark.parametrize("in_groups", [False, True])
def test_inference_matches_statsmodels(classes, in_groups):
    X, y = several_classes(9, classes, rows=600)
    groups = np.arange(600) // 4 if in_groups else None
    with_twin = np.column_stack([X, 2 * X[:, 0]])
    model = train(with_twin, y, NEWTON).model
    ours = infer(model, with_twin, y, groups)
    robust = {"cov_type": "cluster", "cov_kwds": {"groups": groups}} if in_groups else {}
    theirs = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0, **robust)
    assert ours.dropped == ours.names[-1:]
    assert ours.coefficients[:, :-1] == pytest.approx(theirs.params.T, abs=1e-7)
    assert ours.standard_errors[:, :-1] == pytest.approx(theirs.bse.T, rel=1e-6)
    assert ours.p_values[:, :-1] == pytest.approx(theirs.pvalues.T, abs=1e-7)
    assert ours.confidence_intervals()[:, :-1] == pytest.approx(theirs.conf_int(), abs=1e-6)
    to_units = np.kron(model.preparation.to_units, np.eye(classes)[1:])
    by_class = np.arange(len(to_units)).reshape(-1, classes - 1)[:-1].T.ravel()
    covariance = (to_units @ ours.covariance @ to_units.T)[np.ix_(by_class, by_class)]
    assert covariance == pytest.approx(theirs.cov_params(), abs=1e-8)
    assert replace(model, weights=ours.weights).predict_proba(with_twin) == pytest.approx(
        theirs.predict()
    )
    assert ours.aic == pytest.approx(theirs.aic)
    if not in_groups:
        assert ours.likelihood_ratio_p == pytest.approx(theirs.llr_pvalue, rel=1e-3, abs=0)


def test_cross_validation_scores_each_fold_as_scikit_learn_does():
    X, y = several_classes(10, classes=4)
    folds = cross_validate(X, y, NEWTON)
    held = folds.fold_of == 0
    p = fitted_by_scikit_learn(X[~held], y[~held]).predict_proba(X[held])
    assert softmax(folds.scores[held]) == pytest.approx(p, abs=1e-6)
    assert folds.log_loss[0] == pytest.approx(log_loss(y[held], p))
    assert folds.auc[0] == pytest.approx(roc_auc_score(y[held], p, multi_class="ovr"))
    assert folds.accuracy[0] == np.mean(p.argmax(axis=1) == y[held])


@pytest.mark.parametrize("seed", range(5))
def test_the_split_trains_on_every_class_and_keeps_subjects_whole(seed):
    _, y = several_classes(seed, classes=6, rows=200)
    _, test = split_rows(y, seed=seed)
    assert np.abs(np.bincount(y[test]) - 0.3 * np.bincount(y)).max() <= 0.5
    y, subjects = np.array([0, 1, 2] * 2 + [0, 2, 2] * 2), np.arange(12) // 3
    training, test = split_rows(y, test_share=0.7, seed=seed, groups=subjects)
    assert set(y[training]) == {0, 1, 2}
    assert not set(subjects[training]) & set(subjects[test])


def test_a_model_file_gives_identical_probabilities():
    X, y = several_classes(11, classes=4)
    model = train(X, y, replace(NEWTON, degree=2)).model
    assert (
        load_model(dump_model(model)).predict_proba(X).tolist() == model.predict_proba(X).tolist()
    )
    with pytest.raises(InputError, match="damaged"):
        load_model(dump_model(model).replace('"classes": 4', '"classes": 3'))


def test_what_needs_two_classes_says_so():
    X, y = several_classes(12)
    with pytest.raises(InputError, match="Firth's fit works only with two classes"):
        train(X, y, Settings(solver="firth"))
    with pytest.raises(InputError, match="threshold needs two classes"):
        train(X, y, NEWTON).model.predict(X, threshold=0.3)
    with pytest.raises(InputError, match="It has no 2"):
        train(X, np.where(y == 2, 3, y))


@pytest.mark.parametrize("l2", [0.001, 0.01, 0.1])
@pytest.mark.parametrize("solver", ["newton", "momentum"])
def test_mse_with_a_penalty_is_known_to_have_converged(solver, l2):
    X, y = load_iris(return_X_y=True)
    run = train(X[:, 2:], y, Settings(solver=solver, loss="mse", l2=l2, steps=2000))
    assert run.outcome == Outcome.CONVERGED
    assert run.steps < 30 or solver == "momentum"

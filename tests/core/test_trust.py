"""VIF, Cook's distance and the test for a bend, each against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

from core import Column, Settings, sigmoid, train
from core.softmax import softmax
from core.trust.fitted import fitted_rows
from core.trust.influence import cooks_distances
from core.trust.linearity import partial_residuals, score_tests
from core.trust.overlap import overlap_of

COLUMNS = (Column("a"), Column("b"), Column("c"), Column("g", ("p", "q", "r")))
WITH_PRODUCTS = (Column("a", squared=True), Column("b", times=("g",)), *COLUMNS[2:])


def problem(seed, rows=300, classes=2):
    random = np.random.default_rng(seed)
    a, c, g = random.normal(size=rows), random.normal(size=rows), random.integers(3, size=rows)
    X = np.column_stack([50 + a, a + g / 2 + random.normal(size=rows) / 3, c, g])
    p = softmax(np.column_stack([0 * a, a - c / 2, c + g / 3][:classes]))
    return X, (random.random((rows, 1)) > p.cumsum(axis=1)).sum(axis=1)


def fit(X, y, columns=COLUMNS):
    return train(X, y, Settings(solver="newton", tolerance=1e-10), columns).model


def design(X):
    return np.column_stack([np.ones(len(X)), X[:, :3], X[:, 3] == 1, X[:, 3] == 2])


def with_products(X):
    plain = design(X)
    return np.column_stack([plain, (X[:, 0] - 50) ** 2, X[:, 1:2] * plain[:, 4:]])


def glm(y, terms):
    return sm.GLM(y, terms, sm.families.Binomial()).fit(tol=1e-13)


@pytest.mark.parametrize("columns", [COLUMNS, WITH_PRODUCTS])
def test_vif_equals_statsmodels_and_ignores_products(columns):
    X, y = problem(0)
    overlap = overlap_of(fit(X, y, columns), X)
    expected = [variance_inflation_factor(design(X), term) for term in (1, 2, 3)]
    assert [overlap.factors[column] for column in range(3)] == pytest.approx(expected)
    assert overlap.partners(0)[0] == 1
    assert 2 not in overlap.partners(0)
    whole, det = np.corrcoef(design(X)[:, 1:].T), np.linalg.det
    gvif = det(whole[:3, :3]) * det(whole[3:, 3:]) / det(whole)
    assert overlap.factors[3] == pytest.approx(gvif**0.5)


def test_a_rare_reference_level_and_redundant_columns_raise_no_vif():
    X, y = problem(1, 1000)
    X[:, 3] = np.where(np.arange(1000) < 6, 0, 1 + np.arange(1000) % 2)
    X[:, 1], X[:, 2] = 3 * X[:, 0] + 1, 7.3
    assert variance_inflation_factor(design(X)[:, [0, 1, 4, 5]], 2) > 40
    assert overlap_of(fit(X, y), X).factors == pytest.approx({0: 1, 3: 1}, abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_cooks_distance_equals_statsmodels(seed):
    X, y = problem(seed)
    found = cooks_distances(fitted_rows(fit(X, y, WITH_PRODUCTS), X, y), np.arange(len(y)))
    expected = glm(y, with_products(X)).get_influence().cooks_distance[0]
    assert found == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("robust", [False, True])
def test_a_group_moves_the_weights_by_one_newton_step_without_it(classes, robust):
    X, y = problem(2, classes=classes)
    groups = np.random.default_rng(0).permutation(
        np.r_[np.zeros(20, int), 1, 2 + np.arange(279) // 4]
    )
    whole = sm.MNLogit(y, design(X))
    weights = whole.fit(disp=0, tol=1e-12).params.ravel("F")
    per_error = -whole.hessian(weights)
    if robust:
        scores = np.array([whole.score_obs(weights)[groups == g].sum(0) for g in np.unique(groups)])
        per_error = per_error @ np.linalg.inv(scores.T @ scores) @ per_error
    found = cooks_distances(fitted_rows(fit(X, y), X, y), groups, robust)
    for group in range(4):
        rest = sm.MNLogit(y[groups != group], design(X)[groups != group])
        move = np.linalg.solve(rest.hessian(weights), rest.score(weights))
        assert found[group] == pytest.approx(move @ per_error @ move / len(move), rel=1e-4)


def test_a_row_that_alone_decides_a_weight_has_no_distance():
    X, y = problem(3)
    X[:, 3] = np.r_[2, np.arange(299) % 2]
    model = train(X, y, Settings(solver="firth"), COLUMNS).model
    distances = cooks_distances(fitted_rows(model, X, y), np.arange(300))
    assert np.flatnonzero(np.isnan(distances)).tolist() == [0]


@pytest.mark.parametrize("classes", [2, 3])
def test_the_score_test_equals_statsmodels(classes):
    X, y = problem(4, classes=classes)
    extras = np.column_stack([X[:, 2] ** 2, X[:, 1]])
    new, old = score_tests(fitted_rows(fit(X, y), X, y), extras)
    weights = sm.MNLogit(y, design(X)).fit(disp=0, tol=1e-12).params
    weights = np.vstack([weights, np.zeros(classes - 1)]).ravel("F")
    larger = sm.MNLogit(y, np.column_stack([design(X), extras[:, 0]]))
    score = larger.score(weights)
    assert new.statistic == pytest.approx(
        -score @ np.linalg.solve(larger.hessian(weights), score), rel=1e-5
    )
    assert (old.statistic, old.p_value) == (0, 1)


def test_copies_of_a_subjects_row_add_no_evidence():
    X, y = problem(5)
    model, extra, rows = fit(X, y), X[:, 2:3] ** 2, np.arange(300).repeat(5)
    (once,) = score_tests(fitted_rows(model, X, y), extra, np.arange(300))
    (copied,) = score_tests(fitted_rows(model, X[rows], y[rows]), extra[rows], rows)
    assert copied.statistic == pytest.approx(once.statistic)
    margins = partial_residuals(model, X[rows], y[rows], 2, subjects=rows).margins
    assert margins == pytest.approx(partial_residuals(model, X, y, 2).margins, rel=0.15)


def test_the_dots_are_weighted_means_of_statsmodels_partial_residuals():
    X, y = problem(6)
    found, result = partial_residuals(fit(X, y), X, y, 2), glm(y, design(X))
    typical = np.r_[np.median(X[:, :2], axis=0), 0, np.bincount(X[:, 3].astype(int)).argmax()]
    partial = (
        result.resid_working + result.params[3] * X[:, 2] + design(typical[None]) @ result.params
    )
    weights = result.mu * (1 - result.mu)
    bands = np.split(np.argsort(X[:, 2]), found.rows.cumsum()[:-1])
    expected = [np.average(partial[band], weights=weights[band]) for band in bands]
    assert found.log_odds == pytest.approx(expected, abs=1e-5)


def test_an_overlapping_feature_does_not_bend_the_picture():
    random = np.random.default_rng(7)
    a = random.uniform(-2, 2, 20_000)
    X = np.column_stack([a, a**2 + random.normal(size=len(a))])
    y = random.random(len(a)) < sigmoid(a / 2 + X[:, 1] - 1)
    found = partial_residuals(fit(X, y, COLUMNS[:2]), X, y, 0)
    truth = found.places / 2 + np.median(X[:, 1]) - 1
    assert (np.abs(found.log_odds - truth) < 1.6 * found.margins).all()

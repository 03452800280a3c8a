"""Firth's intervals and tests, against R's logistf and against a general-purpose optimiser."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import chi2

from core import Settings, infer, train

FIRTH = Settings(solver="firth")


def firth(X, y):
    X = np.reshape(X, (len(y), -1))
    return infer(train(X, y, FIRTH).model, X, y)


@pytest.mark.parametrize(
    ("x", "y", "logistf"),
    [
        ([1] * 6 + [0] * 20, [1] * 14 + [0] * 12, (2.95061, 0.61199, 7.87065, 0.00951)),
        ([1, 2, 3, 4], [0, 0, 1, 1], (1.30990, -0.34784, 6.69810, 0.13781)),
    ],
)
def test_the_slope_its_interval_and_its_test_are_those_of_logistf(x, y, logistf):
    table = firth(x, y)
    ours = (table.coefficients[1], *table.confidence_intervals()[1], table.p_values[1])
    assert ours == pytest.approx(logistf, abs=1e-5)
    assert table.likelihood_ratio_p == pytest.approx(table.p_values[1])


@pytest.mark.parametrize("seed", range(4))
def test_holding_a_coefficient_at_an_end_or_at_zero_costs_what_the_table_says(seed):
    random = np.random.default_rng(seed)
    X = np.column_stack([random.random(50) < 0.2, random.normal(3, 2, 50)])
    y = (random.logistic(size=50) < X[:, 1] - 3) | (X[:, 0] == 1)
    design, table = np.column_stack([np.ones(50), X]), firth(X, y)

    def penalised_deviance(w):
        z = design @ w
        information = design.T @ (design / (2 + 2 * np.cosh(z))[:, None])
        return 2 * (np.logaddexp(0, z) - y * z).sum() - np.linalg.slogdet(information)[1]

    def rise(term, value):
        others = np.delete(table.coefficients, term)
        held = minimize(lambda w: penalised_deviance(np.insert(w, term, value)), others)
        return held.fun - penalised_deviance(table.coefficients)

    for term, ends in enumerate(table.confidence_intervals(0.9)):
        assert [rise(term, end) for end in ends] == pytest.approx([chi2.ppf(0.9, 1)] * 2, abs=1e-5)
        assert table.p_values[term] == pytest.approx(chi2.sf(rise(term, 0), 1), rel=1e-4)


def test_a_redundant_term_has_no_interval_and_changes_no_other():
    x, y = np.array([1.0, 2, 3, 4]), [0, 0, 1, 1]
    ends = firth(np.column_stack([x, 2 * x]), y).confidence_intervals()
    assert np.isnan(ends[2]).all()
    assert ends[:2] == pytest.approx(firth(x, y).confidence_intervals())

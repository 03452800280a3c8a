"""Rows that dwarf the rest. Each problem has an answer that is known without the engine."""

from decimal import Decimal, localcontext

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import PolynomialFeatures

from core import InputError, Settings, dump_model, infer, load_model, train
from core.exact.linear import invert
from core.separation import Cause, redundant_terms, separating_columns
from tests.reference import REAL, needs_real_files

from .problems import problem, separable

NEWTON = Settings(solver="newton")


def with_extremes(random, X, most=4, powers=(3, 12)):
    """Some more rows, first, each huge in one column or in several."""
    extra = random.normal(size=(random.integers(1, most + 1), X.shape[1]))
    for row in extra:
        huge = random.random(len(row)) < 0.3
        huge[random.integers(len(row))] = True
        row[huge] *= 10 ** random.uniform(*powers) / np.abs(row[huge]).max()
    return np.vstack([extra, X]), len(extra)


def overlapping(seed, degree, **extremes):
    """The ordinary rows overlap in every direction, and no further row can undo that."""
    random = np.random.default_rng(seed)
    while True:
        X, y = problem(
            random.integers(2**30), rows=120, columns=random.integers(1, 6 // degree + 1)
        )
        if not separable(PolynomialFeatures(degree, include_bias=False).fit_transform(X), y):
            X, added = with_extremes(random, X, **extremes)
            return X, np.append(random.integers(2, size=added), y)


def exact_fit(terms, y, start):
    """Coefficients and standard errors from Newton's method with 120 digits."""
    as_decimals = np.vectorize(Decimal)
    rows = as_decimals(np.column_stack([np.ones(len(y)), terms]) * (2 * y - 1)[:, None])
    w, width = as_decimals(start), len(start)

    def odds_and_cost(w):
        margins = rows @ w
        odds = np.array([(-min(max(m, -9000), Decimal(9000))).exp() for m in margins], object)
        return odds, np.prod(1 + odds)

    with localcontext(prec=120):
        for _ in range(300):
            odds, cost = odds_and_cost(w)
            table = np.hstack(
                [rows.T * (odds / (1 + odds) ** 2) @ rows, as_decimals(np.eye(width))]
            )
            for k in range(width):
                pivot = table[k] / table[k, k]
                table -= np.outer(table[:, k], pivot)
                table[k] = pivot
            step = table[:, width:] @ (rows.T @ (odds / (1 + odds)))
            if np.abs(rows @ step).max() < 1e-6:
                return w.astype(float), np.sqrt(table[:, width:].diagonal().astype(float))
            while odds_and_cost(w + step)[1] > cost:
                step /= 2
            w = w + step
    raise AssertionError("The exact fit did not converge.")


@needs_real_files
@pytest.mark.parametrize("standardize", [True, False])
def test_one_huge_value_is_not_separation(standardize):
    table = pd.read_csv(REAL / "cases" / "one_huge_value.csv")
    X, y = table[["age", "score"]].to_numpy(), table["y"].to_numpy()
    run = train(X, y, Settings(solver="newton", standardize=standardize))
    found = infer(run.model, X, y)
    assert run.outcome == "converged"
    assert run.model.coefficients[1] == pytest.approx(0.94074, abs=1e-5)
    assert found.coefficients[2] == pytest.approx(0.94074, abs=1e-5)
    assert found.standard_errors[2] == pytest.approx(0.13882, abs=1e-5)
    assert not train(X, y).separated


def test_firths_fit_is_not_caught_by_the_huge_value():
    X, y = problem(3)
    expected = train(X[1:], y[1:], Settings(solver="firth")).model.coefficients
    X[0, 0], y[0] = 99_999_999, expected[0] > 0
    assert train(X, y, Settings(solver="firth")).model.coefficients == pytest.approx(expected, 1e-4)


def test_standard_errors_that_rounding_would_spoil_are_refused():
    sizes = np.outer([1, 1e-40], [1, 1e-40])
    assert invert(np.array([[2.0, 1], [1, 1]]) * sizes) * sizes == pytest.approx(
        np.array([[1, -1], [-1, 2]])
    )
    with pytest.raises(InputError, match="cannot be worked out"):
        invert(np.array([[1, 1], [1, 1 + 1e-15]]) * sizes)


def test_nor_is_a_power_of_a_large_one():
    X, y = np.append(np.linspace(1, 5, 40), 999)[:, None], [0, 1, 0, 0, 1, 1, 0, 1] * 5 + [1]
    run = train(X, y, Settings(solver="newton", degree=3))
    assert (run.outcome, redundant_terms(run.model, X)) == ("converged", [])


@pytest.mark.parametrize("degree", [1, 2, 3, 6])
def test_extreme_rows_never_pass_for_separation_or_make_a_term_redundant(degree):
    for seed in range(60):
        X, y = overlapping(seed, degree)
        run = train(X, y, Settings(solver="newton", degree=degree))
        assert (run.outcome, redundant_terms(run.model, X)) == ("converged", []), seed
        assert (np.diff(run.costs) <= 1e-11).all(), seed


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("kind", ["complete", "ties", "one level"])
def test_extreme_rows_never_hide_separation(kind, degree):
    for seed in range(30):
        random = np.random.default_rng(seed)
        X, _ = with_extremes(random, random.normal(size=(80, random.integers(1, 4))) * 2)
        X, coin = X.round() if kind == "ties" else X, random.integers(2, size=len(X))
        z = X @ random.choice([-2, -1, 1, 2], X.shape[1]) + 1
        if kind == "one level":
            z = 1.0 * (random.permutation(len(X)) < 5)
            X = np.column_stack([X, z])
        y = np.where(z == 0, coin, z > 0)
        assert train(X, y, Settings(solver="newton", degree=degree)).outcome == "separated", seed


@pytest.mark.parametrize("size", [1e3, 1e6, 1e9, 1e12])
def test_one_extreme_row_on_the_wrong_side_ends_a_separation(size):
    X = np.append(np.arange(20.0), size)[:, None]
    wrong, right = (np.append(np.arange(20) > 9, label) for label in (False, True))
    assert train(X, wrong, NEWTON).outcome == "converged"
    run = train(X, right, NEWTON)
    assert (run.outcome, separating_columns(run.model, X, right)) == ("separated", [Cause(("x1",))])


@pytest.mark.parametrize(("degree", "powers"), [(1, (3, 12)), (2, (3, 6)), (3, (3, 4))])
def test_coefficients_and_standard_errors_match_exact_arithmetic(degree, powers):
    for seed in range(12):
        X, y = overlapping(seed, degree, powers=powers)
        model = train(X, y, Settings(solver="newton", degree=degree)).model
        ours, found = np.append(model.intercept, model.coefficients), infer(model, X, y)
        terms = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
        coefficients, errors = exact_fit(terms, y, ours)
        assert (np.abs(ours - coefficients) < 1e-3 * errors).all(), seed
        assert found.standard_errors == pytest.approx(errors, rel=2e-3, abs=0), seed


@pytest.mark.parametrize("rows", [300, 60_000])
@pytest.mark.parametrize("share", [0.004, 0.3])
@pytest.mark.parametrize("extra", [{}, {"loss": "mse"}, {"l2": 0.01, "standardize": False}])
def test_a_code_for_unknown_that_agrees_with_the_slope_changes_nothing(rows, share, extra):
    X, y = problem(3, rows=rows)
    coded = int(rows * share)
    rest = extra | {"l2": extra.get("l2", 0) * rows / (rows - coded)}
    expected = train(X[coded:], y[coded:], Settings(solver="newton", **rest)).model.coefficients
    X[:coded, 0], y[:coded] = 99_999_999_999, expected[0] > 0
    run = train(X, y, Settings(solver="newton", **extra))
    assert (run.outcome, run.model.coefficients) == ("converged", pytest.approx(expected, abs=1e-4))


def test_the_model_file_keeps_such_a_fit():
    X, y = overlapping(1, 2)
    model = train(X, y, Settings(solver="newton", degree=2)).model
    assert (load_model(dump_model(model)).scores(X) == model.scores(X)).all()

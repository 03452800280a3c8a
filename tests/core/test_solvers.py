from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures

from core import Column, InputError, Settings, encode, train
from core.prepare.preparation import prepare

from .problems import B_X, B_Y, KINDS, problem, standardised

NEWTON = Settings(solver="newton")


def peer(X, y, l2=0.0, l1=0.0, **options):
    strength = len(y) * (l1 + l2)
    if l1:
        options |= {"solver": "saga", "l1_ratio": l1 / (l1 + l2), "max_iter": 20_000}
    options = {"solver": "newton-cholesky", "C": 1 / strength if strength else np.inf} | options
    return LogisticRegression(tol=1e-11, **options).fit(X, y)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("extra", [{}, {"standardize": False}, {"l2": 0.05}, {"balanced": True}])
def test_newton_agrees_with_scikit_learn(kind, seed, extra):
    X, y = problem(seed, kind)
    weights = "balanced" if "balanced" in extra else None
    theirs = peer(standardised(X), y, extra.get("l2", 0), class_weight=weights)
    run = train(X, y, replace(NEWTON, **extra))
    assert run.outcome == "converged"
    assert run.model.coefficients * X.std(axis=0) == pytest.approx(theirs.coef_[0], abs=1e-6)


@pytest.mark.parametrize("solver", ["descent", "momentum", "adam", "newton"])
@pytest.mark.parametrize("penalty", [{"l2": 0.02}, {"l1": 0.04}, {"l1": 0.03, "l2": 0.03}])
@pytest.mark.parametrize("standardize", [True, False])
def test_every_solver_reaches_the_penalised_optimum_with_exact_zeros(solver, penalty, standardize):
    X, y = problem(1, columns=6)
    X = X * [1, 2, 0.5, 1, 1.5, 1] + 0.3
    theirs = peer(standardised(X) if standardize else X, y, **penalty).coef_[0]
    run = train(X, y, Settings(solver=solver, steps=3000, standardize=standardize, **penalty))
    ours = run.model.weights[1:] if standardize else run.model.coefficients
    assert run.outcome == "converged"
    assert ours == pytest.approx(theirs, abs=3e-4)
    assert ((run.model.coefficients == 0) == (theirs == 0)).all()
    assert (theirs == 0).any() == ("l1" in penalty)


@pytest.mark.parametrize("seed", range(6))
def test_l1_meets_its_optimality_conditions_on_wide_and_collinear_data(seed):
    X, y = problem(seed, "correlated", rows=30, columns=50)
    X[:, 1], X[:, 2] = X[:, 0], X[:, 3] + X[:, 4]
    settings = replace(NEWTON, l1=10.0 ** -(2 + seed % 3), tolerance=1e-8)
    w = train(X, y, settings).model.weights
    gradient = prepare(X, y == 1, settings)[1].at(w).gradient[1:]
    assert np.abs(gradient).max() < settings.l1 + 1e-8
    assert gradient[w[1:] != 0] == pytest.approx(
        -settings.l1 * np.sign(w[1:][w[1:] != 0]), abs=1e-8
    )


def test_wide_data_is_separated_without_a_penalty_and_right_with_one():
    X, y = problem(0, rows=20, columns=60)
    assert train(X, y, NEWTON).outcome == "separated"
    ours = train(X, y, replace(NEWTON, l2=0.1)).model.weights[1:]
    assert ours == pytest.approx(peer(standardised(X), y, 0.1).coef_[0], abs=1e-7)


@pytest.mark.parametrize("loss", ["log_loss", "mse"])
@pytest.mark.parametrize("start", ["random", "wrong", (40, -30, 5, 0, 0)])
def test_newton_never_raises_the_cost_and_log_loss_arrives_from_anywhere(loss, start):
    run = train(*problem(2), Settings(loss, "newton", start=start))
    assert (np.diff(run.costs) <= 1e-12).all()
    assert run.outcome == "converged" or (loss, run.outcome) == ("mse", "step_limit")


def test_newton_finds_the_mse_optimum():
    X, y = problem(2)
    run = train(X, y, Settings("mse", "newton"))
    gradient = prepare(X, y == 1, run.model.settings)[1].at(run.model.weights).gradient
    assert (run.outcome, np.abs(gradient).max() < 1e-8) == ("converged", True)


@pytest.mark.parametrize("trap", ["none", "sorted", "rare level", "rare class", "cycle", "l2"])
def test_tall_data_gets_the_optimum_of_all_rows(trap):
    X, y = problem(3, rows=60_000, columns=8)
    if trap == "sorted":
        order = np.lexsort((X[:, 0], y))
        X, y = X[order], y[order]
    if trap == "rare level":
        X[:, 0] = 0
        X[[1, 2, 3], 0], y[[1, 2, 3]] = 1, [0, 1, 1]
    if trap == "rare class":
        y[np.flatnonzero(y)[25:]] = 0
    if trap == "cycle":
        X[::41, 0] *= 0.01
    l2 = 0.01 * (trap == "l2")
    run, theirs = train(X, y, replace(NEWTON, l2=l2)), peer(standardised(X), y, l2)
    assert run.outcome == "converged"
    assert run.model.weights[1:] == pytest.approx(theirs.coef_[0], abs=2e-5)
    p = run.model.predict_proba(X)
    assert run.log_losses[-1] == pytest.approx(-np.log(np.where(y, p, 1 - p)).mean(), abs=1e-9)


def test_a_rare_level_that_separates_tall_data_is_found():
    X, y = problem(3, rows=60_000, columns=8)
    X[:, 0] = 0
    X[[1, 2], 0], y[[1, 2]] = 1, 1
    assert train(X, y, NEWTON).outcome == "separated"


def test_batches_use_every_row_once_a_step():
    X, y = problem(4, rows=64)
    whole = Settings(learning_rate=1e-5, steps=1)
    full = train(X, y, whole).model.weights
    assert train(X, y, replace(whole, batch_size=64)).model.weights == pytest.approx(full)
    for size in (1, 16):
        small = train(X, y, replace(whole, batch_size=size)).model.weights
        assert small == pytest.approx(full * 64 / size, rel=5e-3)


@pytest.mark.parametrize("solver", ["descent", "momentum", "adam"])
def test_small_batches_get_close_to_the_optimum(solver):
    X, y = problem(4)
    run = train(X, y, Settings(solver=solver, batch_size=16, steps=100))
    assert run.log_losses[-1] < train(X, y, NEWTON).log_losses[-1] + 0.002


def test_normal_equation_with_l2_is_ridge():
    X, y = problem(5)
    ours = train(X, y, Settings(solver="normal_equation", l2=0.1)).model.weights[1:]
    assert ours == pytest.approx(Ridge(4 * 300 * 0.1).fit(standardised(X), 4 * y).coef_)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("standardize", [True, False])
def test_polynomial_coefficients_are_in_the_units_of_x(intercept, standardize):
    X, y = problem(6, columns=2)
    X = X * [2, 0.5] + [1, -1]
    model = train(
        X, y, replace(NEWTON, degree=3, intercept=intercept, standardize=standardize)
    ).model
    theirs = peer(
        PolynomialFeatures(3, include_bias=False).fit_transform(X), y, fit_intercept=intercept
    )
    assert model.coefficients == pytest.approx(theirs.coef_[0], abs=1e-6)
    assert model.term_names[2:6] == ["x1²", "x1 × x2", "x2²", "x1³"]


def test_degree_six_works_on_years_and_too_many_terms_are_refused():
    X, y = problem(7, columns=1)
    shifted, plain = (train(x, y, replace(NEWTON, degree=6)) for x in (X * 10 + 2000, X))
    assert shifted.log_losses[-1] == pytest.approx(plain.log_losses[-1], abs=1e-10)
    with pytest.raises(InputError, match="923 terms"):
        train(*problem(0, columns=6), Settings(degree=6))


@pytest.mark.parametrize("settings", [NEWTON, Settings(start="random")])
def test_a_constant_column_changes_nothing_even_where_it_varies_later(settings):
    model = train(np.column_stack([B_X, np.full(4, 0.1)]), B_Y, settings).model
    assert model.predict_proba([[4, 77]]) == pytest.approx([0.79613], abs=1e-4)


def test_fills_and_levels_come_from_the_training_rows():
    columns = [Column("size"), Column("colour", ("blue", "green", "red"))]
    table = {"size": [1, 2, None, 6, 1, 5], "colour": ["red", "blue", "red", None, "blue", "red"]}
    model = train(encode(table, columns), [0, 1, 0, 1, 0, 1], Settings(l2=0.1), columns).model
    assert model.term_names == ["size", "colour = red"]
    odd = encode({"size": [None, 2, 2], "colour": [None, "green", "pink"]}, columns)
    usual = encode({"size": [3, 2, 2], "colour": ["red", "blue", "blue"]}, columns)
    assert model.predict_proba(odd) == pytest.approx(model.predict_proba(usual))


def test_rare_levels_are_pooled_unless_that_is_switched_off():
    X = np.append(np.arange(300) % 3, np.arange(3, 43))[:, None]
    column = Column("town", tuple(f"t{level}" for level in range(43)))
    y = np.arange(340) % 2
    assert train(X, y, NEWTON, [column]).model.term_names == [
        "town = t1",
        "town = t2",
        "town = (40 rare levels)",
    ]
    assert len(train(X, y, NEWTON, [replace(column, pool_rare=False)]).model.term_names) == 42


def test_firth_from_a_wild_start_is_not_called_converged_unless_it_is():
    X, y = problem(515, "badly scaled", rows=3000, columns=5)
    firth = Settings(solver="firth", steps=30, standardize=False)
    run, best = train(X, y, replace(firth, start="random")), train(X, y, firth)
    assert run.best_cost == pytest.approx(best.costs[-1])
    assert (run.outcome == "converged") == (run.costs[-1] == pytest.approx(best.costs[-1]))

import numpy as np
import pytest

from core import Settings, sigmoid
from core.exact.borrowed import BorrowedTerms
from core.exact.landscape import Landscape
from core.losses import LOSSES, log_odds
from core.objective import Objective
from core.prepare.preparation import prepare

from .problems import problem, standardised


def slope(function, at, h=1e-5):
    return np.array(
        [(function(at + h * e) - function(at - h * e)) / (2 * h) for e in np.eye(len(at))]
    )


def objective_for(seed, **settings):
    X, y = problem(seed, "badly scaled", rows=60)
    return prepare(X, y == 1, Settings(**settings))[1], np.random.default_rng(seed).normal(size=5)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("extra", [{}, {"l2": 0.3}, {"balanced": True}])
def test_gradient_matches_finite_differences(loss, extra):
    objective, w = objective_for(1, loss=loss, **extra)
    assert objective.at(w).gradient == pytest.approx(
        slope(lambda v: objective.at(v).cost, w), abs=1e-8
    )


def test_firth_gradient_matches_finite_differences():
    objective, w = objective_for(2)
    objective = Landscape(objective, firth=True)
    assert objective.at(w).gradient == pytest.approx(
        slope(lambda v: objective.at(v).cost, w), abs=1e-8
    )


@pytest.mark.parametrize("extra", [{}, {"l2": 0.3}, {"balanced": True}])
@pytest.mark.parametrize("size", [0, 1])
def test_log_loss_curvature_matches_finite_differences(extra, size):
    objective, w = objective_for(3, **extra)
    numerical = slope(lambda v: objective.at(v).gradient, w * size)
    assert Landscape(objective).curvature(w * size) == pytest.approx(numerical, abs=1e-8)


def test_mse_curvature_is_the_square_of_the_probabilities_slope():
    objective, w = objective_for(4, loss="mse")
    jacobian = slope(lambda v: sigmoid(objective.X @ v), w)
    assert Landscape(objective).curvature(w) == pytest.approx(jacobian @ jacobian.T / 60, abs=1e-9)


@pytest.mark.parametrize("loss", LOSSES.values())
def test_sharpest_bend_is_the_largest_second_derivative(loss):
    z = np.linspace(-8, 8, 20_001)
    bend = np.gradient(loss.cost_and_slope(z, 1.0)[1], z)
    assert np.abs(bend).max() == pytest.approx(loss.sharpest_bend, rel=1e-3)


@pytest.mark.parametrize("rows", [7, 1003, 40_001])
def test_costs_and_gradients_are_the_textbook_ones(rows):
    X, y = problem(5, rows=rows)
    design, w = np.column_stack([np.ones(rows), standardised(X)]), np.linspace(-1, 1, 5)
    p = 1 / (1 + np.exp(-design @ w))
    log_loss = prepare(X, y == 1, Settings())[1].at(w)
    mse = prepare(X, y == 1, Settings(loss="mse"))[1].at(w)
    assert log_loss.cost == pytest.approx(np.mean(-y * np.log(p) - (1 - y) * np.log(1 - p)), 1e-12)
    assert log_loss.gradient == pytest.approx(design.T @ (p - y) / rows)
    assert (mse.cost, mse.log_loss) == pytest.approx((np.mean((p - y) ** 2) / 2, log_loss.cost))
    assert mse.gradient == pytest.approx(design.T @ ((p - y) * p * (1 - p)) / rows)


def test_borrowed_rows_behave_as_written_ones():
    X, y = problem(6, rows=50_000)
    borrowed = Landscape(prepare(X * 3 + 20, y == 1, Settings(solver="newton"))[1])
    written, w = Landscape(prepare(X * 3 + 20, y == 1, Settings())[1]), np.linspace(-1, 1, 5)
    assert isinstance(borrowed.objective.X, BorrowedTerms)
    assert borrowed.at(w).cost == pytest.approx(written.at(w).cost, rel=1e-11)
    assert borrowed.at(w).gradient == pytest.approx(written.at(w).gradient, rel=1e-9)
    assert borrowed.curvature(w) == pytest.approx(written.curvature(w), abs=1e-11)


@pytest.mark.parametrize(
    ("loss", "steps", "weights"),
    [
        ("mse", 10_000, [0.06737269, 1.75403211, 1.75409948]),
        ("log_loss", 1_000, [1.44049692, 2.22943498, 2.23087548]),
    ],
)
def test_reference_weights_of_the_two_gradients_alone(loss, steps, weights):
    X = np.arange(1000).reshape(-1, 2) / 1000
    objective = Objective(np.column_stack([np.ones(500), X]), X.sum(axis=1), LOSSES[loss])
    w = np.zeros(3)
    for _ in range(steps):
        w = w - 0.01 * objective.at(w).gradient
    assert w == pytest.approx(weights, abs=1e-8)


def test_extreme_scores_stay_finite():
    z = np.array([-1e300, -800, 0, 800, 1e300])
    assert sigmoid(z) == pytest.approx([0, 0, 0.5, 1, 1])
    for loss in LOSSES.values():
        assert all(
            np.isfinite(part).all() for part in (*loss.cost_and_slope(z, 1.0), loss.curvature(z))
        )
    assert log_odds(np.array([1 / 7, 6 / 7])) == pytest.approx([-1.79, 1.79], abs=0.005)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("rows", [60, 4003])
@pytest.mark.parametrize("extra", [{}, {"balanced": True, "l2": 0.1}])
def test_newton_sees_the_same_cost_and_gradient_as_descent(loss, rows, extra):
    X, y = problem(7, rows=rows)
    objective, w = prepare(X, y == 1, Settings(loss, **extra))[1], np.linspace(-3, 4, 5)
    for quick, plain in zip(Landscape(objective).at(w), objective.at(w), strict=True):
        assert quick == pytest.approx(plain, rel=1e-11, abs=1e-14)


def test_log_loss_is_exact_for_any_score_and_its_slope_is_the_error():
    z = np.append(-np.geomspace(1e-3, 1e6, 200), np.geomspace(1e-3, 1e6, 200))
    for y in (0.0, 1.0):
        cost, slope = LOSSES["log_loss"].cost_and_slope(z, y)
        assert cost == pytest.approx(np.logaddexp(0, (1 - 2 * y) * z), rel=1e-14, abs=1e-13)
        assert (slope == sigmoid(z) - y).all()

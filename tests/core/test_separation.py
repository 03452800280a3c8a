import numpy as np
import pytest

from core import Column, InputError, Settings, infer, train
from core.separation import Cause, redundant_terms, separating_columns

from .problems import B_X, problem, separable

NEWTON = Settings(solver="newton")


def test_agrees_with_a_linear_program():
    verdicts = []
    for seed in range(300):
        random = np.random.default_rng(seed)
        X = random.normal(size=(random.integers(8, 70), random.integers(1, 7)))
        X = [X, X.round(), 1.0 * (X > 1)][seed % 3]
        y = (random.logistic(size=len(X)) < X @ random.normal(size=X.shape[1]) * 3).astype(int)
        if 0 < y.sum() < len(y):
            verdicts.append(separable(X, y))
            assert train(X, y, NEWTON).outcome == ("separated" if verdicts[-1] else "converged"), (
                seed
            )
    assert 50 < sum(verdicts) < len(verdicts) - 50


def test_a_hard_but_finite_problem_is_not_called_separated():
    X = np.append(np.linspace(-50, 50, 200), [-0.001, 0.001])[:, None]
    run = train(X, np.append(X[:200, 0] > 0, [1, 0]), NEWTON)
    assert run.outcome == "converged"
    assert run.model.scores(X).max() > 500


@pytest.mark.parametrize("loss", ["log_loss", "mse"])
@pytest.mark.parametrize("solver", ["descent", "newton"])
def test_complete_separation_is_reported(loss, solver):
    run = train(B_X, [0, 0, 1, 1], Settings(loss, solver))
    assert (run.outcome, run.best) == ("separated", None)


def test_separation_gets_no_p_values_but_a_penalty_or_firth_is_finite():
    y = np.array([0, 0, 1, 1])
    model = train(B_X, y, NEWTON).model
    assert separating_columns(model, B_X, y == 1) == [Cause(("x1",))]
    with pytest.raises(InputError, match="separated"):
        infer(model, B_X, y)
    assert train(B_X, y, Settings(solver="newton", l2=0.1)).outcome == "converged"
    firth = train(B_X, y, Settings(solver="firth"))
    assert firth.outcome == "converged"
    assert np.isfinite(infer(firth.model, B_X, y).confidence_intervals()).all()


@pytest.mark.parametrize(("x", "level"), [([0, 0, 1, 1], "b"), ([1, 1, 0, 0], "a")])
def test_a_level_with_one_outcome_is_named(x, level):
    X, y = np.array(x, float)[:, None], np.array([0, 1, 1, 1]) == 1
    run = train(X, y, NEWTON, [Column("group", ("a", "b"))])
    assert run.outcome == "separated"
    assert separating_columns(run.model, X, y) == [Cause(("group",), (level,))]


def test_columns_that_separate_only_together_are_named():
    X, _ = problem(0, columns=6)
    y = X[:, 1] + X[:, 4] > 0
    assert separating_columns(train(X, y, NEWTON).model, X, y) == [Cause(("x2", "x5"))]


@pytest.mark.parametrize("solver", ["newton", "descent", "firth"])
def test_a_redundant_column_fits_and_is_named(solver):
    X, y = np.array([[1.0, 0], [1, 0], [0, 1], [0, 1]]), [0, 1, 0, 1]
    run = train(X, y, Settings(solver=solver))
    assert (run.outcome, redundant_terms(run.model, X)) == ("converged", [2])
    assert infer(run.model, X, y).dropped == ["x2"]

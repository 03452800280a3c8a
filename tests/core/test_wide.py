from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from core import Outcome, Settings, best_penalty, cross_validate, train
from core.exact.landscape import Landscape
from core.exact.newton import follow_to_end, plain_newton
from core.exact.wide import is_wide
from core.outcome import CLOSE_ENOUGH
from core.prepare.preparation import prepare
from core.validation import STRENGTHS

from .problems import problem, several_classes, standardised

NEWTON = Settings(solver="newton")


def awkward_table(seed):
    """With a twin, a constant and a rare level among its columns."""
    if seed % 3:
        X, y = problem(seed, ["plain", "correlated"][seed % 2], 100 + 60 * (seed % 5), 150)
    else:
        X, y = several_classes(seed, 3 + seed % 4, rows=200, columns=50)
    return np.column_stack([X, X[:, 0], np.ones(len(X)), np.arange(len(X)) < 2]), y


@pytest.mark.parametrize("seed", range(18))
def test_a_wide_fit_ends_where_newtons_own_steps_do(seed):
    X, y = awkward_table(seed)
    random = np.random.default_rng(seed)
    l2, l1 = [(0, 0.02), (0, 0.004), (0.001, 0.01), (1e-4, 0), (0.1, 0)][
        seed % (5 if seed % 3 else 2)
    ]
    switches = {name: random.random() < 0.7 for name in ("standardize", "intercept", "balanced")}
    start = str(random.choice(["zeros", "random", "wrong"]))
    settings = replace(NEWTON, l2=l2, l1=l1, start=start, **switches)
    landscape = Landscape(prepare(X, y, settings)[1])
    assert is_wide(landscape)
    run = train(X, y, settings)
    best = follow_to_end(plain_newton(landscape, np.zeros(landscape.shape), 1e-9)).point
    assert run.outcome == Outcome.CONVERGED
    assert run.costs[-1] == pytest.approx(best.cost, abs=1e-7)
    assert landscape.distance(run.model.weights, best.weights) < CLOSE_ENOUGH


def test_a_wide_lasso_has_the_zeros_that_liblinear_has():
    X, y = problem(0, rows=150, columns=300)
    X = standardised(X)
    ours = train(X, y, replace(NEWTON, l1=0.03, intercept=False, tolerance=1e-7)).model.coefficients
    options = {"l1_ratio": 1, "solver": "liblinear", "fit_intercept": False, "tol": 1e-9}
    theirs = LogisticRegression(C=1 / (150 * 0.03), random_state=0, **options).fit(X, y).coef_[0]
    assert ours == pytest.approx(theirs, abs=1e-5)
    assert (ours == 0).tolist() == (theirs == 0).tolist()


def test_wide_mse_ends_where_its_gradient_is_zero():
    X, y = several_classes(1, classes=5, rows=200, columns=40)
    run = train(X, y, replace(NEWTON, loss="mse", l2=0.01))
    assert run.outcome == Outcome.CONVERGED
    assert np.abs(run.gradients[-1]).max() < 1e-7


@pytest.mark.parametrize(("seed", "penalty"), [(1, "l2"), (2, "l1"), (3, "l2")])
def test_the_search_gives_what_separate_exact_fits_give(seed, penalty):
    X, y = awkward_table(seed)
    search = best_penalty(X, y, NEWTON, penalty=penalty, folds=2)
    for place in (1, 4, 7, 10):
        exact = replace(NEWTON, tolerance=1e-7, **{penalty: STRENGTHS[place]})
        folds = cross_validate(X, y, exact, folds=2)
        assert search.log_loss[place] == pytest.approx(folds.log_loss, rel=0.01)

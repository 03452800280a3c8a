"""Times `train` beside scikit-learn, glum and the usual tutorial loop.

python -m tests.benchmarks.fit [newton] [softmax] [wide] [descent] [memory] [frames]
"""

import sys
import time
import tracemalloc
import warnings
from functools import partial
from statistics import geometric_mean

import numpy as np
from glum import GeneralizedLinearRegressor
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from threadpoolctl import threadpool_limits

from core import Settings, best_penalty, train
from core.metrics import mean_cost, score_frames
from core.validation import STRENGTHS

SHAPES = [(768, 8), (569, 30), (10_000, 20), (100_000, 50), (1_000_000, 20)]
MORE_SHAPES = [(5000, 40), (20_000, 80), (60_000, 40)]
SOFTMAX_SHAPES = [(1000, 4, 3), (1000, 10, 5), (10_000, 20, 4), (30_000, 10, 10), (200_000, 20, 3)]
SOFTMAX_SOLVERS = ["lbfgs", "newton-cg", "newton-cholesky"]
NEWTON = Settings(solver="newton")
PEERS = {
    "lbfgs": lambda tol: LogisticRegression(C=np.inf, tol=tol, max_iter=5000),
    "newton-cholesky": lambda tol: LogisticRegression(C=np.inf, tol=tol, solver="newton-cholesky"),
    "glum": lambda tol: GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tol),
}


def problem(rows, columns, correlation=0.0):
    random = np.random.default_rng(rows + columns)
    X = random.normal(size=(rows, columns)) * np.sqrt(1 - correlation)
    X += random.normal(size=(rows, 1)) * np.sqrt(correlation)
    z = X @ random.normal(size=columns)
    return X, (random.logistic(size=rows) < 1.5 * z / z.std() - 0.5).astype(int)


def best_time(work, threads=(1, 2), seconds=0.6):
    """The quickest of at least three runs at each thread count."""
    times = []
    for count in threads:
        with threadpool_limits(count):
            deadline, runs = time.perf_counter() + seconds, 0
            while runs < 3 or time.perf_counter() < deadline:
                began = time.perf_counter()
                work()
                times.append(time.perf_counter() - began)
                runs += 1
    return min(times)


def peer_time(make, X, y, optimum):
    for tolerance in (10 ** (-power / 2) for power in range(2, 22)):
        fitted = make(tolerance).fit(X, y)
        if mean_cost(y == 1, X @ fitted.coef_.ravel() + fitted.intercept_) - optimum <= 1e-8:
            return best_time(partial(make(tolerance).fit, X, y))
    return np.inf


def newton():
    print("| Shape | Columns | `train` |", " | ".join(PEERS), "| Ratio |")
    ratios = []
    for shape in sorted(SHAPES + MORE_SHAPES):
        for kind, correlation in (("independent", 0.0), ("correlated", 0.8)):
            X, y = problem(*shape, correlation)
            exact = PEERS["newton-cholesky"](1e-12).fit(X, y)
            optimum = mean_cost(y == 1, exact.decision_function(X))
            assert train(X, y, NEWTON).log_losses[-1] - optimum <= 1e-8
            peers = [peer_time(make, X, y, optimum) for make in PEERS.values()]
            ours = best_time(partial(train, X, y, NEWTON))
            ratios.append(min(peers) / ours)
            times = " | ".join(f"{seconds * 1000:,.2f}" for seconds in (ours, *peers))
            print(
                f"| {shape[0]:,} x {shape[1]} | {kind} | {times} | {ratios[-1]:.1f}x |", flush=True
            )
    print(f"Times in ms. Geometric mean {geometric_mean(ratios):.1f}x")


def softmax_problem(rows, columns, classes, correlation):
    X, _ = problem(rows, columns, correlation)
    random = np.random.default_rng(classes)
    z = X @ random.normal(size=(columns, classes))
    return X, (1.5 * z / z.std() + random.gumbel(size=z.shape)).argmax(axis=1)


def softmax_peer_time(solver, X, y, l2, optimum):
    for tolerance in (10 ** (-power / 2) for power in range(4, 22)):
        strength = 1 / (len(y) * l2) if l2 else np.inf
        peer = LogisticRegression(C=strength, solver=solver, tol=tolerance, max_iter=5000).fit(X, y)
        cost = mean_cost(y, peer.decision_function(X)) + l2 / 2 * (peer.coef_**2).sum()
        if cost - optimum <= 1e-8:
            return best_time(partial(peer.fit, X, y))
    return np.inf


def softmax():
    """scikit-learn is given standardised columns, and is not timed on making them."""
    print("| Table | `train` |", " | ".join(SOFTMAX_SOLVERS), "| Ratio |")
    cases = {
        f"{rows:,} x {columns}, {classes} classes, {kind}": (
            *softmax_problem(rows, columns, classes, correlation),
            0.0,
        )
        for rows, columns, classes in SOFTMAX_SHAPES
        for kind, correlation in (("independent", 0.0), ("correlated", 0.8))
    }
    cases["10,000 x 20, 4 classes, L2 0.001"] = (*softmax_problem(10_000, 20, 4, 0.0), 1e-3)
    cases |= {f"Digits, L2 {l2:g}": (*load_digits(return_X_y=True), l2) for l2 in (1e-2, 1e-3)}
    for name, (X, y, l2) in cases.items():
        fit = partial(train, X, y, Settings(solver="newton", l2=l2))
        run = fit()
        terms = np.ascontiguousarray(run.model.preparation.transform(X)[1:].T)
        exact = train(X, y, Settings(solver="newton", l2=l2, tolerance=1e-9)).costs[-1]
        assert run.costs[-1] - exact <= 1e-8
        peers = [softmax_peer_time(solver, terms, y, l2, exact) for solver in SOFTMAX_SOLVERS]
        ours = best_time(fit)
        times = " | ".join(f"{seconds * 1000:,.1f}" for seconds in (ours, *peers))
        print(f"| {name} | {times} | {min(peers) / ours:.1f}x |", flush=True)


def many_levels(rows, columns, levels):
    """As 0/1 columns, which scikit-learn needs."""
    random = np.random.default_rng(levels)
    X = random.integers(levels, size=(rows, columns))
    z = random.normal(size=(columns, levels))[np.arange(columns), X].sum(axis=1)
    y = (random.logistic(size=rows) < 2 * z / z.std()).astype(int)
    return np.eye(levels)[X][:, :, 1:].reshape(rows, -1), y


def liblinear_time(X, y, l1, optimum):
    """liblinear penalises the intercept, so neither side has one."""
    for tolerance in (10 ** (-power / 2) for power in range(4, 18)):
        options = {"l1_ratio": 1, "fit_intercept": False, "random_state": 0, "max_iter": 1000}
        peer = LogisticRegression(C=1 / (len(y) * l1), solver="liblinear", tol=tolerance, **options)
        cost = mean_cost(y, peer.fit(X, y).decision_function(X)) + l1 * np.abs(peer.coef_).sum()
        if cost - optimum <= 1e-8:
            return best_time(partial(peer.fit, X, y))
    return np.inf


def wide():
    print("| Table | Work | Ours | scikit-learn | Ratio |")
    tables = {
        "900 x 500, independent": problem(900, 500),
        "900 x 500, correlated": problem(900, 500, 0.8),
        "300 x 1,500": problem(300, 1500, 0.5),
        "8,000 x 250": problem(8000, 250, 0.2),
        "2,000 rows, 50 columns of 30 levels": many_levels(2000, 50, 30),
        "1,200 rows, 25 columns of 12 levels": many_levels(1200, 25, 12),
    }
    for name, (X, y) in tables.items():
        X = (X - X.mean(axis=0)) / X.std(axis=0)
        grid = [1 / (0.8 * len(y) * strength) for strength in STRENGTHS]
        search = LogisticRegressionCV(Cs=grid, cv=5, scoring="neg_log_loss", refit=False)
        races = {
            "L2 search": (partial(best_penalty, X, y, NEWTON), best_time(partial(search.fit, X, y)))
        }
        for l1 in (0.02, 0.002):
            lasso = partial(train, X, y, Settings(solver="newton", l1=l1, intercept=False))
            exact = Settings(solver="newton", l1=l1, intercept=False, tolerance=1e-8)
            optimum = train(X, y, exact).costs[-1]
            assert lasso().costs[-1] - optimum <= 1e-8
            races[f"L1 {l1:g}"] = (lasso, liblinear_time(X, y, l1, optimum))
        for work, (ours, theirs) in races.items():
            seconds = best_time(ours)
            times = f"{seconds * 1000:,.0f} | {theirs * 1000:,.0f} | {theirs / seconds:.1f}x"
            print(f"| {name} | {work} | {times} |", flush=True)


def tutorial_loop(X, y, steps):
    X = np.column_stack([np.ones(len(X)), (X - X.mean(axis=0)) / X.std(axis=0)])
    w, costs = np.zeros(X.shape[1]), []
    for _ in range(steps):
        p = 1 / (1 + np.exp(-X.dot(w)))
        w = w - 0.1 * X.T.dot(p - y) / len(y)
        p = 1 / (1 + np.exp(-X.dot(w)))
        costs.append(np.mean(-y * np.log(p) - (1 - y) * np.log(1 - p)))
    return costs


def descent():
    print("| Shape | Steps | `train` | Tutorial loop | Ratio |")
    for shape in SHAPES:
        X, y = problem(*shape)
        steps = 500 if shape[0] < 1_000_000 else 100
        settings = Settings(learning_rate=0.1, steps=steps, tolerance=0)
        ours = best_time(partial(train, X, y, settings))
        theirs = best_time(partial(tutorial_loop, X, y, steps))
        times = f"{ours * 1000:,.1f} | {theirs * 1000:,.1f} | {theirs / ours:.1f}x"
        print(f"| {shape[0]:,} x {shape[1]} | {steps} | {times} |", flush=True)


def memory():
    for shape in SHAPES[2:]:
        X, y = problem(*shape)
        for settings in (NEWTON, Settings(steps=20), Settings(steps=2, batch_size=1000)):
            tracemalloc.start()
            train(X, y, settings)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(shape, settings.solver, settings.batch_size, f"peak {peak / X.nbytes:.2f}x X")


def frames():
    """As the player asks: counts on the training rows, counts and log-loss on the test rows."""
    for shape in SHAPES:
        X, y = problem(*shape, 0.8)
        cut, y = shape[0] * 7 // 10, y == 1
        for settings in (NEWTON, Settings()):
            run = train(X[:cut], y[:cut], settings)
            score = partial(score_frames, run.model.preparation, run.path)
            training = best_time(partial(train, X[:cut], y[:cut], settings), (1,))
            scoring = best_time(partial(score, X[:cut], y[:cut]), (1,))
            scoring += best_time(partial(score, X[cut:], y[cut:], losses=["log_loss"]), (1,))
            print(shape, settings.solver, f"{len(run.path)} frames: {scoring / training:.2f}x")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for name in sys.argv[1:] or ["newton", "softmax", "wide", "descent", "memory", "frames"]:
        globals()[name]()

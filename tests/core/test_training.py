import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from core import InputError, Settings, train

from .problems import B_X, B_Y, KINDS, problem

NEWTON = Settings(solver="newton")


@pytest.fixture(scope="module")
def cancer():
    X, y = load_breast_cancer(return_X_y=True)
    u = np.random.RandomState(42).rand(569)
    chosen = u < np.percentile(u, 70)
    return X[chosen], y[chosen], X[~chosen], y[~chosen]


@pytest.mark.parametrize(
    ("settings", "log_loss"),
    [
        ({}, 0.053404499803),
        ({"start": "random", "seed": 42}, 0.053151354850),
        ({"loss": "mse"}, 0.069556126535),
    ],
)
def test_breast_cancer_reference_runs(cancer, settings, log_loss):
    X, y, test_X, test_y = cancer
    run = train(X, y, Settings(learning_rate=0.4, steps=2000, tolerance=0, **settings))
    assert len(run.log_losses) == 2001
    assert run.log_losses[-1] == pytest.approx(log_loss, abs=1e-11)
    assert (run.model.predict(test_X) == test_y).sum() == 170
    assert (run.outcome, run.best) == ("separated", None)


def test_normal_equation_cuts_least_squares_at_one_half(cancer):
    X, y, test_X, test_y = cancer
    model = train(X, y, Settings(solver="normal_equation")).model
    line = np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), y)[0]
    assert model.scores(test_X) == pytest.approx(4 * (line[0] + test_X @ line[1:] - 0.5), abs=1e-6)
    assert (model.predict(test_X) == test_y).sum() == 163
    assert model.weights == pytest.approx(train(X, y, NEWTON).path[1], abs=1e-8)


@pytest.mark.parametrize(
    ("slope", "loss", "rate", "steps"),
    [
        (0, "log_loss", 0.5, 12),
        (0, "mse", 0.5, 131),
        (0, "mse", 2, 31),
        (-10, "log_loss", 0.5, 33),
        (-10, "mse", 0.5, None),
        (-10, "mse", 2, None),
    ],
)
def test_the_reference_race(slope, loss, rate, steps):
    X, y = np.array([[-2], [-1], [-0.5], [0.5], [1], [2]]), [0, 0, 1, 0, 1, 1]
    settings = Settings(loss, learning_rate=rate, steps=20_000, standardize=False, start=(0, slope))
    run = train(X, y, settings)
    close = np.flatnonzero(run.log_losses < 0.460701 + 0.01)
    assert (close[0] if len(close) else None) == steps
    assert run.outcome == ("converged" if steps else "step_limit")


def test_b_is_reported_in_its_own_units_with_no_hidden_penalty():
    for settings in (NEWTON, Settings()):
        run = train(B_X, B_Y, settings)
        found = (run.model.intercept, *run.model.coefficients, run.log_losses[-1])
        assert found == pytest.approx((-2.27046, 0.90818, 0.58687), abs=3e-4)
    assert train(B_X, B_Y, NEWTON).model.weights[1] == pytest.approx(1.01538, abs=1e-5)
    penalised = train(B_X, B_Y, Settings(solver="newton", l2=0.25, standardize=False))
    assert penalised.model.coefficients == pytest.approx([0.45288], abs=1e-5)


def test_a_prediction_does_not_depend_on_its_batch():
    model = train(B_X, B_Y, NEWTON).model
    assert model.predict_proba([[4]]) == pytest.approx([0.79613], abs=1e-5)
    assert model.predict_proba([[4], [900]])[0] == pytest.approx(0.79613, abs=1e-5)


def test_the_boundary_follows_the_threshold_and_a_tie_is_positive():
    model = train(B_X, B_Y, NEWTON).model
    assert model.predict([[2.4999], [2.5001]]).tolist() == [0, 1]
    assert model.predict([[1.5670], [1.5671]], threshold=0.3).tolist() == [0, 1]
    assert train(B_X, B_Y, Settings(steps=0)).model.predict(B_X).tolist() == [1] * 4


def test_an_overshoot_is_a_number_and_a_verdict():
    run = train(B_X * 100, B_Y, Settings(learning_rate=0.1, steps=1, standardize=False))
    assert (run.log_losses[-1], run.outcome) == (pytest.approx(250.0), "diverged")


@pytest.mark.parametrize("solver", ["descent", "momentum", "adam"])
@pytest.mark.parametrize("extra", [{"learning_rate": 1e300}, {"learning_rate": 50, "l2": 1}])
def test_no_cost_is_ever_nan_or_negative(solver, extra):
    run = train(*problem(0, "badly scaled"), Settings(solver=solver, standardize=False, **extra))
    assert run.outcome == "diverged"
    assert np.isfinite(run.path).all()
    assert ((run.log_losses >= 0) & np.isfinite(run.log_losses)).all()


def test_bouncing_below_the_start_is_diverged():
    X, y = problem(3)
    run = train(X, y, Settings(learning_rate=12, start="wrong"))
    assert run.costs[-1] < run.costs[0]
    assert run.outcome == "diverged"


@pytest.mark.parametrize("kind", [*KINDS, "noise", "tiny"])
@pytest.mark.parametrize("solver", ["descent", "momentum", "adam"])
def test_default_rates_never_diverge(kind, solver):
    random = np.random.default_rng(len(kind) + len(solver))
    for seed in range(12):
        X, y = problem(seed, kind, rows=12 if kind == "tiny" else 80, columns=1 + seed % 5)
        y = random.permutation(len(y)) % 2 if kind in ("noise", "tiny") else y
        settings = Settings(
            loss=["log_loss", "mse"][seed % 2],
            solver=solver,
            steps=int(random.choice([3, 60])),
            batch_size=[None, None, 16][seed % 3],
            standardize=random.random() < 0.7,
            intercept=random.random() < 0.8,
            balanced=random.random() < 0.3,
            l2=random.choice([0, 0, 2.0]),
            degree=int(random.choice([1, 1, 3])),
        )
        assert train(X, y, settings).outcome != "diverged", settings


def test_a_flat_cost_is_not_convergence():
    X, y = problem(1, "badly scaled")
    run = train(X, y, Settings(standardize=False))
    assert abs(run.costs[-1] - run.costs[-2]) < 1e-9
    assert run.outcome == "step_limit"
    assert train(X, y).outcome == "converged"


@pytest.mark.parametrize("seed", range(4))
def test_from_confidently_wrong_log_loss_recovers_and_mse_stalls(seed):
    X, y = problem(seed)
    log_loss, mse = (train(X, y, Settings(loss, start="wrong")) for loss in ("log_loss", "mse"))
    assert log_loss.log_losses[-1] < train(X, y, NEWTON).log_losses[-1] + 0.07
    assert (mse.log_losses[-1] > 4, mse.outcome) == (True, "step_limit")


def test_the_intercept_is_used_and_can_be_switched_off():
    X, y = problem(2, "rare event")
    assert train(X, y, NEWTON).model.predict_proba(X).mean() == pytest.approx(y.mean())
    without = train(X + 3, y, Settings(solver="newton", intercept=False)).model
    assert (without.intercept, without.predict_proba(np.zeros((1, 4)))[0]) == (
        0,
        pytest.approx(0.5),
    )


def test_each_column_is_scaled_by_itself():
    X, y = problem(2)
    assert train(X * [1, 1e4, 1e-3, 5] + 7, y).log_losses == pytest.approx(train(X, y).log_losses)


@pytest.mark.parametrize("solver", ["descent", "newton"])
def test_tolerance_zero_never_stops_early(solver):
    assert train(B_X, B_Y, Settings(solver=solver, steps=300, tolerance=0)).steps == 300
    assert train(B_X, B_Y, Settings(solver=solver, steps=300)).steps < 300


def test_the_path_is_bounded_and_each_frame_is_a_model():
    X, y = problem(0, rows=30)
    run = train(X, y, Settings(steps=50_000, tolerance=0))
    assert len(run.path) < 450
    assert run.frame_steps[[0, 100, -1]].tolist() == [0, 100, 50_000]
    assert run.model_at(7).weights == pytest.approx(train(X, y, Settings(steps=7)).model.weights)


@pytest.mark.parametrize("settings", [NEWTON, Settings(steps=3), Settings(steps=1, batch_size=999)])
def test_extra_memory_is_at_most_twice_the_features(settings):
    X, y = problem(0, rows=100_000, columns=10)
    tracemalloc.start()
    train(X, y, settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * X.nbytes


def test_inputs_and_global_random_state_are_left_alone_across_threads():
    X, y = problem(0)
    X[3, 1] = np.nan
    X.flags.writeable = y.flags.writeable = False
    state = np.random.get_state()[1].copy()  # noqa: NPY002
    settings = Settings(start="random", batch_size=32, steps=20)
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: train(X, y, settings), range(8)))
    assert all((run.path == runs[0].path).all() for run in runs)
    assert (np.random.get_state()[1] == state).all()  # noqa: NPY002


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (B_X, B_Y + 1, "only 0 and 1"),
        (B_X, ["a", "b", "a", "b"], "only 0 and 1"),
        (B_X, [0, 1, np.nan, 1], "only 0 and 1"),
        (B_X, [1, 1, 1, 1], "both classes"),
        (B_X, [0, 1], "one label for each row"),
        (np.zeros((0, 1)), [], "both classes"),
        ([1, 2, 3, 4], B_Y, "shape"),
        ([["a"], ["b"]], [0, 1], "numbers only"),
        ([[np.inf], [1]], [0, 1], "infinite"),
        ([[1e200], [1]], [0, 1], "too large"),
    ],
)
def test_bad_data_is_refused_with_the_reason(X, y, message):
    with pytest.raises(InputError, match=message):
        train(X, y)


@pytest.mark.parametrize(
    "bad",
    [
        {"loss": "hinge"},
        {"steps": 1.5},
        {"learning_rate": 0},
        {"l2": float("nan")},
        {"degree": 7},
        {"start": (1, "a")},
        {"start": (1, 2, 3)},
        {"solver": "newton", "batch_size": 2},
        {"solver": "normal_equation", "l1": 0.1},
        {"solver": "firth", "loss": "mse"},
    ],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(InputError):
        train(B_X, B_Y, Settings(**bad))

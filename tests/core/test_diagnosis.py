"""Advice works: every remedy is applied to many failing runs, and its problem must shrink."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core import Settings, split_rows, train
from core.diagnosis import Action, Finding, diagnose, diagnose_race
from core.solvers import SOLVERS
from data.modelling.dataset import build_dataset
from data.samples import SAMPLES, SampleOptions, sample_table
from tests.reference import REAL, needs_real_files

from .problems import KINDS, problem

FINISHED = {Finding.CONVERGED, Finding.SOLVED}
RESULTS = {Finding.OTHER_OPTIMUM, Finding.LEVEL, Finding.MSE_AHEAD, Finding.MSE_BEHIND}


def random_case(seed):
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    kind = pick(*KINDS, "plain", "separated", "one huge value")
    X, y = problem(seed, kind, rows=60, columns=pick(1, 2, 4))
    y[:2] = 0, 1
    if kind == "separated":
        y = X[:, 0] > np.median(X[:, 0])
    if kind == "one huge value":
        X[1, 0] = pick(1e4, 1e8) * np.sign(np.corrcoef(X[:, 0], y)[0, 1])
    solver = pick(*SOLVERS, "descent", "descent", "descent", "momentum", "adam")
    batch_size = pick(None, None, None, len(y) // 3)
    choices = {
        "loss": pick("log_loss", "mse"),
        "learning_rate": pick(None, 10 ** random.uniform(-6, 4), 10 ** random.uniform(-1, 3)),
        "steps": pick(1, 2, 5, 20, 100, 500, 500, 500 if batch_size else 2000),
        "batch_size": batch_size,
        "standardize": pick(True, True, False),
        "intercept": pick(True, True, True, False),
        "balanced": pick(False, False, False, True),
        "start": pick("zeros", "zeros", "wrong", "random"),
        "l2": pick(0.0, 0.0, 0.0, 0.001, 1.0),
        "l1": pick(0.0, 0.0, 0.0, 0.0, 0.01),
        "degree": pick(1, 1, 1, 1, 2),
    }
    usable = {
        name: value for name, value in choices.items() if name not in SOLVERS[solver].rules_out
    }
    return X, y, Settings(solver=solver, **usable)


def size_of(finding, run):
    """The problem as a number, from the run's own figures and not from its diagnosis."""
    if finding == Finding.SEPARATED:
        return float(run.best is None)
    if finding == Finding.OVERSHOOTING:
        return float(run.outcome == "diverged")
    if finding == Finding.STALLED:
        return run.log_losses[-1]
    return run.costs[-1] - (run.best_cost or 0.0)


def assert_it_helps(diagnosis, remedy, before, after, seed):
    about = (seed, diagnosis.finding, remedy)
    assert after.model.settings != before.model.settings, about
    if after.outcome != "converged":
        assert size_of(diagnosis.finding, after) < size_of(diagnosis.finding, before), about


def press_every_remedy(seed):
    X, y, settings = random_case(seed)
    run, pressed = train(X, y, settings), []
    while (diagnosis := diagnose(run)).finding not in FINISHED:
        assert diagnosis.remedies and len(pressed) < 6, (seed, diagnosis.finding, pressed)
        afters = [train(X, y, replace(run.model.settings, **r.changes)) for r in diagnosis.remedies]
        for remedy, after in zip(diagnosis.remedies, afters, strict=True):
            assert_it_helps(diagnosis, remedy, run, after, seed)
        run = afters[0]
        pressed.append(diagnosis.finding)
    assert not diagnosis.remedies
    return pressed


def test_each_remedy_helps_and_a_few_presses_finish_any_run():
    seen = Counter(finding for seed in range(250) for finding in press_every_remedy(seed))
    assert set(seen) == set(Finding) - FINISHED - RESULTS


def race(X, y, settings, fair=False):
    log_run = train(X, y, replace(settings, loss="log_loss"))
    rate = settings.learning_rate if fair else log_run.learning_rate
    return log_run, train(X, y, replace(settings, loss="mse", learning_rate=rate))


def press_every_race_remedy(seed):
    X, y, settings = random_case(seed)
    if settings.solver in ("firth", "normal_equation"):
        return []
    runs, pressed = race(X, y, settings, fair=seed % 2), []
    while (diagnosis := diagnose_race(*runs)).remedies:
        assert len(pressed) < 6, (seed, pressed)
        side = runs.index(diagnosis.runs[0])
        for remedy in reversed(diagnosis.remedies):
            afters = [train(X, y, replace(run.model.settings, **remedy.changes)) for run in runs]
            if diagnosis.finding == Finding.MSE_BEHIND:
                was, now = diagnosis.arrivals[1], diagnose_race(*afters).arrivals[1]
                is_sooner = now is not None and (was is None or now < was)
                assert is_sooner or afters[1].costs[-1] < runs[1].costs[-1], (seed, remedy)
            else:
                assert_it_helps(diagnosis, remedy, runs[side], afters[side], seed)
        runs = afters
        pressed.append(diagnosis.finding)
    assert diagnosis.finding in RESULTS, (seed, diagnosis.finding)
    return [*pressed, diagnosis.finding]


def test_each_remedy_helps_and_a_few_presses_give_any_race_a_result():
    seen = Counter(finding for seed in range(150) for finding in press_every_race_remedy(seed))
    assert set(seen) >= set(Finding) - FINISHED - {Finding.MSE_AHEAD, Finding.RIPPLING}


@pytest.fixture(scope="module")
def penguins():
    return build_dataset(sample_table(SampleOptions()), SAMPLES["penguins"].choices).train[:2]


@pytest.mark.parametrize(
    ("loss", "rate"), [("log_loss", 100), ("log_loss", 150), ("log_loss", 300), ("mse", 1000)]
)
def test_too_large_a_rate_is_named_at_any_number_of_steps(penguins, loss, rate):
    for steps in (*range(1, 40), 50, 100, 200, 500, 2000, 10_000):
        run = train(*penguins, Settings(loss, learning_rate=rate, steps=steps))
        finding, _, remedies, _ = diagnose(run)
        assert (run.outcome, finding) == ("diverged", Finding.OVERSHOOTING), steps
        assert remedies[0].changes == {"learning_rate": None}


def test_a_large_rate_that_works_is_left_alone(penguins):
    assert diagnose(train(*penguins, Settings(learning_rate=10))).finding == Finding.CONVERGED


def test_a_race_does_not_hide_that_both_runs_failed(penguins):
    runs = race(*penguins, Settings(standardize=False))
    diagnosis = diagnose_race(*runs)
    assert (diagnosis.finding, diagnosis.runs) == (Finding.UNSCALED, runs)
    assert diagnosis.remedies[0].action == diagnose(runs[0]).remedies[0].action == "standardise"


def test_standardising_keeps_a_start_that_was_set_by_hand(penguins):
    run = train(*penguins, Settings(standardize=False, start=(0.5, 0.001, -0.002)))
    after = train(*penguins, replace(run.model.settings, **diagnose(run).remedies[0].changes))
    assert after.model.settings.standardize
    assert after.model_at(0).coefficients == pytest.approx([0.001, -0.002])


@needs_real_files
@pytest.mark.parametrize("fair", [False, True])
def test_fair_rates_are_not_advised_where_mse_has_another_optimum(fair):
    table = pd.read_csv(REAL / "files" / "Social_Network_Ads.csv")
    X, y = table[["Age", "EstimatedSalary"]].to_numpy(), table["Purchased"].to_numpy()
    training = split_rows(y)[0]
    diagnosis = diagnose_race(*race(X[training], y[training], Settings(), fair))
    assert (diagnosis.finding, diagnosis.remedies) == (Finding.OTHER_OPTIMUM, ())


@needs_real_files
def test_descent_on_one_huge_value_says_so_and_is_solved_exactly():
    table = pd.read_csv(REAL / "cases" / "one_huge_value.csv")
    X, y = table[["age", "score"]].to_numpy(), table["y"].to_numpy()
    run = train(X, y)
    finding, _, (remedy,), _ = diagnose(run)
    assert (finding, run.squeezed, remedy.action) == (Finding.SQUEEZED, "x2", Action.SOLVE_EXACTLY)
    after = train(X, y, Settings(**remedy.changes))
    assert after.model.coefficients[1] == pytest.approx(0.94074, abs=1e-5)

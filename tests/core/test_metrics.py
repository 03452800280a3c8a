from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics as peer
from sklearn.calibration import calibration_curve
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.proportion import proportion_confint

from core import (
    InputError,
    Settings,
    best_penalty,
    cross_validate,
    curves,
    metrics,
    split_rows,
    train,
)

from .problems import problem


@pytest.mark.parametrize("seed", range(8))
def test_metrics_and_curves_agree_with_scikit_learn_under_ties(seed):
    random = np.random.default_rng(seed)
    p = random.integers(0, 3 + 5 * seed, 80) / (3 + 5 * seed) * 0.97 + 0.0123
    y = random.random(80) < p
    counts, swept = metrics.confusion(y, p >= 0.5), curves.sweep(y, p)
    scorers = (peer.accuracy_score, peer.precision_score, peer.recall_score, peer.f1_score)
    ours = (counts.accuracy, counts.precision, counts.recall, counts.f1)
    assert ours == pytest.approx([scorer(y, p >= 0.5) for scorer in scorers])
    assert curves.roc_area(swept) == pytest.approx(peer.roc_auc_score(y, p))
    assert curves.average_precision(swept) == pytest.approx(peer.average_precision_score(y, p))
    assert metrics.brier_score(y, p) == pytest.approx(peer.brier_score_loss(y, p))
    bins = curves.calibration(y, p)
    assert np.allclose([bins.observed, bins.predicted], calibration_curve(y, p, n_bins=10))


def test_never_saying_yes_has_undefined_precision_and_the_baseline_accuracy():
    y = np.arange(10) == 0
    counts = metrics.always_guess(y, y)
    assert (counts.accuracy, counts.recall, np.isnan(counts.precision)) == (0.9, 0, True)


def test_a_column_of_labels_is_not_compared_with_every_row():
    assert metrics.confusion(np.array([[0], [1], [1]]), [0, 1, 1]).accuracy == 1


def test_intervals():
    assert metrics.wilson_interval(0.9, 20) == pytest.approx(
        proportion_confint(18, 20, method="wilson")
    )
    low, high = curves.roc_area_interval(0.893, 51, 58)  # Hanley and McNeil's example: error 0.032
    assert (high - low) / 3.92 == pytest.approx(0.032, abs=1e-3)
    assert curves.roc_area_interval(1.0, 3, 3)[0] < 0.9


def test_bulk_scores_equal_those_of_each_frames_model():
    X, y = problem(0, rows=9001)
    run = train(X, y, Settings(steps=30))
    scores = metrics.score_frames(run.model.preparation, run.path, X, y == 1, 0.4, ["log_loss"])
    assert scores.costs["log_loss"] == pytest.approx(run.log_losses[run.frame_steps])
    for frame in (0, 1, -1):
        one = metrics.confusion(y, run.model_at(frame).predict(X, 0.4))
        assert [count[frame] for count in scores.counts] == list(one)


def test_costly_misses_lower_the_best_threshold():
    random = np.random.default_rng(0)
    p = random.random(100_000)
    y, grid = random.random(100_000) < p, np.arange(1, 100) / 100
    assert curves.best_threshold(y, p, grid, miss_cost=4) == pytest.approx(1 / 5, abs=0.02)
    assert curves.best_threshold(y, p, grid) == max(
        grid, key=lambda t: metrics.confusion(y, p >= t).f1
    )


def test_the_split_is_stratified_seeded_and_blind_to_which_class_is_positive():
    y = np.arange(10) >= 7
    training, test = split_rows(y)
    assert (y[training].sum(), len(training), y[test].sum(), len(test)) == (2, 7, 1, 3)
    assert (split_rows(~y)[1] == test).all()
    assert any((split_rows(y, seed=seed)[1] != test).any() for seed in (1, 2))
    assert split_rows(y[::-1], "ordered")[1].tolist() == [7, 8, 9]
    assert len(split_rows(y, "none")[1]) == 0
    with pytest.raises(InputError, match="sorted"):
        split_rows(y, "ordered")
    with pytest.raises(InputError, match="fewer than 2"):
        split_rows([0, 0, 0, 1])


def test_cross_validation_refits_the_preparation_in_each_fold():
    X, y = problem(1, rows=100)
    X[::7, 0], X[3, 1] = np.nan, 40
    ours = cross_validate(X, y, Settings(solver="newton", l2=0.1))
    steps = SimpleImputer(), StandardScaler(), LogisticRegression(C=1 / 8, tol=1e-10)
    folds = PredefinedSplit(ours.fold_of)
    theirs = cross_val_score(make_pipeline(*steps), X, y, cv=folds, scoring="neg_log_loss")
    assert ours.log_loss == pytest.approx(-theirs, abs=1e-6)
    assert np.ptp(np.bincount(ours.fold_of[y == 1])) <= 1
    with pytest.raises(InputError, match="rarest class has 2"):
        cross_validate(X, np.arange(100) < 2, Settings())


def test_the_best_penalty_is_strong_for_noise_and_weak_for_signal():
    X, y = problem(2, rows=100, columns=20)
    assert best_penalty(X, np.arange(100) % 2, Settings()).best >= 0.3
    X, y = problem(2, rows=3000)
    assert best_penalty(X, y, replace(Settings(), l2=1), penalty="l2").best <= 0.01


@pytest.mark.parametrize("seed", range(20))
def test_no_subject_is_on_both_sides_of_a_split_or_a_fold(seed):
    random = np.random.default_rng(seed)
    groups = random.integers(30, size=120) * 7
    y = random.random(120) < random.choice([0, 0.4, 1], 210)[groups]
    for method in ("stratified", "ordered"):
        training, test = split_rows(y, method, seed=seed, groups=groups)
        assert not set(groups[training]) & set(groups[test])
        assert 0.2 < len(set(groups[test])) / len(set(groups)) < 0.4
        assert (split_rows(~y, method, seed=seed, groups=groups)[1] == test).all()
    X = random.normal(size=(120, 2))
    folds = cross_validate(X, y, Settings(solver="newton", seed=seed), groups=groups)
    assert len(set(zip(groups, folds.fold_of, strict=True))) == len(set(groups))
    assert np.isfinite(folds.auc).all()

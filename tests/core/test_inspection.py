"""The numbers that figures ask the engine for, against independent calculations."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier

from core import Settings, train
from core.baseline import baseline
from core.inspection import mistakes, shortfall, start_with_scores
from core.odds import chance_of_winning


@pytest.mark.parametrize("share", [0.3, 0.7])
def test_the_baseline_is_scikit_learns_dummy(share):
    train_y, y = np.random.default_rng(0).random((2, 200)) < share
    dummy = DummyClassifier().fit(train_y[:, None], train_y)
    said, p = dummy.predict(y[:, None]), dummy.predict_proba(y[:, None])[:, 1]
    expected = {
        "accuracy": metrics.accuracy_score(y, said),
        "precision": metrics.precision_score(y, said, zero_division=np.nan),
        "recall": metrics.recall_score(y, said),
        "f1": metrics.f1_score(y, said),
        "auc": metrics.roc_auc_score(y, p),
        "log_loss": metrics.log_loss(y, p),
        "brier": metrics.brier_score_loss(y, p),
    }
    assert baseline(train_y, y) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("standardize", [True, False])
def test_a_start_gives_the_scores_that_it_was_made_for(standardize):
    X, y = np.array([[10.0], [20], [30], [50]]), [0, 1, 0, 1]
    model = train(X, y, Settings(standardize=standardize)).model
    start = tuple(start_with_scores(model, X[:2], np.array([-1.0, 3.0])))
    begun = train(X, y, Settings(standardize=standardize, start=start, steps=0)).model
    assert begun.scores(X[:2]) == pytest.approx([-1, 3])


def test_mistakes_come_most_confident_first():
    y, scores = np.array([True, False, True, False]), np.array([-1.0, 3, 2, -2])
    assert mistakes(y, scores, 0.5).tolist() == [1, 0]
    assert mistakes(y, scores, 0.99).tolist() == [0, 2]


def test_a_cost_within_two_percent_is_as_good_as_the_best():
    assert shortfall(0.505, 0.5).is_negligible and not shortfall(0.515, 0.5).is_negligible


def test_odds_at_and_between_the_ends():
    assert chance_of_winning(5, 8) == pytest.approx((5 / 13, 5 / 8, np.log(5 / 8)))
    assert chance_of_winning(2, 0) == (1, np.inf, np.inf)
    assert chance_of_winning(0, 2) == (0, 0, -np.inf)

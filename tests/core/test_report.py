import numpy as np
import pytest
from sklearn import metrics

from core import sigmoid
from core.report import report


def rows(count, seed):
    random = np.random.default_rng(seed)
    scores = random.normal(0, 2, count)
    return random.random(count) < sigmoid(scores), scores


def test_the_estimates_agree_with_scikit_learn():
    y, scores = rows(2000, 0)
    said = sigmoid(scores) >= 0.3
    by_label = (
        metrics.accuracy_score,
        metrics.precision_score,
        metrics.recall_score,
        metrics.f1_score,
    )
    expected = [score(y, said) for score in by_label]
    expected += [metrics.roc_auc_score(y, scores), metrics.log_loss(y, sigmoid(scores))]
    assert [e.value for e in report(y, scores, 0.3).estimates.values()] == pytest.approx(expected)


def test_the_intervals_cover_the_truth_about_95_times_in_100():
    truth = np.array([e.value for e in report(*rows(400_000, 0)).estimates.values()])
    small = np.array([list(report(*rows(150, seed)).estimates.values()) for seed in range(1, 401)])
    covered = ((small[..., 1] <= truth) & (truth <= small[..., 2])).mean(axis=0)
    assert ((covered > 0.9) & (covered < 0.99)).all()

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


def rare_positives(random, positives, negatives, gap, spread):
    y = np.arange(positives + negatives) < positives
    x = random.normal(size=len(y)) * np.where(y, spread, 1) + gap * y
    return y, gap * x - gap**2 / 2 + np.log(positives / negatives)


def coverage(truth, samples):
    """For each score, how often its interval holds the true value."""
    values = np.array([e.value for e in truth.estimates.values()])
    ends = np.array([list(each.estimates.values()) for each in samples])
    covered = (ends[..., 1] <= values) & (values <= ends[..., 2])
    return dict(zip(truth.estimates, covered.mean(axis=0), strict=True))


@pytest.mark.parametrize("negatives", [15, 285])
@pytest.mark.parametrize(("gap", "spread"), [(1, 1), (2.5, 1), (3.5, 1), (2.5, 2)])
def test_with_15_positives_auc_and_log_loss_are_covered_92_times_in_100(negatives, gap, spread):
    random = np.random.default_rng(0)
    truth = report(*rare_positives(random, 15_000, 1000 * negatives, gap, spread))
    samples = (report(*rare_positives(random, 15, negatives, gap, spread)) for _ in range(400))
    covered = coverage(truth, samples)
    assert covered["auc"] >= 0.92 and covered["log_loss"] >= 0.92


def test_intervals_allow_for_several_rows_of_one_subject():
    random = np.random.default_rng(0)

    def visits(subjects, grouped=True):
        groups = np.arange(6 * subjects) // 6
        y, scores = (part[groups] for part in rows(subjects, random.integers(2**31)))
        return report(y, scores + random.normal(0, 0.3, len(y)), groups=groups if grouped else None)

    truth = visits(40_000)
    assert min(coverage(truth, (visits(60) for _ in range(300))).values()) >= 0.92
    assert max(coverage(truth, (visits(60, False) for _ in range(100))).values()) < 0.8

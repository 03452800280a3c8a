"""Every figure for three or more classes, against scikit-learn."""

import numpy as np
import pytest
from sklearn import metrics

from core import Settings, train
from core.baseline import baseline
from core.class_report import class_mistakes, class_report
from core.curves import against_the_rest
from core.metrics import brier_score, score_frames
from core.softmax import softmax

BY_LABEL = {
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "f1": metrics.f1_score,
}


def rows(count, seed, lean=(0, 0, 0), spread=2):
    random = np.random.default_rng(seed)
    scores = random.normal(lean, spread, (count, len(lean)))
    return (scores + random.gumbel(size=scores.shape)).argmax(axis=1), scores


def expected(y, p):
    labels, said = range(p.shape[1]), p.argmax(axis=1)
    how = {"average": "macro", "zero_division": 0}
    return {
        "accuracy": metrics.accuracy_score(y, said),
        **{name: score(y, said, **how) for name, score in BY_LABEL.items()},
        "auc": np.mean([metrics.roc_auc_score(y == c, p[:, c]) for c in np.unique(y)]),
        "log_loss": metrics.log_loss(y, p, labels=labels),
    }


def without_class_2(y, scores):
    return y[y != 2], scores[y != 2]


CASES = {
    "three": rows(300, 0),
    "ten": rows(500, 1, np.linspace(0, 2, 10)),
    "never predicted": (rows(300, 2)[0], rows(300, 2)[1] - [0, 20, 0]),
    "absent": without_class_2(*rows(300, 3)),
    "absent and never predicted": rows(300, 4, (0, 0, -30)),
}


@pytest.mark.parametrize(("y", "scores"), CASES.values(), ids=CASES)
def test_the_report_agrees_with_scikit_learn(y, scores):
    p, labels, made = softmax(scores), range(scores.shape[1]), class_report(y, scores)
    said, wanted = p.argmax(axis=1), expected(y, p)
    assert {name: e.value for name, e in made.estimates.items()} == pytest.approx(wanted)
    assert all(e.low <= e.value <= e.high for e in made.estimates.values())
    assert (made.counts.cells == metrics.confusion_matrix(y, said, labels=labels)).all()
    for name, score in BY_LABEL.items():
        each = score(y, said, labels=labels, average=None, zero_division=np.nan)
        assert [one[name].value for one in made.each_class] == pytest.approx(each, nan_ok=True)
        assert getattr(made.counts.each_class, name) == pytest.approx(each, nan_ok=True)
        assert getattr(made.counts, name) == pytest.approx(wanted[name])
    areas = [metrics.roc_auc_score(y == c, p[:, c]) if c in y else np.nan for c in labels]
    assert [one["auc"].value for one in made.each_class] == pytest.approx(areas, nan_ok=True)
    assert brier_score(y, p) == pytest.approx(metrics.brier_score_loss(y, p, labels=labels))


@pytest.mark.parametrize("case", ["ten", "absent"])
def test_the_baseline_is_the_training_rows_shares(case):
    y, scores = CASES[case]
    train_y = rows(400, 9, np.linspace(1, 0, scores.shape[1]))[0]
    p = np.tile(np.bincount(train_y) / 400, (len(y), 1))
    brier = metrics.brier_score_loss(y, p, labels=range(p.shape[1]))
    assert baseline(train_y, y) == pytest.approx(expected(y, p) | {"brier": brier})


def test_rows_of_one_class_have_no_auc():
    estimates = class_report(np.ones(4, int), rows(4, 0)[1]).estimates
    assert [name for name, e in estimates.items() if np.isnan(e.value)] == ["auc"]


def test_sure_rows_keep_their_order():
    scores = np.array([[50.0, 0, 0], [900, 0, 0], [0, 1, 0], [60, 0, 0]])
    assert against_the_rest(scores)[:2, 0] == pytest.approx(np.array([50, 900]) - np.log(2))
    assert class_mistakes(np.ones(4, int), scores).tolist() == [1, 3, 0]


def test_every_frame_is_scored_as_its_own_model_would_be():
    y, X = rows(9000, 0, (0, 1, 0, -1))
    run = train(X, y, Settings(steps=8, start="random"))
    counts, costs = score_frames(run.model.preparation, run.path, X, y, losses=["log_loss", "mse"])
    for frame in (0, 3, 8):
        p = run.model_at(frame).predict_proba(X)
        assert (counts.cells[frame] == metrics.confusion_matrix(y, p.argmax(axis=1))).all()
        assert costs["log_loss"][frame] == pytest.approx(metrics.log_loss(y, p))
        assert costs["mse"][frame] == pytest.approx(metrics.brier_score_loss(y, p) / 2)


@pytest.mark.parametrize("copies", [1, 4])
def test_the_intervals_cover_the_truth_with_or_without_subjects(copies):
    lean = (1.5, 0, -1)
    truth = np.array([e.value for e in class_report(*rows(100_000, 0, lean)).estimates.values()])
    subjects = np.arange(100).repeat(copies)
    samples = (rows(100, seed, lean) for seed in range(1, 151))
    reports = (class_report(y[subjects], z[subjects], subjects) for y, z in samples)
    ends = np.array([list(each.estimates.values()) for each in reports])
    covered = ((ends[..., 1] <= truth) & (truth <= ends[..., 2])).mean(axis=0)
    assert (covered > 0.9).all() and (ends[..., 2] - ends[..., 1]).mean() < 0.25

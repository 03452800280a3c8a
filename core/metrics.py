"""How good the predictions are: for one model, or for every frame of a run at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Flags, Floats, Indices, Labels, as_labels, blocks, targets
from .intervals import Z_95
from .losses import LOSSES, log_odds
from .prepare.preparation import Preparation
from .softmax import loss_for


def _ratio(part: Floats, whole: Floats) -> Floats:
    """NaN where there is nothing to take a share of: undefined, which is not the same as 0."""
    with np.errstate(invalid="ignore"):
        return np.divide(part, whole)


class Confusion(NamedTuple):
    """The four counts: single numbers, or arrays with an entry for each frame or threshold."""

    true_positives: Floats
    false_positives: Floats
    false_negatives: Floats
    true_negatives: Floats

    @property
    def rows(self) -> Floats:
        return self.positives + self.negatives

    @property
    def positives(self) -> Floats:
        return self.true_positives + self.false_negatives

    @property
    def negatives(self) -> Floats:
        return self.false_positives + self.true_negatives

    @property
    def accuracy(self) -> Floats:
        return _ratio(self.true_positives + self.true_negatives, self.rows)

    @property
    def precision(self) -> Floats:
        return _ratio(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> Floats:
        return _ratio(self.true_positives, self.positives)

    @property
    def false_alarm_rate(self) -> Floats:
        return _ratio(self.false_positives, self.negatives)

    @property
    def f1(self) -> Floats:
        found = 2 * self.true_positives
        return _ratio(found, found + self.false_positives + self.false_negatives)


class ConfusionMatrix(NamedTuple):
    """The counts for three or more classes. Precision, recall and F1 are macro averages."""

    cells: Floats  # (actual class, predicted class), or one such matrix for each frame

    @property
    def rows(self) -> Floats:
        return self.cells.sum(axis=(-2, -1))

    @property
    def each_class(self) -> Confusion:
        """Each class against the rest, along the last axis."""
        right = self.cells.diagonal(axis1=-2, axis2=-1)
        predicted, actual = self.cells.sum(axis=-2), self.cells.sum(axis=-1)
        neither = self.rows[..., None] - predicted - actual + right
        return Confusion(right, predicted - right, actual - right, neither)

    @property
    def accuracy(self) -> Floats:
        return _ratio(self.cells.trace(axis1=-2, axis2=-1), self.rows)

    @property
    def precision(self) -> Floats:
        return self._macro_average(self.each_class.precision)

    @property
    def recall(self) -> Floats:
        return self._macro_average(self.each_class.recall)

    @property
    def f1(self) -> Floats:
        return self._macro_average(self.each_class.f1)

    def _macro_average(self, values: Floats) -> Floats:
        """An undefined value counts as 0, or a model would gain by never predicting a class."""
        occurs = self.cells.sum(axis=-1) + self.cells.sum(axis=-2) > 0
        return _ratio(np.nansum(values, axis=-1), occurs.sum(axis=-1))


Counts = Confusion | ConfusionMatrix


def from_alarms(true_positives: ArrayLike, false_positives: ArrayLike, y: Flags) -> Confusion:
    hits, false_alarms = np.asarray(true_positives, float), np.asarray(false_positives, float)
    positives = np.count_nonzero(y)
    return Confusion(hits, false_alarms, positives - hits, len(y) - positives - false_alarms)


def confusion(y: ArrayLike, predicted: ArrayLike) -> Confusion:
    labels = as_labels(y)
    said_yes = as_labels(predicted, len(labels))
    return from_alarms(np.sum(said_yes & labels), np.sum(said_yes & ~labels), labels)


def confusion_matrix(y: Labels, predicted: Indices, classes: int) -> ConfusionMatrix:
    """`predicted` is (n,), or (frames, n) for a matrix at each frame."""
    cell_of_row = np.atleast_2d(y * classes + predicted)
    cells = [np.bincount(frame, minlength=classes**2) for frame in cell_of_row]
    return ConfusionMatrix(np.array(cells, float).reshape(*predicted.shape[:-1], classes, classes))


def always_guess(train_y: Labels, y: Labels) -> Counts:
    """The baseline: answer with the training rows' commonest class, whatever the features say."""
    sizes = np.bincount(train_y)
    if len(sizes) > 2:
        return confusion_matrix(y, np.full(len(y), sizes.argmax()), len(sizes))
    return confusion(y, np.full(len(y), train_y.mean() >= 0.5))


def mean_cost(y: Labels, scores: Floats, loss: str = "log_loss") -> float:
    classes = 2 if scores.ndim == 1 else scores.shape[1]
    return float(loss_for(loss, classes).cost_and_slope(scores, targets(y, classes))[0].mean())


def brier_score(y: Labels, probabilities: Floats) -> float:
    """With a column for each class, a row's squared gaps are added up."""
    if probabilities.ndim == 2:
        gaps = probabilities - targets(y, probabilities.shape[1])
        return float(np.mean(np.sum(gaps**2, axis=1)))
    return float(np.mean((probabilities - y) ** 2))


def wilson_interval(share: float, rows: float) -> tuple[float, float]:
    """Where the true share probably lies (95%), given a share seen in this many rows."""
    if rows == 0:
        return np.nan, np.nan
    extra = Z_95**2 / rows
    half_width = np.sqrt(extra * share * (1 - share) + extra**2 / 4)
    low, high = (share + extra / 2 + np.array([-half_width, half_width])) / (1 + extra)
    return max(low, 0.0), min(high, 1.0)


class FrameScores(NamedTuple):
    counts: Counts
    costs: dict[str, Floats]


def score_frames(
    preparation: Preparation,
    path: Floats,
    X: Floats,
    y: Labels,
    threshold: float = 0.5,
    losses: Sequence[str] = (),
) -> FrameScores:
    """The counts, and any costs asked for, of every set of weights in `path`, in one pass.

    With three or more classes there is no threshold: the highest score wins.
    """
    if path.ndim == 3:
        return _score_softmax_frames(preparation, path, X, y, losses)
    cut = log_odds(threshold)
    alarms, hits = np.zeros(len(path)), np.zeros(len(path))
    costs = {loss: np.zeros(len(path)) for loss in losses}
    for block in blocks(len(X), max(path.shape)):
        z = path @ preparation.transform(X[block])
        # Eight answers to a byte, so that counting them takes an eighth of the time.
        said_yes = np.packbits(z >= cut, axis=1)
        alarms += np.bitwise_count(said_yes).sum(axis=1)
        hits += np.bitwise_count(said_yes & np.packbits(y[block])).sum(axis=1)
        for loss, total in costs.items():
            total += LOSSES[loss].cost_and_slope(z, y[block].astype(float))[0].sum(axis=1) / len(X)
    return FrameScores(from_alarms(hits, alarms - hits, y), costs)


def _score_softmax_frames(
    preparation: Preparation, path: Floats, X: Floats, y: Labels, losses: Sequence[str]
) -> FrameScores:
    frames, terms, classes = path.shape
    weights = np.ascontiguousarray(path.T)
    cells = np.zeros((frames, classes, classes))
    costs = {loss: np.zeros(frames) for loss in losses}
    for block in blocks(len(X), max(frames * classes, terms)):
        # (frames, rows, classes), with one class after another in memory, as softmax likes it
        z = (preparation.transform(X[block]).T @ weights).T
        cells += confusion_matrix(y[block], z.argmax(axis=-1), classes).cells
        for loss, total in costs.items():
            each, _ = loss_for(loss, classes).cost_and_slope(z, targets(y[block], classes))
            total += each.sum(axis=1) / len(X)
    return FrameScores(ConfusionMatrix(cells), costs)

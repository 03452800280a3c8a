"""The numbers inside a run with several classes. A `path` is (frames, k, K)."""

import numpy as np

from .arrays import Floats, Indices, Labels, class_count, targets
from .inspection import RowSums
from .losses import log_odds, sigmoid
from .model import Model
from .softmax import softmax


def class_scores(model: Model, path: Floats, X: Floats) -> Floats:
    """(frames, rows, K): the scores that the model would give at each frame."""
    return model.preparation.transform(X).T @ path


def of_own_class(values: Floats, y: Indices) -> Floats:
    """From (..., rows, K), each row's entry for its own class."""
    return values[..., np.arange(len(y)), y]


def margins(scores: Floats, y: Indices) -> Floats:
    """Each row's score for its own class, minus its highest score for any other class."""
    is_own = y[:, None] == np.arange(scores.shape[-1])
    return of_own_class(scores, y) - np.where(is_own, -np.inf, scores).max(axis=-1)


def confidence(margin: Floats) -> Floats:
    """(p - q) / (p + q) for the two most likely classes: 0 at a tie, and near 1 far from it."""
    return 2 * sigmoid(margin) - 1


def log_odds_against_first(scores: Floats) -> Floats:
    """log(p of each class / p of the first class)."""
    return scores - scores[..., :1]


def in_triangle(scores: Floats, corners: Floats) -> Floats:
    """Each row's place is the mean of the three corners, weighted by its three probabilities."""
    return softmax(scores) @ corners


def class_means(X: Floats, y: Labels) -> Floats:
    """(K, columns): the average row of each class. A missing cell counts as 0."""
    belongs = targets(y, class_count(y)).T
    return belongs @ np.nan_to_num(X) / belongs.sum(axis=1, keepdims=True)


def own_class_sums(model: Model, path: Floats, X: Floats, y: Indices) -> RowSums:
    """Each row's numbers for its own class, whose target is 1."""
    z = class_scores(model, path, X)
    p, slopes = softmax(z), model.loss.cost_and_slope(z, targets(y, model.classes))[1]
    return RowSums(*(of_own_class(each, y) for each in (z, p, p - 1, slopes)))


def log_odds_against(p: Floats) -> Floats:
    """log((1 - p) / p)."""
    return -log_odds(p.clip(1e-15, 1 - 1e-15))

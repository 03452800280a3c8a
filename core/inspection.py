"""The numbers inside a run, for the figures that show them. All come from the engine's own code."""

from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats, Indices, blocks
from .losses import LOSSES, Loss, log_odds, sigmoid
from .model import Model
from .prepare.preparation import class_weights, objective_for
from .run import Run
from .softmax import centred
from .solvers import DESCENT

AS_GOOD_AS_THE_BEST = 0.02  # a share of the best cost


def costs_at(model: Model, X: Floats, y: Flags, weights: Floats, rows: Indices) -> Floats:
    """The cost that `model` is trained on, for each row of `weights`, estimated from some rows."""
    terms = model.preparation.transform(X[rows]).T
    objective = objective_for(terms, y[rows], model.preparation, model.settings)
    emphasis = class_weights(y)[rows] if model.settings.balanced else None
    costs = [
        objective.loss.cost_and_slope(weights[some] @ terms.T, objective.y)[0]
        for some in blocks(len(weights), len(rows))
    ]
    means = np.concatenate([np.average(each, axis=1, weights=emphasis) for each in costs])
    return means + np.array([objective.penalty(w) for w in weights])


def scores_along(model: Model, path: Floats, X: Floats) -> Floats:
    """(sets of weights, rows): the scores that the model would give with each set in `path`."""
    return path @ model.preparation.transform(X)


def slope_sizes(loss: Loss, wrongness: Floats) -> Floats:
    """The size of a row's share of the gradient when its score is this far on the wrong side."""
    return loss.cost_and_slope(wrongness, np.zeros(1))[1]


class RowSums(NamedTuple):
    """Each is (sets of weights, rows)."""

    z: Floats
    p: Floats
    error: Floats
    slope: Floats


def row_sums(model: Model, path: Floats, X: Floats, y: Flags) -> RowSums:
    z = scores_along(model, path, X)
    slope = LOSSES[model.settings.loss].cost_and_slope(z, y.astype(float))[1]
    return RowSums(z, sigmoid(z), sigmoid(z) - y, slope)


class WeightSums(NamedTuple):
    """Each is (frames, k), or (frames, k, K) for several classes, in the units being trained."""

    weights: Floats
    gradients: Floats
    updates: Floats


def is_plain_descent(run: Run) -> bool:
    """Whether each step is exactly -rate * gradient."""
    settings = run.model.settings
    return settings.solver == DESCENT.name and not settings.batch_size and not settings.l1


def weight_sums(run: Run, frames: Indices) -> WeightSums:
    """For another solver than plain descent, an update is the move to the next of these frames."""
    units = run.model.preparation.units(run.model.settings.standardize)
    weights, gradients = units.weights(run.path[frames]), units.gradient(run.gradients[frames])
    if run.learning_rate and is_plain_descent(run):
        return WeightSums(weights, gradients, -run.learning_rate * gradients)
    return WeightSums(weights, gradients, np.diff(weights, axis=0, append=weights[-1:]))


def line_height(scores: Floats) -> Floats:
    """The normal equation's line on the scale of the labels. It is solved for 4 (y - 1/2)."""
    return scores / 4 + 0.5


def feature_influence(model: Model, X: Floats) -> Floats:
    """For each column: the standard deviation, over these rows, of its part of the score.

    With several classes, the variance is averaged over their scores.
    """
    terms, sources = model.preparation.transform(X), model.preparation.sources
    uses = np.array([[column in source for source in sources] for column in range(X.shape[1])])
    each_class = np.atleast_2d(centred(model.weights).T)
    return np.sqrt(np.mean([((uses * w) @ terms).var(axis=1) for w in each_class], axis=0))


def weight_sizes(model: Model) -> Floats:
    """For each term: the size of its standardised weight, or of its largest among the classes."""
    return np.abs(model.weights).reshape(len(model.weights), -1).max(axis=1)


def heaviest_weights(model: Model, most: int) -> list[int]:
    """The places of the intercept and of the largest standardised weights, in order."""
    size = np.where(model.preparation.penalised, weight_sizes(model), np.inf)
    return sorted(np.argsort(-size, kind="stable")[:most].tolist())


def trained_weights(model: Model, standardised: Floats) -> Floats:
    """The same weights in the units being trained, which are those of `Settings.start`."""
    return model.preparation.units(model.settings.standardize).weights(standardised)


def start_with_scores(model: Model, X: Floats, scores: Floats) -> Floats:
    """The starting weights that give these rows these scores."""
    terms = model.preparation.transform(X).T
    return trained_weights(model, np.linalg.lstsq(terms, scores)[0].astype(float))


def rises_with(column: Floats, y: Flags) -> bool:
    """Whether the positive rows tend to have the larger values."""
    return bool(np.nansum(column * (y - y.mean())) >= 0)


class Shortfall(NamedTuple):
    """How a cost compares with the best one."""

    gap: float
    closeness: float  # from 0 to 1, which is the optimum
    is_negligible: bool


def shortfall(cost: float, best: float) -> Shortfall:
    gap = max(cost - best, 0.0)
    return Shortfall(gap, best / max(cost, 1e-12), gap < AS_GOOD_AS_THE_BEST * best)


def mistakes(y: Flags, scores: Floats, threshold: float) -> Indices:
    """The rows that are predicted wrongly, the most confidently wrong first."""
    wrong = np.flatnonzero((scores >= log_odds(threshold)) != y)
    return wrong[np.argsort(np.where(y, scores, -scores)[wrong], kind="stable")]

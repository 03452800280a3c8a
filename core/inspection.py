"""The numbers inside a run, for the figures that show them. All come from the engine's own code."""

from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats, Indices, blocks
from .losses import LOSSES, Loss, sigmoid
from .model import Model
from .prepare.preparation import class_weights, objective_for
from .run import Run
from .solvers import DESCENT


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
    return means + objective.penalty(weights)


def slope_sizes(loss: Loss, wrongness: Floats) -> Floats:
    """How hard a row pulls on the gradient when its score is this far on the wrong side."""
    return loss.cost_and_slope(wrongness, np.zeros(1))[1]


class RowSums(NamedTuple):
    """Each is (sets of weights, rows)."""

    z: Floats
    p: Floats
    error: Floats
    slope: Floats


def row_sums(model: Model, path: Floats, X: Floats, y: Flags) -> RowSums:
    z = path @ model.preparation.transform(X)
    slope = LOSSES[model.settings.loss].cost_and_slope(z, y.astype(float))[1]
    return RowSums(z, sigmoid(z), sigmoid(z) - y, slope)


class WeightSums(NamedTuple):
    """Each is (frames, weights), in the units being trained."""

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

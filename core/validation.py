"""Cross-validation: score each row with a model that was prepared and trained without it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Indices, Labels, Progress, as_training_rows, class_count, part_of
from .curves import roc_area, sweep
from .exact.landscape import Landscape
from .exact.optimum import optima_in_turn
from .metrics import mean_cost
from .prepare.encoding import Column
from .prepare.preparation import objective_for, prepare
from .prepare.split import assign_folds, most_folds
from .settings import Settings
from .softmax import softmax
from .solvers import NEWTON
from .training import train

STRENGTHS = tuple(float(f"{10 ** (power / 2):.1g}") for power in range(0, -11, -1))
FOLDS = 5
UNTUNED_L2 = 0.1


class Folds(NamedTuple):
    """One figure for each fold, and each row's fold and held-out score."""

    log_loss: Floats
    accuracy: Floats
    auc: Floats
    fold_of: Indices
    scores: Floats


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings,
    columns: Sequence[Column] | None = None,
    folds: int = FOLDS,
    progress: Progress | None = None,
    groups: ArrayLike | None = None,
) -> Folds:
    features, labels = as_training_rows(X, y)
    fold_of = assign_folds(labels, folds, settings.seed, groups)
    classes = class_count(labels)
    scores = np.empty(len(labels) if classes == 2 else (len(labels), classes))
    figures = []
    for fold in range(folds):
        held = fold_of == fold
        part = part_of(progress, fold, folds)
        model = train(features[~held], labels[~held], settings, columns, part).model
        z, truth = model.scores(features[held]), labels[held]
        scores[held] = z
        figures.append((mean_cost(truth, z), *_accuracy_and_area(truth, z)))
    log_loss, accuracies, areas = np.array(figures).T
    return Folds(log_loss, accuracies, areas, fold_of, scores)


def _accuracy_and_area(y: Labels, z: Floats) -> tuple[float, float]:
    """With three or more classes, the area is the mean for each class against the rest."""
    if z.ndim == 1:
        return float(np.mean((z >= 0) == y)), roc_area(sweep(y, z))
    p = softmax(z)
    areas = [roc_area(sweep(y == each, p[:, each])) for each in np.unique(y)]
    return float(np.mean(z.argmax(axis=1) == y)), float(np.mean(areas))


class PenaltySearch(NamedTuple):
    strengths: Floats
    log_loss: Floats  # (strengths, folds)

    @property
    def best(self) -> float:
        return float(self.strengths[self.log_loss.mean(axis=1).argmin()])


def best_penalty(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings,
    columns: Sequence[Column] | None = None,
    penalty: str = "l2",
    folds: int = FOLDS,
    progress: Progress | None = None,
    groups: ArrayLike | None = None,
) -> PenaltySearch:
    """The held-out log-loss of the optimum at each strength of "l2" or "l1"."""
    features, labels = as_training_rows(X, y)
    fold_of = assign_folds(labels, folds, settings.seed, groups)
    exact = solved_exactly(settings)
    trials = [
        replace(exact, l1=strength) if penalty == "l1" else replace(exact, l2=strength)
        for strength in STRENGTHS
    ]
    results = []
    for fold in range(folds):
        held = fold_of == fold
        kept_y, held_y = labels[~held], labels[held]
        preparation, objective = prepare(features[~held], kept_y, exact, columns)
        costs = [Landscape(objective_for(objective.X, kept_y, preparation, t)) for t in trials]
        optima = optima_in_turn(costs, part_of(progress, fold, folds))
        held_terms = preparation.transform(features[held]).T
        results.append([mean_cost(held_y, held_terms @ weights) for weights in optima])
    return PenaltySearch(np.array(STRENGTHS), np.array(results).T)


def usual_folds(y: Labels, groups: ArrayLike | None = None) -> int:
    """Five, or fewer where a class is too small for that."""
    return min(FOLDS, most_folds(y, groups))


def penalty_for_separated(
    X: Floats,
    y: Labels,
    settings: Settings,
    columns: Sequence[Column] | None = None,
    progress: Progress | None = None,
    groups: ArrayLike | None = None,
) -> tuple[float, bool]:
    """An L2 strength that gives separated rows an optimum, and whether it was cross-validated."""
    folds = usual_folds(y, groups)
    if folds < 2:
        return UNTUNED_L2, False
    return best_penalty(X, y, settings, columns, "l2", folds, progress, groups).best, True


def solved_exactly(settings: Settings) -> Settings:
    """The same cost on the same terms, solved to its optimum."""
    return replace(
        settings,
        solver=NEWTON.name,
        learning_rate=None,
        batch_size=None,
        start="zeros",
        steps=200,
        tolerance=1e-7,
    )

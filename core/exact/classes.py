"""What Newton's method does differently with three or more classes.

Its matrices need the (k, K) weights in one line: the K weights of the first term, then the next.
"""

import numpy as np

from ..arrays import COPY_CELLS, Flags, Floats, Indices, blocks
from ..objective import Objective
from ..softmax import centred


def margins(objective: Objective, w: Floats) -> Floats:
    """(K - 1, n): how far each row's own class leads each of its rivals."""
    z, is_own = objective.X @ w, objective.y == 1
    return z[is_own] - z[~is_own].reshape(len(z), -1).T


def curvature(objective: Objective, w: Floats) -> Floats:
    """Each pair of classes bends the cost as two classes do, along the difference of weights."""
    count, (width, classes) = len(objective.y), w.shape
    a, b = np.triu_indices(classes, 1)
    by_pair = np.zeros((len(a) * width, width))
    for rows in blocks(count, len(by_pair), COPY_CELLS):
        X = np.asarray(objective.X[rows])
        bends = objective.loss.curvature(X @ w).T
        if objective.class_weights is not None:
            bends = bends * objective.class_weights[rows]
        by_pair += (bends[:, None] * X.T).reshape(len(by_pair), -1) @ X
    total = np.zeros((width, classes, width, classes))
    total[:, a, :, b] = total[:, b, :, a] = by_pair.reshape(-1, width, width) / -count
    # Moving all classes together bends nothing, and that gives each class's own part.
    own = np.arange(classes)
    total[:, own, :, own] = -total.sum(axis=3).swapaxes(0, 1)
    return total.reshape(w.size, w.size)


def curvature_at_zero(objective: Objective, gram: Floats) -> Floats:
    """Every row and every pair of classes bends alike."""
    classes = objective.y.shape[1]
    bend = objective.loss.curvature(np.zeros((1, classes)))[0, 0]
    return np.kron(gram, bend * (classes * np.eye(classes) - 1)).astype(float, copy=False)


def free_weights(objective: Objective, terms: Indices) -> Indices:
    """The weights of these terms, less class 0's where that is needed to pin the others down."""
    free = np.zeros((objective.X.shape[1], objective.classes), dtype=bool)
    free[terms] = True
    free[_floating_terms(objective), 0] = False
    return np.flatnonzero(free)


def shared_out(objective: Objective, moves: Floats) -> Floats:
    """The same step, in which class 0 moves like any other."""
    step = moves.reshape(-1, objective.classes)
    return np.where(_floating_terms(objective)[:, None], centred(step), step)


def _floating_terms(objective: Objective) -> Flags:
    """Those with no penalty: one number can be added to all their K weights at no cost."""
    floating = np.ones(objective.X.shape[1], dtype=bool)
    for strength in (objective.l2, objective.l1):
        if strength is not None:
            floating &= strength[:, 0] == 0
    return floating

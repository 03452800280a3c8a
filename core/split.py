"""Which rows train the model, and which are held back to test it."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Flags, Indices, as_labels
from .errors import InputError

SPLITS = ("stratified", "ordered", "none")


def split_rows(
    y: ArrayLike, method: str = "stratified", test_share: float = 0.3, seed: int = 0
) -> tuple[Indices, Indices]:
    """The training rows and the test rows, each in file order."""
    labels = as_labels(y)
    if method not in SPLITS or not 0 < test_share < 1:
        raise InputError(f"The split must be one of {', '.join(SPLITS)}, with a share below 1.")
    held_back = np.zeros(len(labels), dtype=bool)
    if method == "ordered":
        held_back[round(len(labels) * (1 - test_share)) :] = True
        if len(np.unique(labels[~held_back])) < 2:
            raise InputError(
                "The first rows hold only one class, so the file is probably sorted. "
                "Use the random split."
            )
    if method == "stratified":
        for members in _shuffled_classes(labels, seed):
            if len(members) < 2:
                raise InputError(
                    "One class has fewer than 2 rows, too few to both train and test on. "
                    "Add rows, or choose no test set."
                )
            size = min(max(round(len(members) * test_share), 1), len(members) - 1)
            held_back[members[:size]] = True
    return np.flatnonzero(~held_back), np.flatnonzero(held_back)


def assign_folds(labels: Flags, folds: int, seed: int) -> Indices:
    """A fold number for each row, dealt like cards so that each fold gets its share of a class."""
    classes = _shuffled_classes(labels, seed)
    rarest = min(len(members) for members in classes)
    if not 2 <= folds <= rarest:
        raise InputError(
            f"Cross-validation needs at least 2 folds and a row of each class in every one. "
            f"The rarer class has {rarest}, and {folds} folds were asked for."
        )
    fold_of = np.empty(len(labels), dtype=np.intp)
    fold_of[np.concatenate(classes)] = np.arange(len(labels)) % folds
    return fold_of


def _shuffled_classes(labels: Flags, seed: int) -> list[Indices]:
    # One shuffle serves both classes, so the split is the same whichever counts as positive.
    order = np.random.default_rng(seed).permutation(len(labels))
    return [order[~labels[order]], order[labels[order]]]

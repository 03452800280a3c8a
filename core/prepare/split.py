"""Which rows train the model, and which are held back to test it.

What is dealt out is a unit: a row, or all the rows of one subject. A subject on both sides would
let the model be tested on someone it already knows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Flags, Indices, as_groups, as_labels
from ..errors import InputError

SPLITS = ("stratified", "ordered", "none")


class _Units(NamedTuple):
    of_row: Indices
    has_negative: Flags
    has_positive: Flags
    noun: str

    @property
    def in_rarer_class(self) -> int:
        return int(min(self.has_negative.sum(), self.has_positive.sum()))

    def shuffled(self, seed: int) -> list[Indices]:
        """The units with only negative rows, with both kinds, and with only positive rows."""
        # One shuffle serves both classes, so the split is the same whichever counts as positive.
        order = np.random.default_rng(seed).permutation(len(self.has_positive))
        negative, positive = self.has_negative[order], self.has_positive[order]
        return [order[~positive], order[negative & positive], order[~negative]]


def _units(labels: Flags, groups: ArrayLike | None) -> _Units:
    if groups is None:
        return _Units(np.arange(len(labels)), ~labels, labels, "row")
    ids = as_groups(groups, len(labels))
    return _Units(ids, np.bincount(ids, ~labels) > 0, np.bincount(ids, labels) > 0, "subject")


def split_rows(
    y: ArrayLike,
    method: str = "stratified",
    test_share: float = 0.3,
    seed: int = 0,
    groups: ArrayLike | None = None,
) -> tuple[Indices, Indices]:
    """The training rows and the test rows, each in file order."""
    labels = as_labels(y)
    if method not in SPLITS or not 0 < test_share < 1:
        raise InputError(f"The split must be one of {', '.join(SPLITS)}, with a share below 1.")
    units = _units(labels, groups)
    held_back = np.zeros(len(units.has_positive), dtype=bool)
    if method == "ordered":
        held_back[round(len(held_back) * (1 - test_share)) :] = True
        if not (units.has_negative[~held_back].any() and units.has_positive[~held_back].any()):
            raise InputError(
                "The first rows hold only one class, so the file is probably sorted. "
                "Use the random split."
            )
    if method == "stratified":
        if units.in_rarer_class < 2:
            raise InputError(
                f"One class has fewer than 2 {units.noun}s, too few to both train and test on. "
                "Add rows, or choose no test set."
            )
        for members in units.shuffled(seed):
            size = min(max(round(len(members) * test_share), 1), len(members) - 1)
            held_back[members[:size]] = True
    is_test = held_back[units.of_row]
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)


def most_folds(labels: Flags, groups: ArrayLike | None = None) -> int:
    """With more, some fold would lack a class."""
    return _units(labels, groups).in_rarer_class


def assign_folds(labels: Flags, folds: int, seed: int, groups: ArrayLike | None = None) -> Indices:
    """A fold number for each row, dealt like cards so that each fold gets its share of a class."""
    units = _units(labels, groups)
    if not 2 <= folds <= units.in_rarer_class:
        raise InputError(
            f"Cross-validation needs at least 2 folds and a {units.noun} of each class in every "
            f"one. The rarer class has {units.in_rarer_class}, and {folds} folds were asked for."
        )
    order = np.concatenate(units.shuffled(seed))
    fold_of = np.empty(len(order), dtype=np.intp)
    fold_of[order] = np.arange(len(order)) % folds
    return fold_of[units.of_row]

"""Which rows train the model, and which are held back to test it.

What is dealt out is a unit: a row, or all the rows of one subject. A subject on both sides would
let the model be tested on someone it already knows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Flags, Indices, Labels, as_classes, as_groups, class_count
from ..errors import InputError

SPLITS = ("stratified", "ordered", "none")


class _Units(NamedTuple):
    of_row: Indices
    holds: Flags  # (classes, units): whether the unit has a row of that class
    noun: str

    @property
    def in_rarest_class(self) -> int:
        return int(np.count_nonzero(self.holds, axis=1).min())

    def shuffled(self, seed: int) -> list[Indices]:
        """In groups that are alike: for two classes, the negative, the mixed and the positive."""
        # One shuffle serves all classes, so the split is the same however they are numbered.
        order = np.random.default_rng(seed).permutation(self.holds.shape[1])
        classes = len(self.holds)
        codes = np.arange(classes, dtype=np.int16)[:, None]
        lowest = np.where(self.holds, codes, classes).min(axis=0)
        highest = np.where(self.holds, codes, 0).max(axis=0)
        kinds = (lowest * classes + highest)[order]
        return [order[kinds == kind] for kind in np.flatnonzero(np.bincount(kinds))]


def _units(labels: Labels, groups: ArrayLike | None) -> _Units:
    of_class = np.array([labels == each for each in range(class_count(labels))])
    if groups is None:
        return _Units(np.arange(len(labels)), of_class, "row")
    ids = as_groups(groups, len(labels))
    return _Units(ids, np.array([np.bincount(ids, rows) > 0 for rows in of_class]), "subject")


def split_rows(
    y: ArrayLike,
    method: str = "stratified",
    test_share: float = 0.3,
    seed: int = 0,
    groups: ArrayLike | None = None,
) -> tuple[Indices, Indices]:
    """The training rows and the test rows, each in file order."""
    labels = as_classes(y)
    if method not in SPLITS or not 0 < test_share < 1:
        raise InputError(f"The split must be one of {', '.join(SPLITS)}, with a share below 1.")
    units = _units(labels, groups)
    held_back = np.zeros(units.holds.shape[1], dtype=bool)
    if method == "ordered":
        held_back[round(len(held_back) * (1 - test_share)) :] = True
        if not units.holds[:, ~held_back].any(axis=1).all():
            fault = "hold only one class" if len(units.holds) == 2 else "lack one of the classes"
            raise InputError(
                f"The first rows {fault}, so the file is probably sorted. Use the random split."
            )
    if method == "stratified":
        if units.in_rarest_class < 2:
            raise InputError(
                f"One class has fewer than 2 {units.noun}s, too few to both train and test on. "
                "Add rows, or choose no test set."
            )
        for members in units.shuffled(seed):
            size = min(max(round(len(members) * test_share), 1), len(members) - 1)
            held_back[members[:size]] = True
        for has_class in units.holds:  # subjects of several classes can take all of one with them
            if held_back[has_class].all():
                held_back[has_class.argmax()] = False
    is_test = held_back[units.of_row]
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)


def most_folds(labels: Labels, groups: ArrayLike | None = None) -> int:
    """With more, some fold would lack a class."""
    return _units(labels, groups).in_rarest_class


def assign_folds(labels: Labels, folds: int, seed: int, groups: ArrayLike | None = None) -> Indices:
    """A fold number for each row, dealt like cards so that each fold gets its share of a class."""
    units = _units(labels, groups)
    if not 2 <= folds <= units.in_rarest_class:
        raise InputError(
            f"Cross-validation needs at least 2 folds and a {units.noun} of each class in every "
            f"one. The rarest class has {units.in_rarest_class}, and {folds} folds were asked for."
        )
    order = np.concatenate(units.shuffled(seed))
    fold_of = np.empty(len(order), dtype=np.intp)
    fold_of[order] = np.arange(len(order)) % folds
    if any(np.ptp(fold_of[has_class]) == 0 for has_class in units.holds):
        raise InputError("One class has too few subjects for cross-validation.")
    return fold_of[units.of_row]

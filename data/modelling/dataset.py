"""A Table and the visitor's choices as the arrays that `core` trains and tests on."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core import Column, InputError, split_rows
from core.arrays import Flags, Floats, Indices
from core.columns import label_of
from core.terms import FEW_LEVELS, MOST_LEVELS, polynomial_terms
from data.limits import limits, refuse_above
from data.phrases import listed, quoted
from data.reading.labels import level_codes
from data.table import Table

from .roles import copies_of
from .target import MOST_CLASSES, classes_of, guess_cut, guess_positive, guess_target


@dataclass(frozen=True)
class Choices:
    """None leaves the choice to a guess."""

    target: str | None = None
    positive: tuple[str, ...] | None = None  # these classes against the rest
    cut: float | None = None  # for a numeric target: positive at or above this
    features: tuple[str, ...] | None = None
    row: str | None = None  # what a row stands for: one of cases.ROW_KINDS
    row_column: str | None = None  # the column of counts, trials, failures or subjects
    drop_missing: bool = False  # rather than fill the cells
    missing: tuple[tuple[str, str], ...] = ()  # (column, a value that stands for "unknown")
    unpooled: tuple[str, ...] = ()
    split: str = "stratified"
    test_share: float = 0.3
    split_seed: int = 0
    added: tuple[tuple[float, ...], ...] = ()  # training points placed by hand: (x1, x2, label)
    removed: tuple[int, ...] = ()  # lines of the file


class Question(NamedTuple):
    """What is predicted from what, once every guess has been made."""

    target: str
    classes: dict[str, int] | None  # the rows in each; None for a numeric target
    positive: tuple[str, ...]
    cut: float | None
    features: tuple[str, ...]
    left_out: dict[str, str]

    @property
    def class_names(self) -> tuple[str, str]:
        """Negative, then positive."""
        if self.classes is None:
            return f"below {label_of(self.cut)}", f"{label_of(self.cut)} or more"
        rest = [label for label in self.classes if label not in self.positive]
        positive = " or ".join(self.positive)
        return rest[0] if len(rest) == 1 else f"not {positive}", positive


class Part(NamedTuple):
    X: Floats
    y: Flags
    lines: Indices  # in the file; points added by hand count down from -1


@dataclass(frozen=True, eq=False)
class Dataset:
    question: Question
    choices: Choices
    columns: tuple[Column, ...]
    train: Part
    test: Part  # may have no rows
    lines_without_target: Indices
    incomplete_rows: int  # dropped or filled, as the choices say

    @property
    def parts(self) -> dict[str, Part]:
        return {"train": self.train} | ({"test": self.test} if len(self.test.y) else {})

    @property
    def row_count(self) -> int:
        return len(self.train.y) + len(self.test.y)

    @property
    def judged_on(self) -> str:
        return list(self.parts)[-1]

    def count_terms(self, degree: int) -> int:
        """At most this many weights, worked out before any memory is spent on them."""
        return _count_terms(self.columns, degree)


def column_of(table: Table, name: str, choices: Choices) -> "pd.Series[Any]":
    """With the values that the visitor marked as missing taken out."""
    column = table.frame[name]
    marked = [value for where, value in choices.missing if where == name]
    if not marked:
        return column
    values = pd.to_numeric(marked, errors="coerce") if table.is_numeric(name) else marked
    return column.mask(column.isin(list(values)))


def pose_question(table: Table, choices: Choices) -> Question:
    """Never fails, so that the controls can always be shown and a bad choice undone."""
    names = list(table.frame.columns)
    target = choices.target if choices.target in names else None
    target = target or guess_target(table.frame, table.left_out)
    column = column_of(table, target, choices)
    classes = classes_of(column)
    positive: tuple[str, ...] = ()
    cut = None
    if classes is None:
        cut = guess_cut(column) if choices.cut is None else choices.cut
    elif choices.positive is None:
        positive = guess_positive(classes)
    else:
        positive = tuple(label for label in classes if label in choices.positive)
    question = Question(target, classes, positive, cut, (), {})
    answers = pd.Series(labels_of(column, question)).where(column.notna())
    copies = copies_of(target, table.frame, answers)
    left_out = dict.fromkeys(copies, f"it is a copy of {quoted(target)}") | table.left_out
    left_out.pop(target, None)
    usual = [name for name in names if name not in left_out]
    wanted = usual if choices.features is None else dict.fromkeys(choices.features)
    features = tuple(name for name in wanted if name in table.frame and name != target)
    return question._replace(features=features, left_out=left_out)


def labels_of(column: "pd.Series[Any]", question: Question) -> Flags:
    if question.cut is not None:
        return (column >= question.cut).to_numpy(bool)
    kind = float if column.dtype.kind == "f" else str
    return column.isin([kind(label) for label in question.positive]).to_numpy(bool)


def check_target(question: Question) -> None:
    if question.classes is None:
        return
    name, count = quoted(question.target), len(question.classes)
    if count < 2:
        only = (
            f"only one class, {listed(map(quoted, question.classes), 1)}" if count else "no values"
        )
        raise InputError(f"The target {name} has {only}. A model needs two classes to tell apart.")
    if count > MOST_CLASSES:
        raise InputError(
            f"The target {name} has {count:,} different labels, too many to be classes. "
            "Choose another target."
        )
    if len(question.positive) in (0, count):
        raise InputError("Choose at least one positive class, and leave at least one out.")


def build_dataset(table: Table, choices: Choices, question: Question | None = None) -> Dataset:
    question = question or pose_question(table, choices)
    check_target(question)
    if not question.features:
        raise InputError("Choose at least one feature to predict from.")
    columns, cells = zip(
        *(_encode(table, name, choices) for name in question.features), strict=True
    )
    refuse_large_matrix(len(table.frame), _count_terms(columns, 1))
    target = column_of(table, question.target, choices)
    known, lines = target.notna().to_numpy(), table.lines.to_numpy()
    incomplete = known & np.logical_or.reduce([np.isnan(column) for column in cells])
    rows = np.flatnonzero(known & ~incomplete if choices.drop_missing else known)
    y = labels_of(target, question)
    _require_both_classes(y[rows], question, choices)

    def part(chosen: Indices) -> Part:
        # Points are removed after the split, so that taking one away does not reshuffle the rest.
        kept = chosen[~np.isin(lines[chosen], choices.removed)] if choices.removed else chosen
        return Part(np.column_stack([column[kept] for column in cells]), y[kept], lines[kept])

    split = split_rows(y[rows], choices.split, choices.test_share, choices.split_seed)
    train, test = (part(rows[positions]) for positions in split)
    dataset = Dataset(question, choices, columns, train, test, lines[~known], int(incomplete.sum()))
    return _with_added_points(dataset)


def refuse_large_matrix(rows: int, terms: int) -> None:
    try:
        refuse_above(limits().terms, terms, "This model", "weights")
        refuse_above(limits().matrix_cells, rows * terms, "The prepared table", "cells")
    except InputError as error:
        raise InputError(f"{error} Choose fewer features, or a lower degree.") from error


def _encode(table: Table, name: str, choices: Choices) -> tuple[Column, Floats]:
    column = column_of(table, name, choices)
    if table.is_numeric(name):
        return Column(name), column.to_numpy()
    codes, levels = level_codes(column)
    return Column(name, levels or ("(missing)",), pool_rare=name not in choices.unpooled), codes


def _count_terms(columns: tuple[Column, ...], degree: int) -> int:
    total = 1 + polynomial_terms(sum(column.levels is None for column in columns), degree)
    for column in columns:
        levels = len(column.levels) if column.levels else 1
        total += (
            min(levels, MOST_LEVELS) if column.pool_rare and levels > FEW_LEVELS else levels - 1
        )
    return total


def _require_both_classes(y: Flags, question: Question, choices: Choices) -> None:
    if len(y) == 0:
        raise InputError("Every row has a missing cell. Fill the cells, or choose fewer features.")
    if y.all() or not y.any():
        which = "complete row" if choices.drop_missing else "row"
        only = quoted(question.class_names[int(y[0])])
        raise InputError(f"In every {which}, {quoted(question.target)} is {only}: only one class.")


def can_add_points(columns: tuple[Column, ...]) -> bool:
    return len(columns) == 2 and all(column.levels is None for column in columns)


def _with_added_points(dataset: Dataset) -> Dataset:
    if not dataset.choices.added or not can_add_points(dataset.columns):
        return dataset
    points, (X, y, lines) = np.array(dataset.choices.added), dataset.train
    train = Part(
        np.vstack([X, points[:, :2]]),
        np.append(y, points[:, 2] == 1),
        np.append(lines, -1 - np.arange(len(points))),
    )
    return replace(dataset, train=train)

"""A Table and the visitor's choices as the arrays that `core` trains and tests on."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core import Column, InputError, split_rows
from core.arrays import Floats, Indices, Labels
from core.caching import cached_property
from core.cancelling import chance_to_cancel
from core.prepare.learning import FEW_LEVELS, MOST_LEVELS
from core.prepare.products import count_terms, refuse_too_many, without_pairs
from data.limits import limits, refuse_above
from data.phrases import SHOWN, quoted
from data.reading.labels import level_codes
from data.table import Table

from .added_points import label_in
from .cases import SUBJECT, subject_numbers
from .check import Refusal
from .chosen_terms import REMOVE_PAIRS, in_chosen_order, refuse_logs_of_zero, with_chosen_terms
from .question import Choices, Question, cases_of, check_target, column_of, pose_question
from .several import refuse_small_classes, refuse_untrained_classes

COSTLY = 0.05  # of the cases


class Part(NamedTuple):
    X: Floats
    y: Labels  # true for the positive class, or a code for each of several classes
    lines: Indices  # in the file, and shared by a row's cases; added points count down from -1


@dataclass(frozen=True, eq=False)
class Dataset:
    question: Question
    choices: Choices
    columns: tuple[Column, ...]
    train: Part
    test: Part  # may have no rows
    lines_without_target: Indices
    incomplete_rows: int  # dropped or filled, as the choices say
    removed_rows: int  # by hand
    kinds: tuple[tuple[str, str], ...]  # the columns that the visitor made numbers or categories
    subject_on_line: Indices | None = None
    has_pixels: bool = False

    @property
    def parts(self) -> dict[str, Part]:
        return {"train": self.train} | ({"test": self.test} if len(self.test.y) else {})

    @property
    def row_count(self) -> int:
        return len(self.train.y) + len(self.test.y)

    @property
    def class_count(self) -> int:
        return len(self.question.class_names)

    @property
    def class_sizes(self) -> Indices:
        """The training rows of each class."""
        return np.bincount(self.train.y, minlength=self.class_count)

    @property
    def judged_on(self) -> str:
        return list(self.parts)[-1]

    def subjects(self, part: Part) -> Indices | None:
        """Each row's subject, if subjects have several rows. An added point is its own."""
        if self.subject_on_line is None:
            return None
        return np.where(part.lines > 0, self.subject_on_line[part.lines.clip(0)], part.lines)

    @cached_property
    def costly_features(self) -> dict[tuple[str, ...], int]:
        """Features whose missing cells cost many rows, with the rows that leaving them out wins."""
        missing = np.vstack([np.isnan(part.X[part.lines > 0]) for part in self.parts.values()])
        enough, missing = max(COSTLY * len(missing), 1), missing[missing.any(axis=1)]
        gappy = np.flatnonzero(missing.sum(axis=0) >= enough).tolist()
        # Answers that are missing together win nothing back one at a time.
        for trials in ([[column] for column in gappy], [gappy]):
            costs = {
                tuple(self.columns[column].name for column in columns): won
                for columns in trials
                if len(columns) < len(self.columns)
                and (won := int((~np.delete(missing, columns, 1).any(axis=1)).sum())) >= enough
            }
            if costs:
                return dict(sorted(costs.items(), key=lambda cost: -cost[1]))
        return {}

    def count_terms(self, degree: int) -> int:
        """At most this many terms, worked out before any memory is spent on them."""
        return _count_terms(self.columns, degree)


def build_dataset(table: Table, choices: Choices, question: Question | None = None) -> Dataset:
    question = question or pose_question(table, choices)
    check_target(question)
    if not question.features:
        raise InputError(_why_no_features(question, choices))
    columns, cells = zip(
        *(_encode(table, name, choices) for name in question.features), strict=True
    )
    columns = with_chosen_terms(columns, choices)
    (rows, y), has_no_case = cases_of(table, question, choices)
    _refuse_large_model(len(rows), columns, question.score_count)
    incomplete = np.logical_or.reduce([np.isnan(column) for column in cells])[rows]
    if choices.drop_missing and len(rows):
        if incomplete.all():
            emptiest = columns[np.argmax([np.isnan(column[rows]).sum() for column in cells])]
            raise InputError(
                f"Every row has a missing cell, most often in {quoted(emptiest.name)}. "
                "Leave that feature out."
            )
        rows, y = rows[~incomplete], y[~incomplete]
    _require_two_classes(y, question, choices)
    lines, subject_on_line = table.lines.to_numpy(), None
    if question.rows.kind == SUBJECT:
        subject_on_line = np.zeros(lines.max() + 1, np.intp)
        subject_on_line[lines] = subject_numbers(column_of(table, question.rows.column, choices))

    def part(chosen: Indices) -> Part:
        # Points are removed after the split, so that taking one away does not reshuffle the rest.
        if choices.removed:
            chosen = chosen[~np.isin(lines[rows[chosen]], choices.removed)]
        chance_to_cancel()
        kept = rows[chosen]
        return Part(np.column_stack([column[kept] for column in cells]), y[chosen], lines[kept])

    subjects = None if subject_on_line is None else subject_on_line[lines[rows]]
    if question.is_multiclass:
        refuse_small_classes(y, subjects, question, choices)
    split = split_rows(y, choices.split, choices.test_share, choices.split_seed, subjects)
    train, test = map(part, split)
    if question.is_multiclass:
        refuse_untrained_classes(train.y, question, choices)
    dataset = Dataset(
        question,
        choices,
        columns,
        train,
        test,
        lines_without_target=lines[has_no_case],
        incomplete_rows=int(incomplete.sum()),
        removed_rows=len(y) - len(train.y) - len(test.y),
        kinds=table.read_as.kinds,
        subject_on_line=subject_on_line,
        has_pixels=table.has_pixels,
    )
    dataset = _with_added_points(dataset)
    refuse_logs_of_zero(columns, list(dataset.parts.values()), choices)
    return dataset


def _why_no_features(question: Question, choices: Choices) -> str:
    if choices.features is not None or not question.left_out:
        return "Choose at least one feature to predict from."
    reasons = [f"{quoted(name)} is left out: {why}." for name, why in question.left_out.items()]
    return f"There is no feature to predict from. {' '.join(reasons[:SHOWN])}"


def refuse_large_matrix(rows: int, terms: int, scores: int = 1) -> None:
    """Each of a row's scores has a weight for every term."""
    try:
        refuse_above(limits().terms, terms, "This model", "weights")
        refuse_above(limits().matrix_cells, rows * terms, "The prepared table", "cells")
        refuse_above(
            limits().softmax_weights, terms * scores, "With all classes, this model", "weights"
        )
    except InputError as error:
        raise InputError(f"{error} Choose fewer features, or a lower degree.") from error


def _refuse_large_model(rows: int, columns: tuple[Column, ...], scores: int) -> None:
    refuse_large_matrix(rows, _count_terms(without_pairs(columns), 1), scores)
    try:
        refuse_too_many(columns, 1, [_most_terms(column) for column in columns])
        refuse_large_matrix(rows, _count_terms(columns, 1), scores)
    except InputError as error:
        raise Refusal(
            f"With its interactions and squares, this model has {_count_terms(columns, 1):,} "
            "terms, which is too many. An interaction of two categories adds a term for each "
            "pair of their levels.",
            REMOVE_PAIRS,
        ) from error


def _encode(table: Table, name: str, choices: Choices) -> tuple[Column, Floats]:
    column = column_of(table, name, choices)
    if table.is_numeric(name):
        return Column(name), column.to_numpy()
    codes, levels = level_codes(column)
    category = Column(name, levels or ("(missing)",), pool_rare=name not in choices.unpooled)
    return in_chosen_order(category, codes, choices)


def _count_terms(columns: tuple[Column, ...], degree: int) -> int:
    return 1 + count_terms(columns, degree, [_most_terms(column) for column in columns])


def _most_terms(column: Column) -> int:
    if column.levels is None:
        return 1
    levels = len(column.levels)
    return min(levels, MOST_LEVELS) if column.pool_rare and levels > FEW_LEVELS else levels - 1


def _require_two_classes(y: Labels, question: Question, choices: Choices) -> None:
    if len(y) == 0:
        raise InputError(f"There is no case with a known {quoted(question.target)}.")
    if y.min() == y.max():
        which = "complete row" if choices.drop_missing else "row"
        only = quoted(question.class_names[int(y[0])])
        raise InputError(f"In every {which}, {quoted(question.target)} is {only}: only one class.")


def can_add_points(columns: tuple[Column, ...]) -> bool:
    return len(columns) == 2 and all(column.levels is None for column in columns)


def _with_added_points(dataset: Dataset) -> Dataset:
    points, (X, y, lines) = dataset.choices.added, dataset.train
    labels = [label_in(dataset.question, point) for point in points]
    used = np.flatnonzero([label is not None for label in labels])
    if not len(used) or not can_add_points(dataset.columns) or dataset.question.is_multiclass:
        return dataset
    train = Part(
        np.vstack([X, [points[index][:2] for index in used]]),
        np.append(y, [labels[index] for index in used]),
        np.append(lines, -1 - used),
    )
    return replace(dataset, train=train)

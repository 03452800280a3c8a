"""What is predicted from what: the visitor's choices, with a guess for each that is left open."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core import InputError
from core.arrays import Flags, Labels
from core.prepare.encoding import label_of
from data.phrases import listed, quoted
from data.reading.numbers import parse
from data.table import Table

from .cases import (
    CASE,
    COUNT,
    OUTCOMES,
    SUBJECT,
    Cases,
    RowGuess,
    RowMeaning,
    are_counts,
    one_row_each,
    tally,
)
from .roles import IDENTIFIER, RUNNING_NUMBER, copies_of
from .row_guess import describes_groups, guess_rows
from .target import (
    MOST_CLASSES,
    SEVERAL,
    classes_of,
    guess_cut,
    guess_positive,
    guess_target,
    outcome_columns,
    stray_values,
    whole_number_classes,
)
from .trial_guess import spare_columns

TWO, ALL = "two", "all"  # how many classes the model tells apart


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
    levels: tuple[tuple[str, ...], ...] = ()  # (category, its reference level, the next level, ...)
    logs: tuple[str, ...] = ()
    squares: tuple[str, ...] = ()
    interactions: tuple[tuple[str, str], ...] = ()
    split: str = "stratified"
    test_share: float = 0.3
    split_seed: int = 0
    added: tuple[tuple[Any, ...], ...] = ()  # training points placed by hand: see added_points
    removed: tuple[int, ...] = ()  # lines of the file
    classes: str = TWO  # with ALL, a target of several classes needs no `positive` or `cut`


class Question(NamedTuple):
    """What is predicted from what, once every guess has been made."""

    target: str
    classes: dict[str, int] | None  # the rows in each; None for a target that is cut
    positive: tuple[str, ...]
    cut: float | None
    features: tuple[str, ...]
    left_out: dict[str, str]
    rows: RowMeaning = RowMeaning()
    suspicion: RowGuess | None = None  # what a row may stand for instead; the visitor must be asked
    strays: tuple[tuple[str, int], ...] = ()  # the target's doubtful values, with their rows
    several: tuple[str, ...] = ()  # the target's classes, if softmax could tell them all apart
    is_multiclass: bool = False  # and it is asked to

    @property
    def event(self) -> str:
        """What it means for a case to be positive."""
        return f"{quoted(self.target)} is {quoted(self.class_names[1])}"

    @property
    def score_count(self) -> int:
        """Softmax gives a row a score for each class. Two classes need only one."""
        return len(self.several) if self.is_multiclass else 1

    @property
    def class_names(self) -> tuple[str, ...]:
        """In the order of their codes. Of two, the negative one is first."""
        if self.is_multiclass:
            return self.several
        if self.classes is None:
            return f"below {label_of(self.cut)}", f"{label_of(self.cut)} or more"
        rest = [label for label in self.classes if label not in self.positive]
        positive = " or ".join(self.positive)
        return rest[0] if len(rest) == 1 else f"not {positive}", positive


def column_of(table: Table, name: str, choices: Choices) -> "pd.Series[Any]":
    """With the values that the visitor marked as missing taken out."""
    column = table.frame[name]
    marked = [value for where, value in choices.missing if where == name]
    if not marked:
        return column
    values = parse(marked).values(".") if table.is_numeric(name) else marked
    return column.mask(column.isin(list(values)))


def pose_question(table: Table, choices: Choices) -> Question:
    """Never fails, so that the controls can always be shown and a bad choice undone."""
    rows, suspicion, target = _rows_and_target(table, choices)
    column = column_of(table, target, choices)
    classes = dict.fromkeys(OUTCOMES, len(column)) if rows.counts_successes else classes_of(column)
    possible = _in_cases(classes or whole_number_classes(column) or {}, column, table, rows)
    several = tuple(label for label, cases in possible.items() if cases)
    several = several if len(several) in SEVERAL else ()
    is_multiclass = bool(several) and choices.classes == ALL
    positive: tuple[str, ...] = ()
    cut = None
    if is_multiclass:
        classes = possible
    elif classes is None:
        cut = guess_cut(column) if choices.cut is None else choices.cut
    else:
        classes = possible
        positive = tuple(label for label in classes if label in (choices.positive or ()))
        if choices.positive is None:
            positive = guess_positive(classes)
    strays = () if rows.is_tally else tuple(stray_values(column).items())
    question = Question(
        target, classes, positive, cut, (), {}, rows, suspicion, strays, several, is_multiclass
    )
    left_out = _left_out(table, question, column)
    taken = {target, rows.column} if rows.is_tally else {target}
    usual = [name for name in table.frame.columns if name not in left_out]
    wanted = usual if choices.features is None else dict.fromkeys(choices.features)
    features = tuple(name for name in wanted if name in table.frame and name not in taken)
    return question._replace(features=features, left_out=left_out)


def _rows_and_target(table: Table, choices: Choices) -> tuple[RowMeaning, RowGuess | None, str]:
    target = choices.target if choices.target in table.frame else None
    guess = None if choices.row == CASE else guess_rows(table, target)
    rows, suspicion = RowMeaning(), None
    if choices.row:
        rows = _chosen_rows(table, choices, guess, target)
    elif guess:
        # Whoever uses the column as a feature does not think of it as a count.
        is_feature = guess.meaning.is_tally and guess.meaning.column in (choices.features or ())
        rows, suspicion = (
            (guess.meaning, None) if guess.is_sure and not is_feature else (rows, guess)
        )
    if not target and guess and guess.meaning == rows:
        target = guess.successes
    return rows, suspicion, target or _guess_target(table, rows, suspicion)


def _guess_target(table: Table, rows: RowMeaning, suspicion: RowGuess | None) -> str:
    frame = table.frame[[name for name in table.frame.columns if name != rows.column]]
    if rows.counts_successes and (counts := [n for n in frame.columns if are_counts(frame[n])]):
        return counts[-1]
    if suspicion and suspicion.successes and not outcome_columns(frame):
        return suspicion.successes
    if rows.kind == COUNT:  # a plain outcome may stand anywhere; other classes come last
        last = [name for name in frame.columns[-1:] if frame[name].nunique() in SEVERAL]
        frame = frame[outcome_columns(frame) or last or frame.columns]
    return guess_target(frame, table.left_out)


def _chosen_rows(
    table: Table, choices: Choices, guess: RowGuess | None, target: str | None
) -> RowMeaning:
    kind = choices.row or CASE
    possible = row_columns(table, kind, target)
    likeliest = [choices.row_column, guess and guess.meaning.column]
    likeliest += possible if kind == SUBJECT else possible[::-1]
    return next((RowMeaning(kind, name) for name in likeliest if name in possible), RowMeaning())


def row_columns(table: Table, kind: str, target: str | None) -> list[str]:
    """The columns that could say what a row of this kind stands for."""
    others = [name for name in table.frame.columns if name != target and kind != CASE]
    return others if kind == SUBJECT else [name for name in others if table.is_numeric(name)]


def _in_cases(
    classes: dict[str, int], target: "pd.Series[Any]", table: Table, rows: RowMeaning
) -> dict[str, int]:
    if rows.kind != COUNT or not classes:
        return classes
    totals = table.frame[rows.column].groupby(target).sum()
    return classes | {str(label_of(label)): int(total) for label, total in totals.items()}


def _left_out(table: Table, question: Question, column: "pd.Series[Any]") -> dict[str, str]:
    target, rows, left_out = question.target, question.rows, dict(table.left_out)
    if not rows.counts_successes:
        answers = pd.Series(labels_of(column, question)).where(column.notna())
        copies = copies_of(target, table.frame, answers)
        left_out = dict.fromkeys(copies, f"it is a copy of {quoted(target)}") | left_out
    if rows.kind == SUBJECT:
        left_out[rows.column] = IDENTIFIER
    if rows.is_tally:
        left_out |= dict.fromkeys(spare_columns(table.frame, rows, target), "it repeats the counts")
        has_feature = not set(table.frame) <= {*left_out, target, rows.column}
        for name, reason in list(left_out.items()):
            if describes_groups(table, name) and (reason == RUNNING_NUMBER or not has_feature):
                del left_out[name]
        left_out.pop(rows.column, None)
    left_out.pop(target, None)
    return left_out


def cases_of(table: Table, question: Question, choices: Choices) -> tuple[Cases, Flags]:
    """Every case with its class, and the rows that hold none because a cell is missing."""
    target, rows = column_of(table, question.target, choices), question.rows
    if not rows.is_tally:
        known = target.notna().to_numpy()
        return Cases(np.flatnonzero(known), labels_of(target, question)[known]), ~known
    column = column_of(table, rows.column, choices)
    counts = tally(rows, target.set_axis(table.lines), column.set_axis(table.lines))
    if rows.counts_successes:
        y: Labels = np.isin(OUTCOMES, question.positive)
    else:
        y = labels_of(target, question)[:, None]
    return one_row_each(counts, y), np.isnan(counts[:, 0])


def labels_of(column: "pd.Series[Any]", question: Question) -> Labels:
    if question.cut is not None:
        return (column >= question.cut).to_numpy(bool)
    kind = float if column.dtype.kind == "f" else str
    if question.is_multiclass:
        return pd.Index([kind(label) for label in question.several]).get_indexer(pd.Index(column))
    return column.isin([kind(label) for label in question.positive]).to_numpy(bool)


def check_target(question: Question) -> None:
    if question.classes is None or question.is_multiclass:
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

"""The guesses behind a question, each with its undo. They need no model, so they always show."""

import re
from collections.abc import Iterator
from typing import Any

from data.phrases import quoted

from .cases import CASE, SUBJECT, RowMeaning
from .check import Check, leave_out
from .question import Choices, Question
from .roles import FRACTION, TWO_NUMBERS


def meaning_changes(rows: RowMeaning) -> dict[str, Any]:
    return {"row": rows.kind, "row_column": rows.column or None}


def row_checks(question: Question, choices: Choices) -> Iterator[Check]:
    rows, one_case = question.rows, meaning_changes(RowMeaning())
    if suspicion := question.suspicion:
        agreed = meaning_changes(suspicion.meaning)
        if suspicion.successes:
            agreed |= {"target": suspicion.successes}
        meaning = suspicion.meaning.described(suspicion.successes or question.target)
        yield Check(
            f"Is each row {meaning}? Until you answer, each row is one case, and no p-values are "
            "shown.",
            {"Yes, it is": agreed, "No, each row is one case": one_case},
            True,
        )
    elif rows.kind != CASE:
        effect = "Each case is counted."
        if rows.kind == SUBJECT:
            effect = "The standard errors allow for that, and a split keeps each subject whole."
        yield Check(
            f"Each row is {rows.described(question.target)}. {effect}",
            {"Undo: each row is one case": one_case},
            pressing=choices.row is None,
        )


def column_checks(question: Question) -> Iterator[Check]:
    if question.classes and all(re.fullmatch(FRACTION, label) for label in question.classes):
        target = quoted(question.target)
        yield Check(f"The target {target} is read as labels, but {TWO_NUMBERS}.", {}, True)
    for name, reason in question.left_out.items():
        if name in question.features:
            remedy = leave_out(question, [name])
            yield Check(f"{quoted(name)} is used, although {reason}.", remedy, True)
        else:
            undo = {"Use it": {"features": (*question.features, name)}}
            yield Check(f"{quoted(name)} is left out: {reason}.", undo)


def unpooled_checks(question: Question, unpooled: tuple[str, ...]) -> Iterator[Check]:
    """Too many levels can be the reason that there is no model."""
    for name in unpooled:
        if name in question.features:
            undo = {"Group the rare levels": {"unpooled": tuple(n for n in unpooled if n != name)}}
            yield Check(f"Every level of {quoted(name)} has its own weight.", undo)

"""A target of several classes: when to use them all, and what to do when that is not possible."""

from collections.abc import Iterator
from difflib import get_close_matches

import numpy as np

from core.arrays import Flags, Indices
from data.phrases import named, quoted
from data.table import Table

from .check import Check, Refusal, Remedies, mark_missing
from .question import ALL, TWO, Choices, Question
from .target import MOST_CLASSES, SEVERAL, doubtful_classes


def guess_classes(table: Table, question: Question) -> str:
    """All, if the target is text with at least three labels that are plainly classes."""
    if not question.several or not question.classes or table.is_numeric(question.target):
        return TWO
    doubtful = doubtful_classes(question.classes)
    plain = [
        label for label, rows in question.classes.items() if label not in doubtful and rows > 1
    ]
    return ALL if len(plain) in SEVERAL else TWO


def why_not_all_classes(question: Question) -> str:
    count = sum(map(bool, (question.classes or {}).values()))
    has = f"has {count:,}" if count > 1 else "does not have them"
    return (
        f"“All classes” needs a target with {SEVERAL[0]} to {SEVERAL[-1]} labels or whole numbers, "
        f"and {quoted(question.target)} {has}."
    )


def many_class_checks(question: Question, choices: Choices) -> Iterator[Check]:
    classes = question.classes or {}
    by_size = sorted(filter(classes.__getitem__, classes), key=lambda label: -classes[label])
    if SEVERAL[-1] < len(by_size) <= MOST_CLASSES:
        changes = mark_missing(choices, question.target, by_size[SEVERAL[-1] :])
        yield Check(
            f"{why_not_all_classes(question)} So the model sets the positive classes against the "
            "rest. You can choose them in the sidebar.",
            {f"Use only the {SEVERAL[-1]} largest classes": changes | {"classes": ALL}},
            pressing=choices.positive is None,
        )


def refuse_small_classes(
    y: Indices, subjects: Indices | None, question: Question, choices: Choices
) -> None:
    """Each class needs a row or a subject to train on, and with a random split, one to test on."""
    count = len(question.several)
    units = y if subjects is None else np.unique(subjects * count + y) % count
    sizes = np.bincount(units, minlength=count)
    noun = "row" if subjects is None else "subject"
    if not sizes.all():
        raise _refusal(sizes == 0, "no complete row.", {}, question, choices)
    if choices.split == "stratified" and sizes.min() == 1:
        problem = f"only one {noun}, which is too few to both train and test on."
        remedies: Remedies = {"Use no test set": {"split": "none"}}
        raise _refusal(sizes == 1, problem, remedies, question, choices)


def refuse_untrained_classes(y: Indices, question: Question, choices: Choices) -> None:
    absent = np.bincount(y, minlength=len(question.several)) == 0
    if absent.any():
        undo: Remedies = {"Bring back the removed points": {"removed": ()}}
        raise _refusal(
            absent, "no training row.", undo if choices.removed else {}, question, choices
        )


def _refusal(
    at_fault: Flags, problem: str, remedies: Remedies, question: Question, choices: Choices
) -> Refusal:
    labels = [question.several[code] for code in np.flatnonzero(at_fault)]
    these, subject = "this class", f"The class {named(labels)} has"
    if len(labels) > 1:
        these, subject = "these classes", f"Each of the classes {named(labels)} has"
    if len(question.several) - len(labels) >= 2:
        leave_out = mark_missing(choices, question.target, labels)
        remedies = {f"Leave out the rows of {these}": leave_out} | remedies
    others = [label for label in question.several if label not in labels]
    if len(labels) == 1 and (alike := get_close_matches(labels[0], others, 1, 0.7)):
        problem += f" If it is a typing mistake for {quoted(alike[0])}, correct it in your file."
    return Refusal(f"{subject} {problem}", remedies)

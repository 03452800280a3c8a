"""What a check is: a plain sentence about the data, with a remedy or an undo."""

from collections.abc import Collection
from typing import Any, NamedTuple

from .question import Question

Remedies = dict[str, dict[str, Any]]  # a button's label, and the choices or settings it changes


class Check(NamedTuple):
    text: str
    remedies: Remedies
    pressing: bool = False  # it affects the result on show, so the Playground mentions it too


def leave_out(question: Question, names: Collection[str]) -> Remedies:
    rest = tuple(name for name in question.features if name not in names)
    label = "Leave it out" if len(names) == 1 else "Leave them out"
    return {label: {"features": rest}} if rest and names else {}

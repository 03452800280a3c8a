"""What a check is: a plain sentence about the data, with a remedy or an undo."""

from collections.abc import Collection
from typing import Any, NamedTuple

from core import InputError
from data.phrases import quoted

from .question import Choices, Question

Remedies = dict[str, dict[str, Any]]  # a button's label, and the choices or settings it changes


class Check(NamedTuple):
    text: str
    remedies: Remedies
    pressing: bool = False  # it affects the result on show, so the Playground mentions it too


class Refusal(InputError):
    """There can be no model, but a button would put that right."""

    def __init__(self, text: str, remedies: Remedies) -> None:
        super().__init__(text)
        self.remedies = remedies


def mark_missing(choices: Choices, name: str, values: Collection[str]) -> dict[str, Any]:
    return {"missing": (*choices.missing, *((name, value) for value in values))}


def leave_out(question: Question, names: Collection[str]) -> Remedies:
    rest = tuple(name for name in question.features if name not in names)
    label = f"Leave out {quoted(*names)}" if len(names) == 1 else "Leave them out"
    return {label: {"features": rest}} if rest and names else {}

"""A model of all complete rows, with its standard errors where they are valid."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core import Inference, InputError, Model, infer
from core.aliasing import tangled_terms
from data.modelling.dataset import Dataset
from data.modelling.question import Choices
from data.phrases import counted, listed

UNANSWERED = "It is not yet known whether each row is one case."


class RowsUsed(NamedTuple):
    cases: int
    events: int | None  # None with three or more classes
    outcomes: str
    subjects: int | None
    left_out: dict[str, int]  # the number for each reason

    @property
    def sentence(self) -> str:
        subjects = "" if self.subjects is None else f" from {counted(self.subjects, 'subject')}"
        events = "" if self.events is None else f", with {counted(self.events, 'event')}"
        reasons = [f"{count:,} {why}" for why, count in self.left_out.items() if count]
        return (
            f"N = {counted(self.cases, 'case')}{subjects}{events} ({self.outcomes}). "
            f"Left out: {listed(reasons, len(reasons)) or 'no rows'}. "
            "No rows are held back for testing, and no cell is filled."
        )


class Study(NamedTuple):
    dataset: Dataset  # all its rows are in `dataset.train`
    model: Model
    inference: Inference | None
    why_no_inference: str
    used: RowsUsed
    tangled: frozenset[int] = frozenset()  # the terms that stand in for a redundant one too


def complete_rows(choices: Choices) -> Choices:
    """Tests hold only for rows that were really observed, and a split would waste some."""
    return replace(choices, split="none", drop_missing=True, added=())


def study(model: Model, dataset: Dataset) -> Study:
    """`model` was trained on `dataset`, which was built for `complete_rows`."""
    if dataset.choices != complete_rows(dataset.choices):
        raise ValueError("A study must be of all complete rows.")
    (X, y, _), subjects = dataset.train, dataset.subjects(dataset.train)
    inference, why_not = None, UNANSWERED
    if not dataset.question.suspicion:
        try:
            inference, why_not = infer(model, X, y, subjects), ""
        except InputError as error:
            why_not = str(error)
    tangled: list[int] = []
    if inference and inference.dropped:
        is_tangled = tangled_terms(model.preparation.transform(X).T)
        tangled = [
            t for t in inference.needed.tolist() if is_tangled[t] and model.preparation.sources[t]
        ]
    return Study(dataset, model, inference, why_not, _used(dataset), frozenset(tangled))


def _used(dataset: Dataset) -> RowsUsed:
    question, y = dataset.question, dataset.train.y
    subjects = dataset.subjects(dataset.train)
    sizes = zip(question.class_names, np.bincount(y), strict=True)
    by_class = ", ".join(f"{name}: {size:,}" for name, size in sizes)
    return RowsUsed(
        cases=dataset.row_count,
        events=None if question.is_multiclass else int(y.sum()),
        outcomes=by_class if question.is_multiclass else question.event,
        subjects=None if subjects is None else len(np.unique(subjects)),
        left_out={
            "with a missing feature": dataset.incomplete_rows,
            "with no outcome": len(dataset.lines_without_target),
            "removed by hand": dataset.removed_rows,
        },
    )

"""The test between two models, where one has all the terms of the other and more."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core import InputError, Settings, train
from core.arrays import Progress
from core.nested import ChiSquared, is_within, nested_test
from core.prepare.preparation import prepare
from data.modelling.dataset import Dataset, Part
from data.phrases import counted

from .feature_tests import name_of_test, why_no_aic, why_this_test
from .study import Study, study


class Entrant(NamedTuple):
    name: str
    dataset: Dataset  # built for `complete_rows`
    settings: Settings


class Nested(NamedTuple):
    smaller: str
    larger: str
    name: str  # of the test
    test: ChiSquared
    cases: int
    incomplete: int  # cases that are left out for a missing cell in either model
    remarks: list[str]


def compare_nested(first: Entrant, second: Entrant, progress: Progress | None = None) -> Nested:
    """Both are fitted on the rows that are complete for both. An InputError says why not."""
    pair = _on_shared_rows(first, second), _on_shared_rows(second, first)
    _require_same_cases(pair[0].dataset, pair[1].dataset)
    terms = [
        prepare(X, y, settings, dataset.columns)[0].transform(X).T
        for _, dataset, settings in pair
        for X, y, _ in [dataset.train]
    ]
    within = [is_within(*terms), is_within(*terms[::-1])]
    if all(within):
        raise InputError("They are the same model, so there is nothing to test.")
    if not any(within):
        why = "They are not nested: each has a term that the other lacks."
        raise InputError(f"{why} {_by_aic(pair, progress)}".strip())
    small = within.index(True)
    name, (X, y, _) = pair[1 - small].name, pair[1 - small].dataset.train
    full = _solved(pair[1 - small], progress)
    if full.inference is None:
        raise InputError(full.why_no_inference)
    test = nested_test(full.model, full.inference, X, y, terms[small], progress)
    incomplete = min(d.row_count + d.incomplete_rows for _, d, _ in (first, second)) - len(y)
    kind, remarks = name_of_test(full.inference), why_this_test(full)
    return Nested(pair[small].name, name, kind, test, len(y), incomplete, remarks)


def _solved(entrant: Entrant, progress: Progress | None) -> Study:
    _, dataset, settings = entrant
    X, y, _ = dataset.train
    return study(train(X, y, settings, dataset.columns, progress).model, dataset)


def _by_aic(pair: tuple[Entrant, Entrant], progress: Progress | None) -> str:
    first, second = (_solved(entrant, progress).inference for entrant in pair)
    if not first or not second or why_no_aic(first):
        return ""
    return (
        f"On the same {counted(first.rows, 'case')}, the AIC is {first.aic:,.1f} for "
        f"{pair[0].name} and {second.aic:,.1f} for {pair[1].name}. Prefer the lower one."
    )


def _on_shared_rows(entrant: Entrant, other: Entrant) -> Entrant:
    rows = entrant.dataset.train
    shared = np.isin(rows.lines, other.dataset.train.lines)
    kept = Part(rows.X[shared], rows.y[shared], rows.lines[shared])
    return entrant._replace(dataset=replace(entrant.dataset, train=kept))


def _require_same_cases(first: Dataset, second: Dataset) -> None:
    if not np.array_equal(first.train.y, second.train.y):
        raise InputError("They do not predict the same outcome for the same cases.")
    if len(np.unique(first.train.y)) < first.class_count:
        raise InputError("The rows that are complete for both do not hold every class.")
    ours, theirs = (np.asarray(dataset.subjects(dataset.train)) for dataset in (first, second))
    if not np.array_equal(ours, theirs):
        raise InputError("They do not agree on which rows belong to one subject.")

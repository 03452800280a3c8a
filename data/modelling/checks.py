"""What is worth knowing about the data: each a plain sentence, with a remedy or an undo."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from core import Model
from core.arrays import Floats, Progress
from core.separation import redundant_terms, separating_columns
from data.phrases import counted, named, on_lines, quoted

from .dataset import Dataset, Question

RARE_SHARE = 0.2
ROWS_PER_WEIGHT = 10
GENTLE_L2 = 0.01
NINES = [10**digits - 1 for digits in range(2, 10)]

Remedies = dict[
    str, dict[str, Any]
]  # a button's label, and the choices or settings that it changes


class Check(NamedTuple):
    text: str
    remedies: Remedies
    pressing: bool = False  # it affects the result on show, so the Playground mentions it too


def column_checks(question: Question) -> Iterator[Check]:
    for name, reason in question.left_out.items():
        if name in question.features:
            remedy = _leave_out(question, [name])
            yield Check(f"{quoted(name)} is used, although {reason}.", remedy, True)
        else:
            undo = {"Use it": {"features": (*question.features, name)}}
            yield Check(f"{quoted(name)} is left out: {reason}.", undo)


def model_checks(
    dataset: Dataset, model: Model, separated: bool, progress: Progress | None = None
) -> list[Check]:
    return [
        *(_separation(dataset, model, progress) if separated else ()),
        *_redundancy(dataset, model),
        *_stray_classes(dataset),
        *_placeholders(dataset),
        *_missing(dataset),
        *_pooling(dataset, model),
        *_balance(dataset, model),
        *_row_count(dataset, model),
    ]


def _leave_out(question: Question, names: list[str]) -> Remedies:
    rest = tuple(name for name in question.features if name not in names)
    label = "Leave it out" if len(names) == 1 else "Leave them out"
    return {label: {"features": rest}} if rest and names else {}


def _separation(dataset: Dataset, model: Model, progress: Progress | None) -> Iterator[Check]:
    causes = separating_columns(model, dataset.train.X, dataset.train.y, progress)
    finite: Remedies = {
        "Add a penalty": {"l2": GENTLE_L2},
        "Use Firth's fit": {"solver": "firth", "loss": "log_loss", "race": False},
    }
    sentences = []
    for columns, levels in causes[:3]:
        if levels:
            sentences.append(
                f"Where {quoted(columns[0])} is {named(levels).replace(' and ', ' or ')}, "
                "the training rows are all of one class."
            )
        else:
            verb = "separates" if len(columns) == 1 else "together separate"
            sentences.append(f"{named(columns)} {verb} the classes in the training rows.")
    lone = [cause.columns[0] for cause in causes if len(cause.columns) == 1]
    if len(causes) > 3:
        sentences.append(f"The same holds in {named(lone[3:])}.")
    if sentences:
        yield Check(" ".join(sentences), finite | _leave_out(dataset.question, lone), True)


def _redundancy(dataset: Dataset, model: Model) -> Iterator[Check]:
    terms = redundant_terms(model, dataset.train.X)
    if not terms:
        return
    names, sources = model.preparation.names, model.preparation.sources
    needed = {c for term, source in enumerate(sources) if term not in terms for c in source}
    spare = [column.name for c, column in enumerate(model.columns) if c not in needed]
    adds, it_is = ("adds", "it is") if len(terms) == 1 else ("add", "each is")
    yield Check(
        f"{named([names[term] for term in terms])} {adds} nothing: in the training rows {it_is} "
        "constant, or follows from other columns.",
        _leave_out(dataset.question, spare),
        True,
    )


def _stray_classes(dataset: Dataset) -> Iterator[Check]:
    """A label on a row or two, among many, is more often a slip than a class."""
    question, classes = dataset.question, dataset.question.classes or {}
    strays = [
        label for label, rows in classes.items() if rows <= min(2, sum(classes.values()) / 20)
    ]
    if strays and len(classes) - len(strays) >= 2 and not set(strays) & set(question.positive):
        marks = (*dataset.choices.missing, *((question.target, label) for label in strays))
        rows = counted(sum(classes[label] for label in strays), "row")
        yield Check(
            f"{quoted(question.target)} has {named(strays)} in only {rows}, counted as negative.",
            {"Treat as missing": {"missing": marks}},
            True,
        )


def _placeholders(dataset: Dataset) -> Iterator[Check]:
    """A round run of nines, far from every other value, usually stands for "unknown"."""
    X = dataset.train.X
    for index, value in _suspect_ends(X):
        column, cells = dataset.columns[index], X[:, index]
        others = cells[(cells != value) & ~np.isnan(cells)]
        if (
            column.levels is None
            and len(others)
            and np.abs(others - value).min() > np.ptp(others) > 0
        ):
            marks = (*dataset.choices.missing, (column.name, f"{value:.0f}"))
            yield Check(
                f"{quoted(column.name)} holds {value:.0f}, far from its other values. It "
                "is used as a "
                "number, but may stand for unknown.",
                {"Treat as missing": {"missing": marks}},
                True,
            )


def _suspect_ends(X: Floats) -> Iterator[tuple[int, float]]:
    for ends in (np.fmin.reduce(X), np.fmax.reduce(X)):
        for index in np.flatnonzero(np.isin(np.abs(ends), NINES)).tolist():
            yield index, float(ends[index])


def _missing(dataset: Dataset) -> Iterator[Check]:
    if len(lines := dataset.lines_without_target):
        rows, target = counted(len(lines), "row"), quoted(dataset.question.target)
        yield Check(f"Dropped {rows} with no {target} ({on_lines(lines.tolist())}).", {}, True)
    rows = counted(dataset.incomplete_rows, "row")
    if dataset.incomplete_rows and dataset.choices.drop_missing:
        undo = {"Fill them instead": {"drop_missing": False}}
        yield Check(f"Dropped {rows} with a missing cell.", undo, True)
    elif dataset.incomplete_rows:
        yield Check(
            f"Missing cells in {rows} are filled with the training mean or commonest level.",
            {"Drop those rows": {"drop_missing": True}},
            True,
        )
    if dataset.choices.added or dataset.choices.removed:
        added, removed = len(dataset.choices.added), len(dataset.choices.removed)
        undo_edits = {"Undo": {"added": (), "removed": ()}}
        yield Check(f"{counted(added, 'point')} added and {removed} removed.", undo_edits, True)


def _pooling(dataset: Dataset, model: Model) -> Iterator[Check]:
    unpooled = dataset.choices.unpooled
    for category in model.preparation.terms.categories:
        name = model.columns[category.column].name
        if len(category.pooled) > 1:
            yield Check(
                f"{len(category.pooled):,} rare levels of {quoted(name)} share one weight.",
                {"Keep every level": {"unpooled": (*unpooled, name)}},
                True,
            )


def unpooled_checks(question: Question, unpooled: tuple[str, ...]) -> Iterator[Check]:
    """Apart from the model's checks: too many levels can be the reason that there is no model."""
    for name in unpooled:
        if name in question.features:
            undo = {"Pool rare levels": {"unpooled": tuple(n for n in unpooled if n != name)}}
            yield Check(f"Every level of {quoted(name)} has its own weight.", undo)


def _balance(dataset: Dataset, model: Model) -> Iterator[Check]:
    share = float(dataset.train.y.mean())
    if model.settings.balanced:
        text = "Both classes count equally, so the rarer one's probabilities are overstated."
        yield Check(text, {"Undo": {"balanced": False}}, True)
    elif min(share, 1 - share) < RARE_SHARE:
        rarer = quoted(dataset.question.class_names[share < 0.5])
        yield Check(
            f"Only {min(share, 1 - share):.1%} of the training rows are {rarer}, so accuracy "
            "flatters. Watch precision and recall.",
            {"Balance the classes": {"balanced": True}},
            True,
        )


def _row_count(dataset: Dataset, model: Model) -> Iterator[Check]:
    positives = int(dataset.train.y.sum())
    rarer, slopes = min(positives, len(dataset.train.y) - positives), len(model.coefficients)
    if rarer < ROWS_PER_WEIGHT * slopes and not (model.settings.l1 or model.settings.l2):
        yield Check(
            f"The rarer class has {counted(rarer, 'training row')} for {counted(slopes, 'slope')}. "
            f"With fewer than about {ROWS_PER_WEIGHT} for each, the fit may follow noise.",
            {"Add a penalty": {"l2": GENTLE_L2}},
            pressing=rarer < 3 * slopes,
        )

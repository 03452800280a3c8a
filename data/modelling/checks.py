"""What is worth knowing about the rows that a model was trained on."""

from collections.abc import Iterator

import numpy as np

from core import Model
from core.arrays import Progress
from core.diagnosis import GENTLE_L2
from core.losses import LOG_LOSS
from core.separation import redundant_terms, separating_columns
from core.solvers import FIRTH, SOLVERS
from data.phrases import counted, named, on_lines, quoted

from .check import Check, Remedies, leave_out
from .dataset import Dataset, can_add_points
from .value_checks import extreme_values, possible_codes, stray_classes

RARE_SHARE = 0.2
ROWS_PER_WEIGHT = 10


def model_checks(
    dataset: Dataset, model: Model, separated: bool, progress: Progress | None = None
) -> list[Check]:
    return [
        *(separation_checks(dataset, model, progress) if separated else ()),
        *stray_classes(dataset),
        *extreme_values(dataset),
        *possible_codes(dataset),
        *_missing(dataset),
        *_edits(dataset),
        *_pooling(dataset, model),
        *_balance(dataset, model),
        *_row_count(dataset, model),
        *_redundancy(dataset, model),
    ]


def separation_checks(dataset: Dataset, model: Model, progress: Progress | None) -> Iterator[Check]:
    causes = separating_columns(model, dataset.train.X, dataset.train.y, progress)
    finite: Remedies = {
        "Add a penalty": {"l2": GENTLE_L2},
        "Use Firth's fit": {"solver": FIRTH.name, "loss": LOG_LOSS.name},
    }
    sentences, rows = [], "the training rows" if len(dataset.parts) > 1 else "the rows"
    for columns, levels in causes[:3]:
        if levels:
            sentences.append(
                f"Where {quoted(columns[0])} is {named(levels).replace(' and ', ' or ')}, "
                f"{rows} are all of one class."
            )
        else:
            verb = "separates" if len(columns) == 1 else "together separate"
            sentences.append(f"{named(columns)} {verb} the classes in {rows}.")
    lone = [cause.columns[0] for cause in causes if len(cause.columns) == 1]
    if len(causes) > 3:
        sentences.append(f"The same is true of {named(lone[3:])}.")
    if sentences:
        yield Check(" ".join(sentences), finite | leave_out(dataset.question, lone), True)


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
        "constant, or can be calculated from other columns.",
        leave_out(dataset.question, spare),
        True,
    )


def _missing(dataset: Dataset) -> Iterator[Check]:
    if len(lines := dataset.lines_without_target):
        rows, lacking = counted(len(lines), "row"), quoted(dataset.question.target)
        if dataset.question.rows.is_tally:
            lacking += f" or no {quoted(dataset.question.rows.column)}"
        yield Check(f"Dropped {rows} with no {lacking} ({on_lines(lines.tolist())}).", {}, True)
    rows = counted(dataset.incomplete_rows, "case" if dataset.question.rows.is_tally else "row")
    if dataset.incomplete_rows and dataset.choices.drop_missing:
        undo = {"Fill them instead": {"drop_missing": False}}
        yield Check(f"Dropped {rows} with a missing cell.", undo, True)
    elif dataset.incomplete_rows:
        X, y, _ = dataset.train
        can_drop = np.bincount(y[~np.isnan(X).any(axis=1)], minlength=2).min() >= len(dataset.parts)
        yield Check(
            f"Missing cells in {rows} are filled with the training mean or most common level.",
            {"Drop those rows": {"drop_missing": True}} if can_drop else {},
            True,
        )


def _edits(dataset: Dataset) -> Iterator[Check]:
    added, removed = len(dataset.choices.added), dataset.removed_rows
    if not added and not dataset.choices.removed:
        return
    text = f"{counted(added, 'point')} added and {removed} removed."
    if waiting := added - int((dataset.train.lines < 0).sum()):
        why = "points can be added only when there are two numeric features"
        if can_add_points(dataset.columns):
            why = "a point of several possible classes is now neither positive nor negative"
        text += f" Training leaves out {counted(waiting, 'added point')} for now, because {why}."
    yield Check(text, {"Undo": {"added": (), "removed": ()}}, True)


def costly_feature_checks(dataset: Dataset) -> Iterator[Check]:
    """For a model of complete rows. `dataset` must still hold the incomplete ones."""
    for names, rows in list(dataset.costly_features.items())[:3]:
        yield Check(
            f"{rows:,} of the {dataset.row_count:,} cases are left out only because they have no "
            f"{named(names).replace('” and “', '” or “')}.",
            leave_out(dataset.question, names),
        )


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


def _balance(dataset: Dataset, model: Model) -> Iterator[Check]:
    share, ruled_out = float(dataset.train.y.mean()), SOLVERS[model.settings.solver].rules_out
    if model.settings.balanced:
        text = "Both classes count equally, so the probabilities of the rarer class are too high."
        yield Check(text, {"Undo": {"balanced": False}}, True)
    elif min(share, 1 - share) < RARE_SHARE:
        rarer = quoted(dataset.question.class_names[share < 0.5])
        yield Check(
            f"Only {min(share, 1 - share):.1%} of the training rows are {rarer}, so accuracy "
            "is high even for a poor model. Look at precision and recall.",
            {} if "balanced" in ruled_out else {"Balance the classes": {"balanced": True}},
            True,
        )


def _row_count(dataset: Dataset, model: Model) -> Iterator[Check]:
    positives = int(dataset.train.y.sum())
    rarer, slopes = min(positives, len(dataset.train.y) - positives), len(model.coefficients)
    has_penalty = model.settings.l1 or model.settings.l2 or model.settings.solver == FIRTH.name
    if rarer < ROWS_PER_WEIGHT * slopes and not has_penalty:
        yield Check(
            f"The rarer class has {counted(rarer, 'training row')} for "
            f"{counted(slopes, 'weight')}. "
            f"With fewer than about {ROWS_PER_WEIGHT} for each, the model may overfit.",
            {"Add a penalty": {"l2": GENTLE_L2}},
            pressing=rarer < 3 * slopes,
        )

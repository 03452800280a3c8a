"""What is worth knowing about the rows that a model was trained on."""

from collections.abc import Iterator

import numpy as np

from core import Model
from core.arrays import Progress
from core.diagnosis import GENTLE_L2
from core.losses import LOG_LOSS
from core.separation import Cause, redundant_terms, separates_without_pairs, separating_columns
from core.solvers import FIRTH, SOLVERS
from data.phrases import counted, named, on_lines, quoted

from .check import Check, Remedies, leave_out
from .chosen_terms import REMOVE_PAIRS
from .dataset import Dataset, can_add_points
from .value_checks import extreme_values, possible_codes, stray_classes

RARE = 0.4  # of the share that each class would have if all were equal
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
    X, y, _ = dataset.train
    causes = separating_columns(model, X, y, progress)
    rows = "the training rows" if len(dataset.parts) > 1 else "the rows"
    remedies: Remedies = {"Add a penalty": {"l2": GENTLE_L2}}
    if dataset.question.is_multiclass:
        sentences = _separation_of_several(causes, rows)
    else:
        sentences = _separation_of_two(causes, rows)
        remedies["Use Firth's fit"] = {"solver": FIRTH.name, "loss": LOG_LOSS.name}
    if not dataset.has_pixels:  # a picture needs them all
        lone = [cause.columns[0] for cause in causes if len(cause.columns) == 1]
        remedies |= leave_out(dataset.question, lone)
    if model.preparation.terms.pairs and not separates_without_pairs(model, X, y, progress):
        remedies |= REMOVE_PAIRS
    if causes:
        yield Check(" ".join(sentences), remedies, True)


def _separation_of_two(causes: list[Cause], rows: str) -> Iterator[str]:
    for cause in causes[:3]:
        if cause.levels:
            yield f"{_where(cause)}, {rows} are all of one class."
        else:
            verb = "separates" if len(cause.columns) == 1 else "together separate"
            yield f"{named(cause.columns)} {verb} the classes in {rows}."
    if len(causes) > 3:
        yield f"The same is true of {named([cause.columns[0] for cause in causes[3:]])}."


def _separation_of_several(causes: list[Cause], rows: str) -> Iterator[str]:
    categories = [cause for cause in causes if cause.levels]
    for cause in categories[:3]:
        yield f"{_where(cause)}, {rows} do not include every class."
    if len(categories) > 3:
        yield f"The same is true of {named([cause.columns[0] for cause in categories[3:]])}."
    if names := [name for cause in causes if not cause.levels for name in cause.columns]:
        verb = "separates"
        if len(names) > 1:
            verb = "together separate" if len(causes) == 1 else "each separate"
        yield f"{named(names)} {verb} some classes from others in {rows}."


def _where(cause: Cause) -> str:
    return f"Where {quoted(cause.columns[0])} is {named(cause.levels).replace(' and ', ' or ')}"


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
        pressing=not dataset.has_pixels,  # a picture's corners are always blank
    )


def _missing(dataset: Dataset) -> Iterator[Check]:
    if len(lines := dataset.lines_without_target):
        rows, lacking = counted(len(lines), "row"), quoted(dataset.question.target)
        if dataset.question.rows.is_tally:
            lacking += f" or no {quoted(dataset.question.rows.column)}"
        text = f"Dropped {rows} with no {lacking} ({on_lines(lines.tolist())})."
        marks, target = dataset.choices.missing, dataset.question.target
        remedies: Remedies = {}
        if marked := [value for name, value in marks if name == target]:
            text += f" You chose to treat {named(marked)} as missing."
            remedies = {
                "Bring these rows back": {"missing": tuple(m for m in marks if m[0] != target)}
            }
        yield Check(text, remedies, True)
    rows = counted(dataset.incomplete_rows, "case" if dataset.question.rows.is_tally else "row")
    if dataset.incomplete_rows and dataset.choices.drop_missing:
        undo = {"Fill them instead": {"drop_missing": False}}
        yield Check(f"Dropped {rows} with a missing cell.", undo, True)
    elif dataset.incomplete_rows:
        X, y, _ = dataset.train
        complete = np.bincount(y[~np.isnan(X).any(axis=1)], minlength=dataset.class_count)
        can_drop = complete.min() >= len(dataset.parts)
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
        if dataset.question.is_multiclass:
            why = "points can be added only when there are two classes"
        elif can_add_points(dataset.columns):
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
    sizes, ruled_out = dataset.class_sizes, SOLVERS[model.settings.solver].rules_out
    share = sizes.min() / sizes.sum()
    if model.settings.balanced:
        text = "Both classes count equally, so the probabilities of the rarer class are too high."
        if dataset.question.is_multiclass:
            text = "All classes count equally, so the probabilities of rare classes are too high."
        yield Check(text, {"Undo": {"balanced": False}}, True)
    elif share < RARE / len(sizes):
        rarest = quoted(dataset.question.class_names[sizes.argmin()])
        effect = "is high even for a poor model"
        if dataset.question.is_multiclass:
            effect = "says little about that class"
        yield Check(
            f"Only {share:.1%} of the training rows are {rarest}, so accuracy {effect}. "
            "Look at precision and recall.",
            {} if "balanced" in ruled_out else {"Balance the classes": {"balanced": True}},
            True,
        )


def _row_count(dataset: Dataset, model: Model) -> Iterator[Check]:
    rarer, slopes = int(dataset.class_sizes.min()), model.coefficients.shape[-1]
    which = "rarest" if dataset.question.is_multiclass else "rarer"
    has_penalty = model.settings.l1 or model.settings.l2 or model.settings.solver == FIRTH.name
    if rarer < ROWS_PER_WEIGHT * slopes and not has_penalty:
        yield Check(
            f"The {which} class has {counted(rarer, 'training row')} for "
            f"{counted(slopes, 'weight')}. "
            f"With fewer than about {ROWS_PER_WEIGHT} for each, the model may overfit.",
            {"Add a penalty": {"l2": GENTLE_L2}},
            pressing=rarer < 3 * slopes,
        )

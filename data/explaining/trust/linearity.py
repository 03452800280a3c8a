"""Numbers along which the log-odds bend, and the term that would follow the bend."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core import Column, InputError, train
from core.arrays import Flags, Progress, as_groups
from core.inference import chi_squared_tail
from core.trust.fitted import Fitted
from core.trust.linearity import Bend, curvable_columns, other_shapes, rows_for_a_log, score_tests
from data.explaining.study import Study
from data.modelling.check import Check, Remedies, mark_missing
from data.modelling.checks import ROWS_PER_WEIGHT
from data.phrases import counted, named, quoted

FALSE_ALARMS = 0.01  # for all of a model's numbers together
SMALLEST_BEND = 0.1  # in log-odds; with very many rows, less would be sure but would not matter
MOST_TRIED = 2
CUBIC, MOST_NEW_TERMS = 3, 50
CELLS_AT_ONCE = 1_000_000


class Shape(NamedTuple):
    """Another way to put a number into the model."""

    column: Column
    degree: int
    more_terms: int
    remedy: Remedies


def bends_of(study: Study, fitted: Fitted) -> dict[int, Bend]:
    """By column, the surest first. The p-values allow for the number of tests (Bonferroni)."""
    X, subjects = study.dataset.train.X, study.dataset.subjects(study.dataset.train)
    groups = None if subjects is None else as_groups(subjects, len(X))
    columns, tests = curvable_columns(study.model, X), list[tuple[int, Bend]]()
    at_once = 1 + CELLS_AT_ONCE // len(X)
    for first in range(0, len(columns), at_once):
        batch = columns[first : first + at_once]
        shapes = {c: other_shapes(X[:, c], study.model.columns[c].log) for c in batch}
        owners = [column for column, own in shapes.items() for _ in own]
        extras = np.array([shape for own in shapes.values() for shape in own]).T
        tests += zip(owners, score_tests(fitted, extras, groups), strict=True)
    bends: dict[int, Bend] = {}
    for column, bend in sorted(tests, key=lambda test: -test[1].statistic):
        bends.setdefault(column, bend._replace(p_value=min(bend.p_value * len(tests), 1)))
    return bends


def clear_bends(bends: dict[int, Bend]) -> list[int]:
    return [c for c, b in bends.items() if b.p_value < FALSE_ALARMS and b.size > SMALLEST_BEND]


def linearity_findings(
    study: Study, bends: dict[int, Bend], ordinary: Flags, progress: Progress
) -> Iterator[Check]:
    """One at a time: a bend in one number also shows in those that overlap with it.

    It must hold in the `ordinary` rows, since one mistyped value can look like a bend.
    """
    clear, columns = clear_bends(bends), study.model.columns
    for index in clear[:MOST_TRIED]:
        if shape := _best_shape(study, index, ordinary, progress):
            text = (
                f"The log-odds bend along {quoted(columns[index].name)} in a way that the model "
                "does not follow, so its effect is described wrongly."
            )
            if others := [columns[other].name for other in clear if other != index]:
                text += f" The same may be true of {named(others)}."
            yield Check(text, shape.remedy)
            return


def _best_shape(study: Study, index: int, ordinary: Flags, progress: Progress) -> Shape | None:
    """The one with the lowest AIC, among those that clearly fit better than the model does."""
    model, (X, y, _) = study.model, study.dataset.train
    rivals = model.classes - 1
    if (has_log := rows_for_a_log(X[:, index])).any():  # every shape is tried on the same rows
        ordinary = ordinary & has_log

    def deviance(shape: Shape) -> float:
        columns = (*model.columns[:index], shape.column, *model.columns[index + 1 :])
        settings = replace(model.settings, degree=shape.degree)
        run = train(X[ordinary], y[ordinary], settings, columns, progress)
        return 2 * int(ordinary.sum()) * float(run.log_losses[-1])

    with suppress(InputError):  # the ordinary rows may lack a class
        before = deviance(Shape(model.columns[index], model.settings.degree, 0, {}))
        for shapes in (_own_shapes(study, index), _higher_degree(study, index)):
            gains = []
            for shape in shapes:
                fall, more_weights = before - deviance(shape), shape.more_terms * rivals
                if chi_squared_tail(fall, more_weights or rivals) < FALSE_ALARMS:
                    gains.append((fall - 2 * more_weights, shape))
            if gains:
                return max(gains, key=lambda gain: gain[0])[1]
    return None


def _own_shapes(study: Study, index: int) -> Iterator[Shape]:
    column, choices = study.model.columns[index], study.dataset.choices
    degree = study.model.settings.degree
    if degree == 1 and not column.squared:
        remedy = {"Add its square": {"squares": (*choices.squares, column.name)}}
        yield Shape(replace(column, squared=True), degree, 1, remedy)
    if column.log:
        logs = tuple(name for name in choices.logs if name != column.name)
        yield Shape(replace(column, log=False), degree, 0, {"Stop using its log": {"logs": logs}})
    elif (has_log := rows_for_a_log(study.dataset.train.X[:, index])).any():
        label, changes = "Use its log", {"logs": (*choices.logs, column.name)}
        if zeros := int((~has_log).sum()):
            label += f", and treat its {counted(zeros, 'zero')} as missing"
            changes |= mark_missing(choices, column.name, ["0"])
        yield Shape(replace(column, log=True), degree, 0, {label: changes})


def _higher_degree(study: Study, index: int) -> Iterator[Shape]:
    """For an S-shaped bend. It changes every number, so it is the last thing to try."""
    dataset = study.dataset
    terms = dataset.count_terms(CUBIC)
    more = terms - dataset.count_terms(study.model.settings.degree)
    if 0 < more <= MOST_NEW_TERMS and ROWS_PER_WEIGHT * (terms - 1) <= dataset.class_sizes.min():
        remedy = {f"Use degree {CUBIC}": {"degree": CUBIC}}
        yield Shape(study.model.columns[index], CUBIC, more, remedy)

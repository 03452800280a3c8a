"""The rows, or subjects, on which the coefficients depend most."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core import InputError, Model, Outcome, train
from core.arrays import Flags, Floats, Indices, Progress, as_groups
from core.solvers import FIRTH
from core.trust.fitted import Fitted, fitted_rows
from core.trust.influence import cooks_distances, pearson_residuals
from data.modelling.check import Check, Remedies
from data.modelling.dataset import Dataset, Part
from data.phrases import on_lines

HIGH_DISTANCE = 0.5
FAR_RESIDUAL = 3  # standard deviations
LISTED = 5


class Influence(NamedTuple):
    """Its arrays have one entry for each row or subject, in the order of the file."""

    unit: str  # "row" or "subject"
    note: str  # what is left out for a distance, if that is not plain
    distances: Floats
    first_cases: Indices  # places in `dataset.train`
    lines: Indices  # the first of each
    flagged: Indices  # the entries that are too influential, the largest first

    def largest(self, count: int) -> Indices:
        order = np.argsort(-self.distances, kind="stable")[:count]
        return order[~np.isnan(self.distances[order])]


def influence_of(dataset: Dataset, fitted: Fitted) -> Influence:
    lines, subjects = dataset.train.lines, dataset.subjects(dataset.train)
    meaning, note, owners = dataset.question.rows, "", _owners(dataset)
    firsts = np.unique(owners, return_index=True)[1]
    if subjects is not None:
        note = "A subject's rows are left out together."
    if meaning.is_tally and not meaning.counts_successes:
        # Such a line holds one outcome only, so without all of it the table would be false.
        note = "A row stands for many equal cases, and its distance is for one of them."
        distances = cooks_distances(fitted, np.arange(len(lines)))[firsts]
    else:
        distances = cooks_distances(fitted, owners, robust=subjects is not None)
    is_high = distances > HIGH_DISTANCE
    if meaning.counts_successes:
        note = (
            "All the cases of a row are left out together. A large group has much influence, so "
            "it is named as a problem only if the model also fits it badly."
        )
        is_high &= np.abs(pearson_residuals(fitted, owners)) > FAR_RESIDUAL
    flagged = np.flatnonzero(is_high)[np.argsort(-distances[is_high])]
    unit = "row" if subjects is None else "subject"
    return Influence(unit, note, distances, firsts, lines[firsts], flagged)


def _owners(dataset: Dataset) -> Indices:
    """Each case's subject or else its row, numbered from 0."""
    subjects, lines = dataset.subjects(dataset.train), dataset.train.lines
    return as_groups(lines if subjects is None else subjects, len(lines))


def ordinary_cases(dataset: Dataset, influence: Influence) -> Flags:
    return ~np.isin(_owners(dataset), influence.flagged)


def most_influential(
    dataset: Dataset, model: Model, influence: Influence
) -> tuple[Indices, dict[str, object]]:
    """Their places in `dataset.train`, and columns about them. A subject has all its rows here."""
    (X, y, lines), owners, question = dataset.train, _owners(dataset), dataset.question
    chosen = influence.largest(LISTED)
    own_cases = [np.flatnonzero(owners == each) for each in chosen]
    if influence.unit == "row":
        cases = influence.first_cases[chosen]
    else:
        cases = np.concatenate([chosen[:0], *own_cases])
    added: dict[str, object] = {
        "line": lines[cases],
        "distance": influence.distances[owners[cases]].round(4),
        "actual": [question.class_names[int(label)] for label in y[cases]],
    }
    if question.rows.counts_successes:
        added["actual"] = [f"{y[own].sum():,} of {len(own):,}" for own in own_cases]
    elif question.rows.is_tally:
        added["cases"] = list(map(len, own_cases))
    p = model.predict_proba(X[cases])
    if model.is_softmax:
        added["its probability"] = p[np.arange(len(cases)), y[cases]].round(3)
    else:
        added[f"probability of {question.class_names[1]}"] = p.round(3)
    return cases, added


def influence_findings(
    dataset: Dataset, model: Model, influence: Influence, most_removed: int, progress: Progress
) -> Iterator[Check]:
    if not len(influence.flagged):
        return
    worst, *others = influence.flagged.tolist()
    distance, is_own = influence.distances[worst], _owners(dataset) == worst
    lines, meaning = np.unique(dataset.train.lines[is_own]).tolist(), dataset.question.rows
    remedies: Remedies = {}
    removed = (*dataset.choices.removed, *lines)
    holds_others = meaning.is_tally and not meaning.counts_successes and is_own.sum() > 1
    if len(removed) <= most_removed and not holds_others:
        rest = replace(dataset, train=Part(*(values[~is_own] for values in dataset.train)))
        if _largest_distance(rest, model, progress) < distance:
            remedies["See the results without it"] = {"removed": removed}
    if not remedies and can_turn_to_firth(dataset, model):
        with_firth = replace(model, settings=replace(model.settings, solver=FIRTH.name))
        if _largest_distance(dataset, with_firth, progress) < distance:
            remedies["Use Firth's fit"] = {"solver": FIRTH.name}
    text = (
        f"The {influence.unit} on {on_lines(lines)} has a large influence on the coefficients: its "
        f"Cook's distance is {distance:,.2f}."
    )
    if others:
        text += f" The distance is also high for {on_lines(influence.lines[others].tolist())}."
    yield Check(
        f"{text} Look for a mistake in the values. If they are right, keep them, and say in your "
        "report that the results depend on them.",
        remedies,
    )


def can_turn_to_firth(dataset: Dataset, model: Model) -> bool:
    is_firth = model.settings.solver == FIRTH.name
    return not (is_firth or model.is_softmax) and dataset.subject_on_line is None


def _largest_distance(dataset: Dataset, like: Model, progress: Progress) -> float:
    """After a new fit. It is infinite if that has no optimum."""
    X, y, _ = dataset.train
    with suppress(InputError, np.linalg.LinAlgError):
        run = train(X, y, like.settings, dataset.columns, progress)
        if run.outcome == Outcome.CONVERGED and run.model.classes == like.classes:
            after = influence_of(dataset, fitted_rows(run.model, X, y))
            return float(after.distances[after.flagged].max(initial=0))
    return np.inf


def left_out_checks(dataset: Dataset) -> Iterator[Check]:
    if dataset.removed_rows:
        lines = sorted(dataset.choices.removed)
        yield Check(
            f"You left out {on_lines(lines)} of the file, on every page. "
            "Say so if you report these results.",
            {"Bring it back" if len(lines) == 1 else "Bring them back": {"removed": ()}},
            True,
        )

"""All the checks on one study, and what they found."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from core.arrays import Progress
from core.diagnosis import GENTLE_L2
from core.solvers import FIRTH
from core.trust.fitted import fitted_rows
from core.trust.linearity import Bend
from core.trust.overlap import Overlap, overlap_of
from data.explaining.study import Study
from data.modelling.check import Check, Remedies
from data.modelling.checks import ROWS_PER_WEIGHT
from data.phrases import counted, quoted

from .influence import (
    Influence,
    can_turn_to_firth,
    influence_findings,
    influence_of,
    ordinary_cases,
)
from .linearity import bends_of, clear_bends, linearity_findings
from .overlap import overlap_findings


class Topic(Enum):
    OVERLAP = "Overlapping features"
    INFLUENCE = "Influential rows"
    LINEARITY = "Straight or curved?"
    EVENTS = "Enough events"


class Review(NamedTuple):
    """Influence and bends are measured in standard errors, so without those there are none."""

    findings: list[tuple[Topic, Check]]
    overlap: Overlap
    influence: Influence | None = None
    bends: dict[int, Bend] | None = None

    def has_bend(self, column: int) -> bool:
        is_confirmed = any(topic == Topic.LINEARITY for topic, _ in self.findings)
        return is_confirmed and column in clear_bends(self.bends or {})

    @property
    def headline(self) -> str:
        if self.findings:
            return f"These checks found {counted(len(self.findings), 'thing')} to look at."
        if self.influence is None:
            return "No features overlap much. The other checks need a fit with standard errors."
        if self.bends is None:
            return (
                "No features overlap much, and no row decides the result. Curves are not checked."
            )
        return (
            "These checks found no problem: no strong overlap, no row that decides the result, "
            "and no clear curve."
        )


def review(study: Study, most_removed: int, progress: Progress) -> Review:
    dataset, model, (X, y, _) = study.dataset, study.model, study.dataset.train
    overlap = overlap_of(model, X)
    findings = [(Topic.OVERLAP, check) for check in overlap_findings(dataset, overlap)]
    if study.inference is None:
        return Review(findings, overlap)
    fitted = fitted_rows(model, X, y)
    influence = influence_of(dataset, fitted)
    # A square would stand in for a missing intercept, and so look like a bend.
    bends = bends_of(study, fitted) if model.settings.intercept else None
    ordinary = ordinary_cases(dataset, influence)
    for topic, checks in (
        (Topic.INFLUENCE, influence_findings(dataset, model, influence, most_removed, progress)),
        (Topic.LINEARITY, linearity_findings(study, bends or {}, ordinary, progress)),
        (Topic.EVENTS, _too_few_events(study, fitted.terms.shape[1] - model.settings.intercept)),
    ):
        findings += [(topic, check) for check in checks]
    return Review(findings, overlap, influence, bends)


def _too_few_events(study: Study, slopes: int) -> Iterator[Check]:
    dataset, sizes = study.dataset, study.dataset.class_sizes
    if sizes.min() >= ROWS_PER_WEIGHT * slopes or study.model.settings.solver == FIRTH.name:
        return
    remedies: Remedies = {"Add a penalty": {"l2": GENTLE_L2}}
    if can_turn_to_firth(dataset, study.model):
        remedies = {"Use Firth's fit": {"solver": FIRTH.name}}
    rarest = quoted(dataset.question.class_names[sizes.argmin()])
    yield Check(
        f"{quoted(dataset.question.target)} is {rarest} in only {counted(int(sizes.min()), 'case')}"
        f", for {counted(slopes, 'coefficient')}. With fewer than about {ROWS_PER_WEIGHT} cases "
        "for each, the odds ratios tend to be too far from 1.",
        remedies,
    )

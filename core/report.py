"""A model's scores on some rows, each with an interval that shows how much those rows prove."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Flags, Floats, Indices, as_groups
from .curves import roc_area_interval
from .intervals import UNDEFINED, design_effect, mean_cost_interval
from .losses import log_loss, log_odds
from .metrics import Counts, confusion, wilson_interval


class Estimate(NamedTuple):
    """NaN where it is undefined. The interval is for 95%."""

    value: float
    low: float
    high: float


class Report(NamedTuple):
    counts: Counts
    estimates: dict[str, Estimate]
    each_class: tuple[dict[str, Estimate], ...] = ()  # of three or more, each against the rest


def report(
    y: Flags, scores: Floats, threshold: float = 0.5, groups: ArrayLike | None = None
) -> Report:
    """`groups` gives each row's subject. Rows of one subject prove less than independent ones."""
    subjects = None if groups is None else as_groups(groups, len(y))
    said_yes = scores >= log_odds(threshold)
    costs = log_loss(scores, y.astype(float))[0]
    estimates = {
        "accuracy": share_of(said_yes == y, subjects),
        **about_positives(y, said_yes, scores, subjects),
        # A wrong row costs about as much as its score is far from 0.
        "log_loss": mean_of_costs(costs, float(np.median(np.abs(scores))), subjects),
    }
    return Report(confusion(y, said_yes), estimates)


def about_positives(
    y: Flags, said_yes: Flags, scores: Floats, subjects: Indices | None
) -> dict[str, Estimate]:
    def share_right(among: Flags) -> Estimate:
        return share_of((said_yes == y)[among], _of(subjects, among))

    return {
        "precision": share_right(said_yes),
        "recall": share_right(y),
        # F1 = 2 J / (1 + J), where J is the share right among the rows that are or seem positive.
        "f1": Estimate(*(2 * share / (1 + share) for share in share_right(y | said_yes))),
        "auc": _roc_area(y, scores, subjects),
    }


def share_of(right: Flags, subjects: Indices | None) -> Estimate:
    share = float(right.mean()) if len(right) else np.nan
    return Estimate(share, *wilson_interval(share, len(right) / design_effect(right, subjects)))


def _of(subjects: Indices | None, rows: Flags) -> Indices | None:
    return None if subjects is None else subjects[rows]


def _roc_area(y: Flags, scores: Floats, subjects: Indices | None) -> Estimate:
    if y.all() or not y.any():
        return Estimate(np.nan, *UNDEFINED)
    beaten = shares_beaten(y, scores)
    positives, negatives = (
        len(shares) / design_effect(shares, _of(subjects, rows))
        for shares, rows in zip(beaten, (y, ~y), strict=True)
    )
    # DeLong's variance
    seen = beaten[0].var() / max(positives - 1, 1) + beaten[1].var() / max(negatives - 1, 1)
    area = float(beaten[0].mean())
    return Estimate(area, *roc_area_interval(area, positives, negatives, seen))


def shares_beaten(y: Flags, scores: Floats) -> tuple[Floats, Floats]:
    """For each positive row, then each negative one: the share of the other class that it is on
    the right side of. Ties count half."""
    return _share_below(scores[y], scores[~y]), 1 - _share_below(scores[~y], scores[y])


def _share_below(scores: Floats, others: Floats) -> Floats:
    order, ranked = np.argsort(scores), np.sort(others)
    below = np.empty(len(scores))
    below[order] = ranked.searchsorted(scores[order]) + ranked.searchsorted(scores[order], "right")
    return below / (2 * len(others))


def mean_of_costs(each: Floats, usual_mistake: float, subjects: Indices | None) -> Estimate:
    mean, worth = float(each.mean()), len(each) / design_effect(each, subjects)
    if worth <= 1:
        return Estimate(mean, *UNDEFINED)
    mistake = max(each.max(), usual_mistake)
    return Estimate(mean, *mean_cost_interval(mean, each.var() / (worth - 1), mistake / worth))

"""A model's scores on some rows, each with an interval that shows how much those rows prove."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Flags, Floats, Indices, as_groups
from .curves import roc_area_interval
from .intervals import UNDEFINED, design_effect, mean_cost_interval
from .losses import log_loss, log_odds
from .metrics import Confusion, confusion, wilson_interval


class Estimate(NamedTuple):
    """NaN where it is undefined. The interval is for 95%."""

    value: float
    low: float
    high: float


class Report(NamedTuple):
    counts: Confusion
    estimates: dict[str, Estimate]


def report(
    y: Flags, scores: Floats, threshold: float = 0.5, groups: ArrayLike | None = None
) -> Report:
    """`groups` gives each row's subject. Rows of one subject prove less than independent ones."""
    subjects = None if groups is None else as_groups(groups, len(y))
    said_yes = scores >= log_odds(threshold)

    def share_right(among: Flags) -> Estimate:
        right = (said_yes == y)[among]
        share = float(right.mean()) if len(right) else np.nan
        worth = len(right) / design_effect(right, _of(subjects, among))
        return Estimate(share, *wilson_interval(share, worth))

    estimates = {
        "accuracy": share_right(np.ones(len(y), bool)),
        "precision": share_right(said_yes),
        "recall": share_right(y),
        # F1 = 2 J / (1 + J), where J is the share right among the rows that are or seem positive.
        "f1": Estimate(*(2 * share / (1 + share) for share in share_right(y | said_yes))),
        "auc": _roc_area(y, scores, subjects),
        "log_loss": _mean_log_loss(y, scores, subjects),
    }
    return Report(confusion(y, said_yes), estimates)


def _of(subjects: Indices | None, rows: Flags) -> Indices | None:
    return None if subjects is None else subjects[rows]


def _roc_area(y: Flags, scores: Floats, subjects: Indices | None) -> Estimate:
    if y.all() or not y.any():
        return Estimate(np.nan, *UNDEFINED)
    # For each row, the share of the other class that it is on the right side of. Ties count half.
    beaten = _share_below(scores[y], scores[~y]), 1 - _share_below(scores[~y], scores[y])
    positives, negatives = (
        len(shares) / design_effect(shares, _of(subjects, rows))
        for shares, rows in zip(beaten, (y, ~y), strict=True)
    )
    # DeLong's variance
    seen = beaten[0].var() / max(positives - 1, 1) + beaten[1].var() / max(negatives - 1, 1)
    area = float(beaten[0].mean())
    return Estimate(area, *roc_area_interval(area, positives, negatives, seen))


def _share_below(scores: Floats, others: Floats) -> Floats:
    order, ranked = np.argsort(scores), np.sort(others)
    below = np.empty(len(scores))
    below[order] = ranked.searchsorted(scores[order]) + ranked.searchsorted(scores[order], "right")
    return below / (2 * len(others))


def _mean_log_loss(y: Flags, scores: Floats, subjects: Indices | None) -> Estimate:
    each = log_loss(scores, y.astype(float))[0]
    mean, worth = float(each.mean()), len(y) / design_effect(each, subjects)
    if worth <= 1:
        return Estimate(mean, *UNDEFINED)
    # A wrong row costs about as much as its score is far from 0.
    mistake = max(each.max(), np.median(np.abs(scores)))
    return Estimate(mean, *mean_cost_interval(mean, each.var() / (worth - 1), mistake / worth))

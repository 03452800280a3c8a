"""A model's scores on some rows, each with an interval that shows how much those rows prove."""

from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats
from .curves import roc_area, roc_area_interval, sweep
from .losses import log_loss, log_odds
from .metrics import Z_95, Confusion, confusion, wilson_interval


class Estimate(NamedTuple):
    """NaN where it is undefined. The interval is for 95%."""

    value: float
    low: float
    high: float


class Report(NamedTuple):
    counts: Confusion
    estimates: dict[str, Estimate]


def report(y: Flags, scores: Floats, threshold: float = 0.5) -> Report:
    counts = confusion(y, scores >= log_odds(threshold))
    alarms = counts.true_positives + counts.false_positives
    # F1 = 2 J / (1 + J), where J is the share found among the rows that were positive or called so.
    involved = alarms + counts.false_negatives
    overlap = _share(counts.f1 / (2 - counts.f1), involved)
    area = roc_area(sweep(y, scores))
    estimates = {
        "accuracy": _share(counts.accuracy, counts.rows),
        "precision": _share(counts.precision, alarms),
        "recall": _share(counts.recall, counts.positives),
        "f1": Estimate(*(2 * share / (1 + share) for share in overlap)),
        "auc": Estimate(
            area, *roc_area_interval(area, int(counts.positives), int(counts.negatives))
        ),
        "log_loss": _mean_log_loss(np.where(y, scores, -scores)),
    }
    return Report(counts, estimates)


def _share(share: Floats, rows: Floats) -> Estimate:
    return Estimate(float(share), *wilson_interval(float(share), float(rows)))


def _mean_log_loss(margin: Floats) -> Estimate:
    each = np.abs(log_loss(margin[None], np.ones(1))[0])
    reach = Z_95 * np.sqrt(each.var() / (len(each) - 1)) if len(each) > 1 else np.nan
    return Estimate(
        float(each.mean()), float(np.maximum(each.mean() - reach, 0)), each.mean() + reach
    )

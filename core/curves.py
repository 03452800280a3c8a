"""What happens at every threshold: ROC, precision-recall, calibration, and the best cut."""

from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats
from .metrics import Z_95, Confusion, from_alarms


def counts_at(y: Flags, values: Floats, thresholds: Floats) -> Confusion:
    """The counts when a row is called positive at or above each threshold."""
    positives, negatives = np.sort(values[y]), np.sort(values[~y])
    hits = len(positives) - np.searchsorted(positives, thresholds)
    return from_alarms(hits, len(negatives) - np.searchsorted(negatives, thresholds), y)


def sweep(y: Flags, values: Floats) -> Confusion:
    """The counts from "never say yes" down to "always". Tied rows change sides together."""
    return counts_at(y, values, np.append(np.unique(values), np.inf)[::-1])


def roc_area(counts: Confusion) -> float:
    return float(np.trapezoid(counts.recall, counts.false_alarm_rate))


def average_precision(counts: Confusion) -> float:
    """The area under the precision-recall curve, in steps: a straight line would flatter it."""
    return float(np.diff(counts.recall) @ counts.precision[1:])


def roc_area_interval(area: float, positives: float, negatives: float) -> tuple[float, float]:
    """A 95% interval from Hanley and McNeil's variance."""
    if not positives or not negatives:
        return np.nan, np.nan
    # Half a wrong pair keeps a perfect score on a few rows from claiming certainty.
    edge = 0.5 / (positives * negatives + 1)
    a = min(max(area, edge), 1 - edge)
    variance = (
        a * (1 - a)
        + (positives - 1) * (a / (2 - a) - a**2)
        + (negatives - 1) * (2 * a**2 / (1 + a) - a**2)
    ) / (positives * negatives)
    half_width = Z_95 * np.sqrt(variance)
    return max(area - half_width, 0.0), min(area + half_width, 1.0)


class Calibration(NamedTuple):
    predicted: Floats  # the mean probability in each bin that holds a row
    observed: Floats  # the share of its rows that are positive
    rows: Floats


def calibration(y: Flags, probabilities: Floats, bins: int = 10) -> Calibration:
    which = np.minimum((probabilities * bins).astype(int), bins - 1)
    rows = np.bincount(which).astype(float)
    used = rows > 0
    predicted, observed = (
        np.bincount(which, part)[used] / rows[used] for part in (probabilities, y)
    )
    return Calibration(predicted, observed, rows[used])


def best_threshold(
    y: Flags, probabilities: Floats, thresholds: Floats, miss_cost: float | None = None
) -> float:
    """The best F1, or the lowest bill where a miss costs `miss_cost` false alarms."""
    counts = counts_at(y, probabilities, thresholds)
    if miss_cost is None:
        merit = counts.f1
    else:
        merit = -(counts.false_positives + miss_cost * counts.false_negatives)
    tied = thresholds[merit == merit.max()]
    return float(tied[len(tied) // 2])

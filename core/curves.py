"""What happens at every threshold: ROC, precision-recall, calibration, and the best cut."""

from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats
from .intervals import UNDEFINED, Z_95, Interval, mean_cost_interval
from .metrics import Confusion, from_alarms


def counts_at(y: Flags, values: Floats, thresholds: Floats) -> Confusion:
    """The counts when a row is called positive at or above each threshold."""
    positives, negatives = np.sort(values[y]), np.sort(values[~y])
    hits = len(positives) - np.searchsorted(positives, thresholds)
    return from_alarms(hits, len(negatives) - np.searchsorted(negatives, thresholds), y)


def sweep(y: Flags, values: Floats) -> Confusion:
    """The counts from "never say yes" down to "always". Tied rows change sides together."""
    return counts_at(y, values, np.append(np.unique(values), np.inf)[::-1])


def against_the_rest(scores: Floats) -> Floats:
    """(n, K): the log-odds of each class. They still rank rows whose probabilities round to 1."""
    others = (np.delete(scores, each, axis=1) for each in range(scores.shape[1]))
    return scores - np.column_stack([np.logaddexp.reduce(z, axis=1) for z in others])


def roc_area(counts: Confusion) -> float:
    return float(np.trapezoid(counts.recall, counts.false_alarm_rate))


def average_precision(counts: Confusion) -> float:
    """The area under the precision-recall curve, in steps: a straight line would flatter it."""
    return float(np.diff(counts.recall) @ counts.precision[1:])


def roc_area_interval(
    area: float, positives: float, negatives: float, seen_variance: float = 0.0
) -> Interval:
    """Newcombe's 95% interval: every true area that is within 1.96 of its own standard errors."""
    if not positives or not negatives:
        return UNDEFINED
    # The candidates crowd toward the estimate, so that a narrow interval is precise too.
    reach = np.geomspace(1e-7, 1, 20_000)
    a = np.clip(area + np.concatenate([-reach, [0], reach]), 0, 1)
    # Hanley and McNeil's variance, with both classes at their mean size
    others = max((positives + negatives) / 2 - 1, 0)
    variance = (
        a * (1 - a) * (1 + others * ((1 - a) / (2 - a) + a / (1 + a))) / positives / negatives
    )
    kept = a[(a - area) ** 2 <= Z_95**2 * variance]
    # That formula is too hopeful where the rarer class is the more spread out. So also allow for
    # the variance that the rows show, and for one more row of that class in the midst of the other.
    fewest, most = mean_cost_interval(1 - area, seen_variance, 0.5 / min(positives, negatives))
    return max(min(float(kept.min()), 1 - most), 0.0), max(float(kept.max()), 1 - fewest)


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

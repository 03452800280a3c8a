"""The report for three or more classes: each class against the rest, and their macro averages."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Indices, Labels, as_groups, targets
from .curves import against_the_rest
from .intervals import UNDEFINED, design_effect, mean_cost_interval
from .losses import LOG_LOSS
from .metrics import confusion_matrix, wilson_interval
from .report import Estimate, Report, about_positives, mean_of_costs, share_of, shares_beaten
from .softmax import loss_for


def class_report(y: Labels, scores: Floats, groups: ArrayLike | None = None) -> Report:
    """`scores` is (n, K). `groups` gives each row's subject, as in `report`."""
    subjects = None if groups is None else as_groups(groups, len(y))
    classes, predicted, odds = scores.shape[1], scores.argmax(axis=1), against_the_rest(scores)
    actual, said = targets(y, classes), targets(predicted, classes)
    costs = loss_for(LOG_LOSS.name, classes).cost_and_slope(scores, actual)[0]
    occurs = (actual + said).any(axis=0)
    actual, said = actual[:, occurs], said[:, occurs]
    estimates = {
        "accuracy": share_of(predicted == y, subjects),
        "precision": _macro_share(actual * said, said, subjects),
        "recall": _macro_share(actual * said, actual, subjects),
        "f1": _macro_share(actual * said, (actual + said) / 2, subjects),
        "auc": _macro_roc_area(y, odds, subjects),
        # A wrong row costs about as much as the log-odds of its predicted class.
        "log_loss": mean_of_costs(costs, float(np.median(np.abs(odds.max(axis=1)))), subjects),
    }
    each_class = tuple(
        about_positives(y == c, predicted == c, odds[:, c], subjects) for c in range(classes)
    )
    return Report(confusion_matrix(y, predicted, classes), estimates, each_class)


def class_mistakes(y: Labels, scores: Floats) -> Indices:
    """The rows that are predicted wrongly, the one with the surest prediction first."""
    wrong = np.flatnonzero(scores.argmax(axis=1) != y)
    return wrong[np.argsort(-against_the_rest(scores[wrong]).max(axis=1), kind="stable")]


def _macro_share(right: Floats, among: Floats, subjects: Indices | None) -> Estimate:
    """The mean over the classes of sum(right) / sum(among), which are both (n, K). 0 / 0 is 0.

    The interval is Wilson's, for as many independent rows as would tell the same.
    """
    totals = among.sum(axis=0)
    right, among = (part / np.where(totals > 0, totals, 1) for part in (right, among))
    shares = right.sum(axis=0)
    mean = min(float(shares.mean()), 1.0)
    # How much each row counts in the mean, and how far it moves the mean
    weights, moves = among.mean(axis=1), (right - shares * among).mean(axis=1)
    worth = 1 / (weights @ weights)  # Kish: a few rows that count much are worth few
    if moves @ moves > 1e-20:
        worth = min(worth, mean * (1 - mean) / (moves @ moves))
    else:
        moves = np.zeros(len(moves))  # only rounding is left in it
    return Estimate(mean, *wilson_interval(mean, worth / design_effect(moves, subjects)))


def _macro_roc_area(y: Labels, odds: Floats, subjects: Indices | None) -> Estimate:
    present = np.unique(y)
    if len(present) < 2:
        return Estimate(np.nan, *UNDEFINED)
    # DeLong's variance, of all the classes together: one misplaced row lowers several areas.
    area, moves, fewest_rows = 0.0, np.zeros(len(y)), float(len(y))
    for c in present:
        beaten = shares_beaten(y == c, odds[:, c])
        area += beaten[0].mean() / len(present)
        for shares, rows in zip(beaten, (y == c, y != c), strict=True):
            moves[rows] += (shares - shares.mean()) / max(len(shares) - 1, 1) / len(present)
        own_subjects = None if subjects is None else subjects[y == c]
        fewest_rows = min(fewest_rows, len(beaten[0]) / design_effect(beaten[0], own_subjects))
    variance = float(moves @ moves) * design_effect(moves, subjects)
    # Also allow for one more row of the rarest class, at the wrong end of its ranking.
    least, most = mean_cost_interval(max(1 - area, 0), variance, 1 / fewest_rows / len(present))
    return Estimate(float(area), max(1 - most, 0.0), 1 - least)

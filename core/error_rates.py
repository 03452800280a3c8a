"""The error rate of every frame of a run at many thresholds, so that no rows need be kept."""

import numpy as np

from .arrays import Flags, Floats, blocks
from .curves import counts_at
from .losses import log_odds
from .run import Run


def error_rates(run: Run, X: Floats, y: Flags, thresholds: Floats) -> Floats:
    """(frames, thresholds): the share of these rows that is predicted wrongly."""
    cuts, wrong = log_odds(thresholds), np.zeros((len(run.path), len(thresholds)))
    for block in blocks(len(X), max(run.path.shape)):
        for frame, scores in enumerate(run.path @ run.model.preparation.transform(X[block])):
            counts = counts_at(y[block], scores, cuts)
            wrong[frame] += counts.false_positives + counts.false_negatives
    return wrong / len(y)

"""What a model must beat: the figures of a guess that looks at no feature."""

import numpy as np

from .arrays import Flags
from .losses import log_odds
from .metrics import always_guess, brier_score, mean_cost


def baseline(train_y: Flags, y: Flags) -> dict[str, float]:
    """The figures of a `Report`, by the same names, and the Brier score.

    The guess is the training rows' commoner class, and its probability their share of positives.
    """
    counts, p = always_guess(train_y, y), np.full(len(y), train_y.mean())
    return {
        "accuracy": float(counts.accuracy),
        "precision": float(counts.precision),
        "recall": float(counts.recall),
        "f1": float(counts.f1),
        "auc": 0.5 if y.any() and not y.all() else np.nan,
        "log_loss": mean_cost(y, log_odds(p)),
        "brier": brier_score(y, p),
    }

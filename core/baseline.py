"""What a model must beat: the figures of a guess that looks at no feature."""

import numpy as np

from .arrays import Labels
from .losses import log_odds
from .metrics import always_guess, brier_score, mean_cost


def baseline(train_y: Labels, y: Labels) -> dict[str, float]:
    """The figures of a `Report`, by the same names, and the Brier score.

    The guess is the training rows' commonest class, and its probabilities are their class shares.
    """
    counts, shares = always_guess(train_y, y), np.bincount(train_y) / len(train_y)
    if len(shares) > 2:
        p = np.tile(shares, (len(y), 1))
        scores = np.log(p)
    else:
        p = np.full(len(y), train_y.mean())
        scores = log_odds(p)
    return {
        "accuracy": float(counts.accuracy),
        "precision": float(counts.precision),
        "recall": float(counts.recall),
        "f1": float(counts.f1),
        "auc": 0.5 if y.min() != y.max() else np.nan,
        "log_loss": mean_cost(y, scores),
        "brier": brier_score(y, p),
    }

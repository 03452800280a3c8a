"""One setting changed over a range, with the model fitted afresh at each value."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats
from .metrics import confusion
from .model import Model
from .prepare.encoding import Column
from .settings import Settings
from .training import train


def fit_each(
    X: Floats, y: Flags, settings: Iterable[Settings], columns: Sequence[Column] | None = None
) -> list[Model]:
    return [train(X, y, each, columns).model for each in settings]


def error_rates(models: Iterable[Model], X: Floats, y: Flags) -> Floats:
    """The share of the rows that each model predicts wrongly."""
    return np.array([1 - confusion(y, model.predict(X)).accuracy for model in models])


class Paths(NamedTuple):
    """The standardised weights at the optimum, without the intercept: (strengths, terms)."""

    l2: Floats
    l1: Floats


def regularisation_paths(X: Floats, y: Flags, strengths: Floats) -> Paths:
    def weights(settings: Iterable[Settings]) -> Floats:
        return np.array([model.weights[1:] for model in fit_each(X, y, settings)])

    exact = Settings(solver="newton")
    return Paths(
        weights(replace(exact, l2=strength) for strength in strengths),
        weights(replace(exact, l1=strength) for strength in strengths),
    )


def strength_on_the_sum(strength: Floats, rows: int) -> Floats:
    """The same penalty, for a cost that adds up the rows where ours takes their mean."""
    return rows * strength


def scikit_learn_c(strength: Floats, rows: int) -> Floats:
    # C = 1 / (n * lambda)
    return 1 / strength_on_the_sum(strength, rows)

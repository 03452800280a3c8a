"""Does a model need some of its terms? Fit it again without them, and see how much is lost.

    statistic = deviance of the smaller model - deviance of the larger one

If the terms have no effect, this is chi-squared, with a degree of freedom for each weight lost.
Firth's fit uses the penalised deviance. Where a subject has several rows the deviance is no
guide, so Wald's test is used, with the cluster-robust covariance.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Indices, Labels, Progress, part_of, targets
from .errors import InputError
from .exact.extremes import needed_terms
from .exact.landscape import Landscape
from .exact.linear import invert, solve
from .exact.optimum import find_optimum
from .inference import Inference, chi_squared_tail
from .losses import LOG_LOSS
from .model import Model
from .objective import Objective


class ChiSquared(NamedTuple):
    statistic: float  # NaN if there are too few subjects to tell
    degrees: int  # 0 if the other terms can do all that the dropped ones did

    @property
    def p_value(self) -> float:
        return chi_squared_tail(self.statistic, self.degrees)


def drop_tests(
    model: Model,
    inference: Inference,
    X: Floats,
    y: Labels,
    drops: Sequence[set[int]],
    progress: Progress | None = None,
) -> list[ChiSquared]:
    """For each set of columns, the test of every term that is made from them all.

    The empty set tests the whole model against its intercept.
    """
    whole, tests = _likelihood(model, X, y), []
    larger, sources = whole.on_terms(inference.needed), model.preparation.sources
    for done, columns in enumerate(drops):
        if report := part_of(progress, done, len(drops)):
            report(0.0)
        kept = np.flatnonzero([not source or not columns <= set(source) for source in sources])
        if len(kept) and larger.width < whole.width:  # a redundant term may be needed now
            kept = kept[needed_terms(whole.on_terms(kept))]
        tests.append(_test(inference, larger, whole.terms.T[kept].T, report))
    return tests


def nested_test(
    model: Model,
    inference: Inference,
    X: Floats,
    y: Labels,
    smaller: Floats,
    progress: Progress | None = None,
) -> ChiSquared:
    """Against the model of the terms `smaller`, of shape (n, k), which must be within its own."""
    larger = _likelihood(model, X, y).on_terms(inference.needed)
    return _test(inference, larger, smaller[:, _needed(smaller)], progress)


def is_within(smaller: Floats, larger: Floats) -> bool:
    """Is each of these terms a weighted sum of the larger model's? Both have shape (n, k)."""
    return bool((_needed(np.hstack([larger, smaller])) < larger.shape[1]).all())


def _needed(terms: Floats) -> Indices:
    return needed_terms(Landscape(Objective(terms, np.zeros(len(terms)), LOG_LOSS)))


def _likelihood(model: Model, X: Floats, y: Labels) -> Landscape:
    terms = model.preparation.transform(X).T
    return Landscape(Objective(terms, targets(y, model.classes), model.loss))


def _test(
    inference: Inference, larger: Landscape, smaller: Floats, progress: Progress | None
) -> ChiSquared:
    """Neither model has a redundant term."""
    scores, width = math.prod(larger.shape[1:]), smaller.shape[1]
    degrees = (larger.width - width) * max(scores - 1, 1)
    if degrees <= 0:
        return ChiSquared(0.0, 0)
    # smaller = larger @ within, so the smaller model's weights v are the weights within @ v
    within = solve(larger.gram, larger.terms.T @ smaller / larger.count)
    wald, nearest = _wald(inference, within, scores)
    if inference.is_robust:
        return ChiSquared(wald, degrees)
    fitted = replace(larger, firth=inference.profile is not None)
    start = solve(within.T @ within, within.T @ nearest)
    # After a strong feature is dropped, the full fit can be a worse start than none.
    start = min(start, 0 * start, key=lambda weights: fitted.at(within @ weights).cost)
    if profile := inference.reporting_to(progress).profile:
        return ChiSquared(profile.refit(within @ start, within)[1], degrees)
    if width:
        point = find_optimum(larger.but(X=smaller), start, progress=progress).point
    else:
        point = larger.at(np.zeros(larger.shape))
    return ChiSquared(max(2 * larger.count * point.log_loss - inference.deviance, 0.0), degrees)


def _wald(inference: Inference, within: Floats, scores: int) -> tuple[float, Floats]:
    """Wald's statistic, and the weights of the smaller model that are nearest to the full fit."""
    weights = inference.weights[inference.needed]
    places = np.arange(inference.weights.size).reshape(-1, scores)[inference.needed].ravel()
    covariance = inference.covariance[np.ix_(places, places)]
    # The smaller model says that C w = 0. Class 0 is held at zero in both.
    outside = np.linalg.qr(within, mode="complete")[0][:, within.shape[1] :].T
    C = np.kron(outside, np.eye(scores)[int(scores > 1) :])
    gap = C @ weights.ravel()
    try:
        pull = invert(C @ covariance @ C.T) @ gap
    except InputError:
        return math.nan, 0 * weights
    # statistic = (C w)' inverse(C V C') (C w)
    return float(gap @ pull), weights - (covariance @ (C.T @ pull)).reshape(weights.shape)

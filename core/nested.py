"""Does a model need some of its terms? Fit it again without them, and see how much is lost.

    statistic = deviance of the smaller model - deviance of the larger one

If the terms have no effect, this is chi-squared, with a degree of freedom for each weight lost.
Firth's fit uses the penalised deviance. Where a subject has several rows the deviance is no
guide, so Wald's test is used, with the cluster-robust covariance.
"""

import math
from collections.abc import Sequence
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
from .objective import Objective, Point

QUICK_STEPS = 20
CLOSE_ENOUGH = 1e-10  # in deviance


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
            within = _in_terms_of(larger, whole.terms[:, kept])
        else:
            within = np.eye(larger.width)[:, kept]
        tests.append(_test(inference, larger, within, report))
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
    return _test(inference, larger, _in_terms_of(larger, smaller), progress)


def is_within(smaller: Floats, larger: Floats) -> bool:
    """Is each of these terms a weighted sum of the larger model's? Both have shape (n, k)."""
    return bool((_needed(np.hstack([larger, smaller])) < larger.shape[1]).all())


def _needed(terms: Floats) -> Indices:
    return needed_terms(Landscape(Objective(terms, np.zeros(len(terms)), LOG_LOSS)))


def _likelihood(model: Model, X: Floats, y: Labels) -> Landscape:
    terms = model.preparation.transform(X).T
    return Landscape(Objective(terms, targets(y, model.classes), model.loss))


def _in_terms_of(larger: Landscape, smaller: Floats) -> Floats:
    """The matrix for which larger @ matrix gives the smaller's terms, less its redundant ones."""
    return solve(larger.gram, larger.terms.T @ smaller[:, _needed(smaller)] / larger.count)


def _test(
    inference: Inference, larger: Landscape, within: Floats, progress: Progress | None
) -> ChiSquared:
    """The smaller model is the larger one with its weights held to `within @ anything`."""
    C = _constraints(within, math.prod(larger.shape[1:]))
    if not len(C):
        return ChiSquared(0.0, 0)
    places = np.arange(inference.weights.size).reshape(inference.weights.shape)[inference.needed]
    w, V = inference.weights[inference.needed], inference.covariance[np.ix_(*[places.ravel()] * 2)]
    try:
        precision = invert(C @ V @ C.T)
    except InputError:
        return ChiSquared(math.nan, len(C))
    gap, leaning = C @ w.ravel(), V @ C.T @ precision
    if inference.is_robust:
        # Wald's statistic = (C w)' inverse(C V C') (C w)
        return ChiSquared(float(gap @ precision @ gap), len(C))
    # The weights of the smaller model that are nearest to the full fit, and their covariance
    nearest, spread = w - (leaning @ gap).reshape(w.shape), V - leaning @ (C @ V)
    if profile := inference.reporting_to(progress).profile:
        start = within @ _start(profile.landscape, within, nearest)
        return ChiSquared(profile.refit(start, within)[1], len(C))
    point = _quick_refit(larger, nearest, spread, progress) if within.size else larger.at(0 * w)
    if point is None:
        smaller = larger.but(X=larger.terms @ within)
        point = find_optimum(smaller, _start(larger, within, nearest), progress=progress).point
    return ChiSquared(max(2 * larger.count * point.log_loss - inference.deviance, 0.0), len(C))


def _constraints(within: Floats, scores: int) -> Floats:
    """The smaller model says that C @ weights.ravel() = 0. Class 0 is held at zero in both."""
    outside = np.eye(len(within))[~within.any(axis=1)]
    if len(outside) + within.shape[1] < len(within):
        outside = np.linalg.qr(within, mode="complete")[0][:, within.shape[1] :].T
    return np.asarray(np.kron(outside, np.eye(scores)[int(scores > 1) :]), float)


def _quick_refit(
    larger: Landscape, start: Floats, covariance: Floats, progress: Progress | None
) -> Point | None:
    """Newton's method with the full fit's curvature. That is enough unless much was dropped."""
    point, n = larger.at(start), larger.count
    for _ in range(QUICK_STEPS):
        if progress:
            progress(0.0)
        step = -n * (covariance @ point.gradient.ravel()).reshape(start.shape)
        if abs(n * np.vdot(point.gradient, step)) < CLOSE_ENOUGH:
            return point
        before, point = point, larger.at(point.weights + step)
        if point.cost > before.cost + 1e-14:
            break
    return None


def _start(landscape: Landscape, within: Floats, nearest: Floats) -> Floats:
    """After a strong feature is dropped, the full fit can be a worse start than none."""
    start = solve(within.T @ within, within.T @ nearest)
    return min(start, 0 * start, key=lambda weights: landscape.at(within @ weights).cost)

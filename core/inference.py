"""How sure the coefficients are: the table that R's summary(glm) prints."""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Indices, Progress, as_groups, as_training_rows, class_count, targets
from .caching import cached_property
from .errors import InputError
from .exact.extremes import needed_terms
from .exact.landscape import Landscape
from .exact.linear import invert
from .exact.optimum import find_optimum
from .exact.profile import Profile
from .losses import LOG_LOSS
from .model import Model
from .objective import Objective
from .outcome import CLOSE_ENOUGH, Outcome, score_distance
from .settings import Settings
from .solvers import FIRTH, NORMAL_EQUATION

NEAR = 2 * CLOSE_ENOUGH


@dataclass(frozen=True, eq=False)
class Inference:
    """Arrays are in the units of X, intercept first. A redundant term has NaN throughout.

    With three or more classes, they have a row for each class from 1 on, against class 0.
    """

    names: list[str]
    coefficients: Floats
    standard_errors: Floats
    deviance: float
    null_deviance: float  # of the intercept alone, or of equal probabilities if there is none
    rows: int
    parameters: int
    extra_parameters: int  # beyond those of the null model
    likelihood_ratio: float  # against the null model; NaN for rows in groups, where it fails
    needed: Indices  # the terms that are not redundant
    recipes: Floats  # coefficients = recipes @ the weights of the needed terms
    # For the standard error of any other figure. Redundant terms and class 0 are held at zero.
    weights: Floats  # the optimum, in the shape and units of `Model.weights`
    covariance: Floats  # of weights.ravel()
    profile: Profile | None = None  # Firth's fit takes its tests and intervals from this

    def reporting_to(self, progress: Progress | None) -> "Inference":
        """Firth's tests and intervals are slow, and are worked out only when they are asked for."""
        return replace(self, profile=self.profile and replace(self.profile, progress=progress))

    @property
    def dropped(self) -> list[str]:
        first = np.atleast_2d(self.coefficients)[0]
        return [self.names[term] for term in np.flatnonzero(np.isnan(first))]

    @property
    def z(self) -> Floats:
        return self.coefficients / self.standard_errors

    @cached_property
    def p_values(self) -> Floats:
        statistics = self.z**2
        if self.profile:
            statistics[self._fitted] = list(map(self.profile.test_zero, self.recipes[self._fitted]))
        return np.asarray(np.vectorize(math.erfc)(np.sqrt(statistics / 2)))

    @property
    def odds_ratios(self) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.coefficients)

    def confidence_intervals(self, level: float = 0.95) -> Floats:
        """With both ends on a last axis: Wald's, or profile intervals for Firth's fit."""
        if not 0 < level < 1:
            raise InputError("The confidence level must be between 0 and 1.")
        z = NormalDist().inv_cdf((1 + level) / 2)
        ends = self.coefficients[..., None] + self.standard_errors[..., None] * np.array([-z, z])
        if self.profile:
            for term in self._fitted:
                ends[term] = [self.profile.interval_end(self.recipes[term], to) for to in (-z, z)]
        return ends

    @property
    def _fitted(self) -> Indices:
        return np.flatnonzero(~np.isnan(self.coefficients))

    @property
    def aic(self) -> float:
        return self.deviance + 2 * self.parameters

    @property
    def bic(self) -> float:
        return self.deviance + math.log(self.rows) * self.parameters

    @property
    def mcfadden(self) -> float:
        """McFadden's R-squared: the share of the null model's deviance that the features remove."""
        return 1 - self.deviance / self.null_deviance

    @property
    def is_robust(self) -> bool:
        """Whether the rows are in groups, so that the covariance is cluster-robust."""
        return math.isnan(self.likelihood_ratio)

    @property
    def likelihood_ratio_p(self) -> float:
        return chi_squared_tail(self.likelihood_ratio, self.extra_parameters)


def infer(model: Model, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Inference:
    """The table for a model and the rows that it was trained on.

    `groups` gives each row's subject, where a subject has several rows.
    """
    if reason := why_no_inference(model.settings, in_groups=groups is not None):
        raise InputError(reason)
    features, labels = as_training_rows(X, y)
    if class_count(labels) != model.classes:
        raise InputError(f"y must hold the {model.classes} classes that the model was trained on.")
    count, preparation = len(labels), model.preparation
    terms = preparation.transform(features).T
    whole = Landscape(Objective(terms, targets(labels, model.classes), model.loss))
    free = needed_terms(whole)
    likelihood = whole.on_terms(free)
    fitted = replace(likelihood, firth=model.settings.solver == FIRTH.name)
    point, outcome = find_optimum(fitted, tolerance=1e-8)
    if outcome == Outcome.SEPARATED:
        raise InputError(
            "The classes are separated, so some coefficients are infinite and have no standard "
            "errors. Firth's fit gives finite ones."
        )
    if score_distance(likelihood.margins(point.weights), whole.margins(model.weights)) > NEAR:
        raise InputError(
            "Standard errors hold only at the optimum for these rows, and this model is not there. "
            "Train for longer, or use Newton's method."
        )
    # covariance = inverse(n * curvature), carried over into the units of X
    units = preparation.to_units[:, free]
    moving, rivals = against_class_zero(likelihood), model.classes - 1
    covariance = invert(count * likelihood.curvature(point.weights)[np.ix_(moving, moving)])
    if groups is not None:
        covariance = _cluster_robust(
            covariance, likelihood, point.weights, as_groups(groups, count)
        )
    by_class = covariance.reshape(len(free), rivals, len(free), rivals).diagonal(0, 1, 3)
    errors = np.sqrt(np.vecdot(units @ by_class.transpose(2, 0, 1), units))
    coefficients = (units @ point.weights).T
    if model.is_softmax:
        coefficients = coefficients[1:] - coefficients[0]
    errors = errors.reshape(coefficients.shape)
    redundant = np.setdiff1d(np.arange(whole.width), free)
    coefficients[..., redundant] = errors[..., redundant] = np.nan
    sizes = np.bincount(labels)
    shares = sizes / count if preparation.intercept else 1 / model.classes
    deviance = 2 * count * point.log_loss
    null_deviance = -2 * float((sizes * np.log(shares)).sum())
    ratio = max(null_deviance - deviance, 0.0) if groups is None else math.nan
    profile = Profile(fitted, point, covariance) if fitted.firth else None
    if profile:
        intercept_alone = np.eye(len(free))[:, : preparation.intercept]
        ratio = profile.refit(np.zeros(len(free)), intercept_alone)[1]
    weights, spread = np.zeros(whole.shape), np.zeros((model.weights.size,) * 2)
    weights[free] = point.weights - point.weights[:, :1] if model.is_softmax else point.weights
    estimated = against_class_zero(whole).reshape(whole.width, -1)[free].ravel()
    spread[np.ix_(estimated, estimated)] = covariance
    return Inference(
        names=preparation.names,
        coefficients=coefficients,
        standard_errors=errors,
        deviance=deviance,
        null_deviance=null_deviance,
        rows=count,
        parameters=len(free) * rivals,
        extra_parameters=(len(free) - preparation.intercept) * rivals,
        likelihood_ratio=ratio,
        needed=free,
        recipes=units,
        weights=weights,
        covariance=spread,
        profile=profile,
    )


def against_class_zero(likelihood: Landscape) -> Indices:
    """The weights that are left when those of class 0 are held at zero."""
    places = np.arange(math.prod(likelihood.shape)).reshape(likelihood.shape)
    return places[:, 1:].ravel() if likelihood.is_softmax else places


def _cluster_robust(
    covariance: Floats, likelihood: Landscape, weights: Floats, groups: Indices
) -> Floats:
    """The sandwich: how much the gradient varies between subjects, not between rows."""
    subjects, count, width = groups.max() + 1, likelihood.count, len(covariance)
    if subjects <= width or count <= width:
        raise InputError(
            f"Standard errors need more subjects than coefficients, and there are {subjects} "
            f"subjects for {width} coefficients. Choose fewer features."
        )
    objective = likelihood.objective
    _, slope = objective.loss.cost_and_slope(likelihood.terms @ weights, objective.y)
    slopes = slope.T[1:] if likelihood.is_softmax else [slope]
    sums = np.array([np.bincount(groups, x * each) for x in likelihood.terms.T for each in slopes])
    # The correction for few subjects that Stata and statsmodels make
    correction = subjects / (subjects - 1) * (count - 1) / (count - width)
    return correction * covariance @ (sums @ sums.T) @ covariance


def why_no_inference(settings: Settings, in_groups: bool = False) -> str | None:
    if settings.loss != LOG_LOSS.name or settings.solver == NORMAL_EQUATION.name:
        return "Standard errors come from the likelihood, so they need a fit by log-loss."
    if settings.l1 or settings.l2:
        return "A penalty pulls the coefficients toward zero, so the usual errors would be wrong."
    if settings.balanced:
        return "Class weights are on, and standard errors are not valid with class weights."
    if in_groups and settings.solver == FIRTH.name:
        return "The intervals of Firth's fit are not valid where a subject has several rows."
    return None


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """The chance of a chi-squared value this large or larger."""
    if math.isnan(statistic):
        return math.nan
    if statistic <= 0 or degrees == 0:
        return 1.0
    half, odd = statistic / 2, degrees % 2
    # Each two degrees of freedom add one term: half^a exp(-half) / a!
    powers = np.arange(odd / 2, degrees / 2)
    series = sum(math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    return min(series + odd * math.erfc(math.sqrt(half)), 1.0)

"""How sure the coefficients are: the table that R's summary(glm) prints."""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, as_training_rows
from .errors import InputError
from .linear import independent_terms
from .model import Model
from .newton import find_optimum
from .objective import Objective
from .outcome import CLOSE_ENOUGH, Outcome
from .settings import Settings


@dataclass(frozen=True, eq=False)
class Inference:
    """Arrays are in the units of X, intercept first. A redundant term has NaN throughout."""

    names: list[str]
    coefficients: Floats
    standard_errors: Floats
    deviance: float
    null_deviance: float  # of the intercept alone, or of p = 1/2 where there is no intercept
    parameters: int
    extra_parameters: int  # beyond those of the null model

    @property
    def dropped(self) -> list[str]:
        return [self.names[term] for term in np.flatnonzero(np.isnan(self.coefficients))]

    @property
    def z(self) -> Floats:
        return self.coefficients / self.standard_errors

    @property
    def p_values(self) -> Floats:
        return np.array([math.erfc(abs(z) / math.sqrt(2)) for z in self.z])

    @property
    def odds_ratios(self) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.coefficients)

    def confidence_intervals(self, level: float = 0.95) -> Floats:
        """Wald intervals for the coefficients, with shape (terms, 2)."""
        if not 0 < level < 1:
            raise InputError("The confidence level must be between 0 and 1.")
        reach = NormalDist().inv_cdf((1 + level) / 2) * self.standard_errors
        return np.column_stack([self.coefficients - reach, self.coefficients + reach])

    @property
    def aic(self) -> float:
        return self.deviance + 2 * self.parameters

    @property
    def likelihood_ratio(self) -> float:
        return max(self.null_deviance - self.deviance, 0.0)

    @property
    def likelihood_ratio_p(self) -> float:
        return chi_squared_tail(self.likelihood_ratio, self.extra_parameters)


def infer(model: Model, X: ArrayLike, y: ArrayLike) -> Inference:
    """The table for a model and the rows that it was trained on."""
    if reason := why_no_inference(model.settings):
        raise InputError(reason)
    features, labels = as_training_rows(X, y)
    count, preparation = len(labels), model.preparation
    rows = preparation.transform(features)
    rows *= 2.0 * labels - 1
    whole = Objective(rows, 1 / count)
    free = independent_terms(whole.gram)
    likelihood = whole.on_terms(free)
    fitted = replace(likelihood, firth=model.settings.solver == "firth")
    point, outcome = find_optimum(fitted, tolerance=1e-8)
    if outcome == Outcome.SEPARATED:
        raise InputError(
            "The classes are separated, so some coefficients are infinite and have no standard "
            "errors. Firth's fit gives finite ones."
        )
    if np.abs(point.weights @ likelihood.rows - model.weights @ rows).max() > 2 * CLOSE_ENOUGH:
        raise InputError(
            "Standard errors hold only at the optimum for these rows, and this model is not there. "
            "Train for longer, or use Newton's method."
        )
    # covariance = inverse(n * curvature), carried over into the units of X
    units = preparation.to_units[:, free]
    covariance = np.linalg.inv(count * likelihood.curvature(point.weights))
    coefficients = units @ point.weights
    errors = np.sqrt(np.vecdot(units @ covariance, units))
    redundant = np.setdiff1d(np.arange(len(rows)), free)
    coefficients[redundant] = errors[redundant] = np.nan
    share = labels.mean() if preparation.intercept else 0.5
    return Inference(
        names=preparation.names,
        coefficients=coefficients,
        standard_errors=errors,
        deviance=2 * count * point.log_loss,
        null_deviance=-2 * float(np.where(labels, np.log(share), np.log1p(-share)).sum()),
        parameters=len(free),
        extra_parameters=len(free) - preparation.intercept,
    )


def why_no_inference(settings: Settings) -> str | None:
    if settings.loss != "log_loss" or settings.solver == "normal_equation":
        return "Standard errors come from the likelihood, so they need a fit by log-loss."
    if settings.l1 or settings.l2:
        return "A penalty pulls the coefficients toward zero, so the usual errors would be wrong."
    if settings.balanced:
        return "Class weights pretend to rows that were never seen, so the errors would be wrong."
    return None


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """The chance of a chi-squared value this large or larger."""
    if statistic <= 0 or degrees == 0:
        return 1.0
    half, odd = statistic / 2, degrees % 2
    # Each two degrees of freedom add one term: half^a exp(-half) / a!
    powers = np.arange(odd / 2, degrees / 2)
    series = sum(math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    return min(series + odd * math.erfc(math.sqrt(half)), 1.0)

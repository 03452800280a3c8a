"""How the probability changes with one column, with 95% intervals by the delta method.

The delta method: if a figure has gradient g in the weights, and the weights have covariance V,
then the figure has variance g' V g.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .aliasing import at_right_angles, blind_directions, is_estimable
from .arrays import Floats, Indices, Labels, targets
from .caching import cached_property
from .cancelling import chance_to_cancel
from .exact.landscape import Landscape
from .inference import Inference, chi_squared_tail
from .intervals import Z_95
from .losses import sigmoid
from .model import Model
from .objective import Objective
from .spread import ordinary_values, usual_values

RANKING_ROWS = 5_000


class Effect(NamedTuple):
    """A change in probability, as a mean over rows. With no rows, the figures are NaN."""

    mean: float
    error: float  # NaN without standard errors
    rows: int  # those in which the change can be estimated
    spread: tuple[float, float]  # the middle 80% of the rows' own changes

    @property
    def interval(self) -> tuple[float, float]:
        return self.mean - Z_95 * self.error, self.mean + Z_95 * self.error

    @property
    def goes_both_ways(self) -> bool:
        """The falls are comparable with the rises, so the mean hides much of the effect."""
        fall, rise = -self.spread[0], self.spread[1]
        return min(fall, rise) > max(fall, rise, abs(self.mean)) / 4


class Band(NamedTuple):
    """NaN where a probability cannot be estimated, and at both ends without standard errors."""

    probability: Floats
    low: Floats
    high: Floats


class Effects:
    """Of a model on its training rows. With several classes, on the probability of `of_class`."""

    def __init__(
        self,
        model: Model,
        X: Floats,
        y: Labels,
        inference: Inference | None = None,
        of_class: int = 1,
    ) -> None:
        self.model, self.X, self.inference, self.of_class = model, X, inference, of_class
        self.events = y == of_class
        self._terms = model.preparation.transform(X)
        self._weights = (inference or model).weights.reshape(len(self._terms), -1)
        self._scores = self._terms.T @ self._weights
        self._terms_of: list[list[int]] = [[] for _ in model.columns]
        self._partnered: set[int] = set()  # the columns that share a term with another
        for term, source in enumerate(model.preparation.sources):
            for column in (columns := set(source)):
                self._terms_of[column].append(term)
            if len(columns) > 1:
                self._partnered |= columns
        # Then every term is aliased, and only the penalty says how to share the effects.
        self.has_more_terms_than_rows = len(self._terms) > len(X)
        self._blind = np.zeros((len(self._terms), 0))
        if not self.has_more_terms_than_rows:
            objective = Objective(self._terms.T, targets(y, model.classes), model.loss)
            self._blind = blind_directions(Landscape(objective))

    def band(self, rows: Floats) -> Band:
        """The interval is made on the log-odds, so that it stays between 0 and 1."""
        terms = self.model.preparation.transform(rows)
        log_odds, slopes = self._log_odds(terms.T @ self._weights)
        log_odds = np.where(is_estimable(terms, self._blind), log_odds, np.nan)
        reach = Z_95 * self._errors((terms.T[:, :, None] * slopes[:, None]).reshape(len(rows), -1))
        with np.errstate(invalid="ignore"):
            return Band(sigmoid(log_odds), sigmoid(log_odds - reach), sigmoid(log_odds + reach))

    def of_change(self, column: int, before: Floats, after: Floats) -> Effect:
        """Each row's cell goes from `before` to `after`, and its other cells stay as they are."""
        return self._effect(
            column, self._with_cells(column, before), self._with_cells(column, after)
        )

    def of_levels(self, column: int, reference: float, levels: Floats) -> list[Effect]:
        """The effect of each level against the reference."""
        each = self._with_values(column, np.append(reference, levels), np.arange(len(self.X)))
        before = next(each)
        return [self._effect(column, before, after) for after in each]

    def marginal(self, column: int) -> Effect:
        """The average marginal effect: the mean slope of the probability, for 1 of the column."""
        cells = self.X[:, column]
        size = ordinary_values(cells).std() or 1.0
        step = 1e-5 * (cells if self.model.columns[column].log else size)
        before, after = cells - step, cells + step
        ends = self._with_cells(column, before), self._with_cells(column, after)
        return self._effect(column, *ends, per=after - before)

    def importance(self, column: int) -> float:
        """How far a row's probability moves, on average, if it takes another row's cell.

        It has no unit and no sign, so it is as fair to a U shape or a category as to a slope. It is
        NaN if no change in the column can be estimated.
        """
        rows, own = self._sample, self._terms_of[column]
        values, shares = usual_values(self.model, self.X, column)
        terms, scores = self._terms[own][:, rows], self._scores[rows]
        now, total, is_known = sigmoid(self._log_odds(scores)[0]), 0.0, False
        for share, changed in zip(shares, self._with_values(column, values, rows), strict=True):
            chance_to_cancel()
            change = changed - terms
            then = sigmoid(self._log_odds(scores + change.T @ self._weights[own])[0])
            used = is_estimable(change, self._blind[own]) & change.any(axis=0)
            total += share * np.abs(then - now)[used].sum()
            is_known |= bool(used.any())
        return total / len(rows) if is_known else math.nan

    def p_value(self, column: int) -> float:
        """For "the column has no effect": Wald's test, or the profile's for Firth's fit."""
        if self.inference is None:
            return math.nan
        covariance, profile = self.inference.covariance, self.inference.profile
        own, (terms, scores) = self._terms_of[column], self._weights.shape
        # The hypothesis is C w = 0, for all that can be estimated of the column's weights.
        known = at_right_angles(self._blind[own])
        on_terms = np.zeros((known.shape[1], terms))
        on_terms[:, own] = known.T
        C = np.kron(on_terms, np.eye(scores)[self.model.is_softmax :]).astype(float)
        if not len(C):
            return 1.0
        if profile:
            free = at_right_angles(C[:, covariance.diagonal() > 0].T)
            statistic = profile.refit(np.zeros(len(free)), free)[1]
        else:
            # chi-squared = (C w)' inverse(C V C') (C w)
            gaps = C @ self._weights.ravel()
            statistic = float(gaps @ np.linalg.lstsq(C @ covariance @ C.T, gaps)[0])
        return chi_squared_tail(statistic, len(C))

    def aliases(self, column: int) -> list[int]:
        """The other columns that repeat this one, or a part of it."""
        involved = self._blind[self._terms_of[column]].any(axis=0)
        shared = np.count_nonzero(self._blind[:, involved], axis=1)
        return [c for c, own in enumerate(self._terms_of) if c != column and shared[own].any()]

    def typical_row(self) -> Floats:
        """Numbers at their means, and columns of levels or of two values at their most common.

        If aliased columns make that row impossible, the real row that is nearest to it.
        """
        row = self.model.preparation.terms.fills.copy()
        for column in self.model.preparation.terms.numeric:
            chance_to_cancel()
            values, counts = np.unique(self.X[:, column], return_counts=True)
            is_switch = len(values) <= 2
            mean = ordinary_values(self.X[:, column]).mean()
            row[column] = values[counts.argmax()] if is_switch else mean
        terms = self.model.preparation.transform(row[None])
        if is_estimable(terms, self._blind)[0]:
            return row
        return np.array(self.X[np.abs(self._terms - terms).sum(axis=0).argmin()])

    def _effect(
        self, column: int, before: Floats, after: Floats, per: Floats | float = 1.0
    ) -> Effect:
        """`before` and `after` are the column's own terms."""
        own, count = self._terms_of[column], len(self.X)
        real, blind = self._terms[own], self._blind[own]
        used = is_estimable(before - real, blind) & is_estimable(after - real, blind)
        if not own or not used.any():
            return Effect(math.nan, math.nan, 0, (math.nan, math.nan))
        changes, slopes = np.zeros(count), np.zeros_like(self._scores)
        own_gradient = np.zeros_like(self._weights[own])
        for sign, terms in ((-1, before), (1, after)):
            chance_to_cancel()
            scores = self._scores + (terms - real).T @ self._weights[own]
            log_odds, rises = self._log_odds(scores)
            p = sigmoid(log_odds)
            changes += sign * p / per
            # dp/dw = p (1 - p) * d(log-odds)/d(score) * term
            slope = (sign * used * p * (1 - p) / per)[:, None] * rises
            slopes += slope
            own_gradient += np.broadcast_to(terms, (len(own), count)) @ slope
        gradient = self._terms @ slopes
        gradient[own] = own_gradient
        error = self._errors(gradient.reshape(1, -1) / used.sum())[0]
        low, high = np.quantile(changes[used], [0.1, 0.9]).tolist()
        return Effect(float(changes[used].mean()), float(error), int(used.sum()), (low, high))

    def _log_odds(self, scores: Floats) -> tuple[Floats, Floats]:
        """Of the class against all others, and its slope in each of the row's scores."""
        if not self.model.is_softmax:
            return scores[:, 0], np.ones_like(scores)
        is_own = np.arange(self.model.classes) == self.of_class
        others = np.where(is_own, -np.inf, scores)
        top = others.max(axis=1, keepdims=True)
        odds = np.exp(others - top)
        total = odds.sum(axis=1, keepdims=True)
        # log-odds = own score - log(sum(exp(other scores)))
        return scores[:, self.of_class] - (top + np.log(total))[:, 0], is_own - odds / total

    def _errors(self, gradients: Floats) -> Floats:
        if self.inference is None:
            return np.full(len(gradients), np.nan)
        return np.sqrt(np.vecdot(gradients @ self.inference.covariance, gradients).clip(0))

    @cached_property
    def _sample(self) -> Indices:
        count = len(self.X)
        return np.sort(np.random.default_rng(0).choice(count, min(count, RANKING_ROWS), False))

    def _with_cells(self, column: int, cells: Floats | float, rows: Floats | None = None) -> Floats:
        """The column's own terms, for rows in which it has these cells."""
        changed = (self.X if rows is None else rows).copy(order="K")
        changed[:, column] = cells
        return self.model.preparation.transform(changed)[self._terms_of[column]]

    def _with_values(self, column: int, values: Floats, rows: Indices) -> Iterator[Floats]:
        """The same, with each value in turn in all of these rows."""
        if column in self._partnered:
            return (self._with_cells(column, value, self.X[rows]) for value in values)
        # The terms are then alike in all rows, so one row can stand for them all.
        terms = self._with_cells(column, values, self.X[:1].repeat(len(values), axis=0))
        return iter(terms.T[:, :, None])

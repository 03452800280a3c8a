"""Seeded tables, and logistic regression from its textbook formulas. Nothing here uses the app."""

from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn import metrics

AREAS = ["Rural", "Semiurban", "Urban"]
MANY = ["age", "income", "Property_Area"]  # more features than a plane can show


def table(seed, rows=160, gaps=True):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "age": random.normal(40, 11, rows).round(1),
            "income": random.normal(52_000, 14_000, rows).round(2),
            "year": random.integers(1990, 2021, rows).astype(float),
            "Property_Area": random.choice(AREAS, rows, p=[0.25, 0.3, 0.45]),
        }
    )
    z = (frame.age - 42) / 9 - (frame.income - 52_000) / 20_000 + (frame.year - 2005) / 12
    z += 0.9 * (frame.Property_Area == "Urban")
    frame["outcome"] = np.where(random.random(rows) < expit(z), "yes", "no")
    if gaps:
        for name in ("age", "Property_Area"):
            frame.loc[random.choice(rows, 8, replace=False), name] = np.nan
    return frame


def cost_of(measure, y, z, cut=0.5, shares=None):
    p = expit(z)
    each = {
        "log_loss": np.logaddexp(0, z) - y * z,
        "mse": (p - y) ** 2 / 2,
        "error": (p >= cut) != y,
    }
    return np.average(each[measure], axis=-1, weights=shares)


def scores_at(y, said_yes):
    """Accuracy, precision, recall and F1."""
    rest = metrics.precision_recall_fscore_support(
        y, said_yes, average="binary", zero_division=np.nan
    )
    return [metrics.accuracy_score(y, said_yes), *rest[:3]]


class Book:
    """Takes only the split from the app: which lines of the file are training and test rows."""

    def __init__(self, frame, dataset, degree=1, standardize=True, l2=0.0, balanced=False):
        self.frame, self.degree, self.l2 = frame, degree, l2
        self.train, self.test = (frame.iloc[p.lines - 2] for p in (dataset.train, dataset.test))
        self.features = [column.name for column in dataset.columns]
        self.numbers = [name for name in self.features if frame[name].dtype.kind == "f"]
        self.categories = [name for name in self.features if name not in self.numbers]
        self.fills = {name: self.train[name].mean() for name in self.numbers}
        self.fills |= {name: self.train[name].mode()[0] for name in self.categories}
        self.y = self.labels(self.train)
        self.shares = np.where(self.y, 1 / self.y.mean(), 1 / (1 - self.y.mean())) ** balanced
        terms = self._terms(self.train)
        self.mean, self.deviation = terms.mean(axis=0), terms.std(axis=0)
        self.centre, self.scale = (self.mean, self.deviation) if standardize else (0.0, 1.0)

    def labels(self, rows):
        return (rows.outcome == "yes").to_numpy(float)

    def _terms(self, rows):
        rows = rows.reindex(columns=self.features).astype(object).fillna(self.fills)
        numbers = rows[self.numbers].astype(float)
        if self.degree > 1:
            known = self.train[self.numbers].fillna(self.fills)
            numbers = (numbers - known.mean()) / known.std(ddof=0)
        terms = [
            numbers[list(factors)].prod(axis=1)
            for size in range(1, self.degree + 1)
            for factors in combinations_with_replacement(self.numbers, size)
        ]
        terms += [rows[name] == level for name in self.categories for level in AREAS[1:]]
        return np.array(terms, float).T

    def design(self, rows):
        """Features that `rows` lacks are held at their training mean or commonest level."""
        terms = (self._terms(pd.DataFrame(rows)) - self.centre) / self.scale
        return np.column_stack([np.ones(len(terms)), terms])

    def cost(self, loss, weights):
        """For one set of weights, or a row for each."""
        z = weights @ self.design(self.train).T
        penalty = self.l2 / 2 * (weights[..., 1:] ** 2).sum(axis=-1)
        return cost_of(loss, self.y, z, shares=self.shares) + penalty

    def descend(self, loss, rate, steps):
        """The weights at the start and after each step."""
        X = self.design(self.train)
        path = [np.zeros(X.shape[1])]
        for _ in range(steps):
            p = expit(X @ path[-1])
            errors = (p - self.y) * (p * (1 - p) if loss == "mse" else 1)
            gradient = X.T @ (errors * self.shares) / self.shares.sum()
            gradient[1:] += self.l2 * path[-1][1:]
            path.append(path[-1] - rate * gradient)
        return np.array(path)

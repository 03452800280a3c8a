"""Seeded data sets for the engine's tests."""

import numpy as np
from scipy.optimize import linprog

B_X, B_Y = np.array([[1.0], [2], [3], [4]]), np.array([0, 1, 0, 1])
KINDS = ["plain", "correlated", "badly scaled", "rare event"]


def problem(seed, kind="plain", rows=300, columns=4):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows * (10 if kind == "rare event" else 1), columns))
    if kind == "correlated":
        X = 0.1 * X + random.normal(size=(len(X), 1))
    z = X @ random.normal(size=columns) / columns**0.5 - (4.5 if kind == "rare event" else 0.3)
    y = (random.logistic(size=len(X)) < z).astype(int)
    if kind == "badly scaled":
        X = X * np.resize([10, 3e4, 1e-6, 100], columns) + np.resize([2000, 5e4, 0, 1e9], columns)
    return X, y


def several_classes(seed, classes=3, rows=300, columns=3, strength=1.0):
    """Correlated columns of unlike sizes, and classes of unlike sizes."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns)) + random.normal(size=(rows, 1))
    z = strength * X @ random.normal(size=(columns, classes)) / columns**0.5
    y = (z + np.linspace(0, 1, classes) + random.gumbel(size=z.shape)).argmax(axis=1)
    y[:classes] = range(classes)
    return X * np.resize([1, 3, 0.5], columns) + np.resize([0, 2], columns), y


def separable_classes(X, y):
    terms, own = np.column_stack([np.ones(len(X)), X]), np.eye(y.max() + 1)
    leads = np.array([np.kron(x, own[y[i]] - rival) for i, x in enumerate(terms) for rival in own])
    return -linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1)).fun > 1e-6


def separable(X, y):
    rows = np.column_stack([np.ones(len(X)), X]) * (2 * y - 1)[:, None]
    return -linprog(-rows.sum(axis=0), -rows, np.zeros(len(X)), bounds=(-1, 1)).fun > 1e-6


def standardised(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)

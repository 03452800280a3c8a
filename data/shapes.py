"""Generated samples. Each takes a size, a noise level from 0 to 1 and a random generator."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from core import sigmoid
from core.arrays import Flags, Floats


def _scatter(centres: Floats, y: Flags, spread: float, random: Generator) -> pd.DataFrame:
    x1, x2 = (centres + random.normal(0, spread, centres.shape)).round(3)
    return pd.DataFrame({"x1": x1, "x2": x2, "class": np.where(y, "B", "A")})


def _halves(size: int) -> Flags:
    return np.arange(size) % 2 == 1


def blobs(size: int, noise: float, random: Generator) -> pd.DataFrame:
    y = _halves(size)
    # Both clouds lean the same way, so that the boundary has to turn as it learns.
    along = np.outer([1.0, 0.6], random.normal(0, 1.2, size))
    return _scatter(np.outer([0.3, 1.0], 2.0 * y - 1) + along, y, 0.1 + 1.4 * noise, random)


def moons(size: int, noise: float, random: Generator) -> pd.DataFrame:
    y, angle = _halves(size), random.uniform(0, np.pi, size)
    arc = np.array([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return _scatter(np.where(y, -arc, arc), y, 0.7 * noise, random)


def circles(size: int, noise: float, random: Generator) -> pd.DataFrame:
    y, angle = _halves(size), random.uniform(0, 2 * np.pi, size)
    ring = np.array([np.cos(angle), np.sin(angle)])
    return _scatter(ring * np.where(y, 0.4, 1.0), y, 0.5 * noise, random)


def xor(size: int, noise: float, random: Generator) -> pd.DataFrame:
    y, side = _halves(size), random.choice([-1.0, 1.0], size)
    return _scatter(np.array([side, np.where(y, -side, side)]), y, 0.15 + noise, random)


def imbalanced(size: int, noise: float, random: Generator) -> pd.DataFrame:
    y = np.arange(size) < max(size // 20, 4)
    return _scatter(np.outer([1.1, 0.9], y), y, 0.4 + 1.6 * noise, random)


def study_hours(size: int, noise: float, random: Generator) -> pd.DataFrame:
    hours = random.gamma(3.0, 2.0, size).round(1)
    passed = random.random(size) < sigmoid((hours - 5) / (0.1 + 3 * noise))
    return pd.DataFrame({"hours studied": hours, "exam": np.where(passed, "pass", "fail")})


def loans(size: int, noise: float, random: Generator) -> pd.DataFrame:
    income = random.uniform(18_000, 90_000, size).round(-2)
    years = random.uniform(0, 12, size).round(1)
    merit = (income - 54_000) / 21_000 + (years - 6) / 3
    repaid = random.random(size) < sigmoid(merit / (0.05 + 1.2 * noise))
    answer = np.where(repaid, "yes", "no")
    return pd.DataFrame({"income": income, "years in job": years, "repaid": answer})

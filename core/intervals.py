"""What makes a 95% interval hold with few rows of one class, or several rows of one subject."""

import math

import numpy as np

from .arrays import Flags, Floats, Indices

Z_95 = 1.959964  # 95% of a normal distribution lies within this many standard deviations
Interval = tuple[float, float]
UNDEFINED = (math.nan, math.nan)


def mean_cost_interval(mean: float, variance: float, one_more: float) -> Interval:
    """Fay and Feuer's gamma interval, for a mean that a few large costs can dominate.

    The upper end allows for a mistake that these rows happened not to hold, which would add
    `one_more` to the mean.
    """

    def gamma_quantile(mean: float, variance: float, z: float) -> float:
        # Wilson and Hilferty: the cube root of a gamma variable is close to normal.
        spread = variance / (9 * mean**2) if mean > 1e-150 else 0.0
        return mean * max(1 - spread + z * math.sqrt(spread), 0) ** 3

    return (
        gamma_quantile(mean, variance, -Z_95),
        gamma_quantile(mean + one_more, variance + one_more**2, Z_95),
    )


def design_effect(values: Floats | Flags, groups: Indices | None) -> float:
    """How many rows it takes to tell as much about their mean as one independent row would."""
    if groups is None or len(values) == 0:
        return 1.0
    gaps, sizes = values - values.mean(), np.bincount(groups)
    subjects, all_alike = np.count_nonzero(sizes), float(sizes @ sizes) / len(values)
    if subjects < 2 or np.ptp(gaps) == 0:
        return all_alike
    between = (np.bincount(groups, gaps) ** 2).sum() * subjects / (subjects - 1)
    return float(np.clip(between / (gaps @ gaps), 1, max(all_alike, 1)))

"""Newton's method for any table: it picks the form that suits the rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays import Floats, Progress
from .extremes import newton_with_extremes, typical_sizes
from .landscape import Landscape
from .newton import (
    Optimum,
    Path,
    follow_to_end,
    plain_newton,
)
from .quasi_newton import quasi_newton, suits_quasi_newton
from .tall import fit_subsample, rough_newton
from .wide import common_factors, is_wide, wide_newton


def newton(landscape: Landscape, start: Floats, tolerance: float) -> Path:
    is_approximate = not landscape.is_log_loss or landscape.firth
    sizes = typical_sizes(landscape)
    if sizes is None and is_wide(landscape):
        tolerance /= 100 if is_approximate else 1  # MSE can bend less than its penalty
        return (yield from wide_newton(landscape, start, tolerance, common_factors(landscape)))
    if is_approximate:
        tolerance /= 1e4  # with an approximate curvature, a small step leaves more to do
    if sizes is not None:
        return (yield from newton_with_extremes(landscape, start, sizes, tolerance))
    if not is_approximate and (head_start := fit_subsample(landscape, start)):
        return (yield from rough_newton(landscape, start, *head_start, tolerance))
    method = quasi_newton if suits_quasi_newton(landscape) else plain_newton
    return (yield from method(landscape, start, tolerance))


def find_optimum(
    landscape: Landscape,
    start: Floats | None = None,
    tolerance: float = 1e-7,
    progress: Progress | None = None,
) -> Optimum:
    """Where Newton's method ends, without the path there."""
    start = np.zeros(landscape.shape) if start is None else start
    return follow_to_end(newton(landscape, start, tolerance), progress)


def optima_in_turn(
    landscapes: Sequence[Landscape], progress: Progress | None = None
) -> Iterator[Floats]:
    """For the same rows under ever weaker penalties, near enough to rank those penalties."""
    first = landscapes[0]
    factors = common_factors(first) if is_wide(first) and typical_sizes(first) is None else None
    before = last = np.zeros(first.shape)
    for done, landscape in enumerate(landscapes):
        if progress:
            progress(done / len(landscapes))
        start = 2 * last - before if done > 1 else last  # the weights grow at a steady pace
        if factors is None:
            path = newton(landscape, start, 1e-3)
        else:
            # The weaker an L2 penalty is, the more the test of nearness errs on the safe side.
            tolerance = 0.02 * 1.3**done if first.objective.l1 is None else 0.02
            path = wide_newton(landscape, start, tolerance, factors)
        before, last = last, follow_to_end(path, progress).point.weights
        yield last

"""Newton's method for any table: it picks the form that suits the rows."""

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
from .quasi_newton import is_curvature_slow, quasi_newton
from .tall import fit_subsample, rough_newton


def newton(landscape: Landscape, start: Floats, tolerance: float) -> Path:
    is_approximate = not landscape.is_log_loss or landscape.firth
    if is_approximate:
        tolerance /= 1e4  # with an approximate curvature, a small step leaves more to do
    if (sizes := typical_sizes(landscape)) is not None:
        return (yield from newton_with_extremes(landscape, start, sizes, tolerance))
    if is_approximate:
        return (yield from plain_newton(landscape, start, tolerance))
    if head_start := fit_subsample(landscape, start):
        return (yield from rough_newton(landscape, start, *head_start, tolerance))
    method = quasi_newton if is_curvature_slow(landscape) else plain_newton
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

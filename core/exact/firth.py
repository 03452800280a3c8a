"""Firth's fit: Newton's method with a penalty that keeps every weight finite."""

import numpy as np

from ..arrays import Floats
from ..outcome import Outcome
from .extremes import needed_terms
from .landscape import Landscape
from .newton import Path
from .optimum import newton


def firth(landscape: Landscape, start: Floats, tolerance: float) -> Path:
    free = needed_terms(landscape)  # the penalty is defined only without redundant terms
    spread = np.eye(len(start))[:, free]
    path = newton(Landscape(landscape.on_terms(free).objective, firth=True), start[free], tolerance)
    while True:
        try:
            point = next(path)
        except StopIteration as end:
            return Outcome(end.value)
        yield point._replace(weights=spread @ point.weights, gradient=spread @ point.gradient)

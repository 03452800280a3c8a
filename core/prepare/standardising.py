"""The training rows as standardised terms: (term - mean) / deviation."""

import numpy as np

from ..arrays import Floats, blocks
from ..errors import InputError
from .terms import Terms


def standardise(
    X: Floats, terms: Terms, intercept: bool, medians: dict[int, float]
) -> tuple[Floats, Floats, Floats]:
    """The (n, k) terms, with their centres and scales.

    A term made from a column in `medians` is centred on a typical row, not on its mean.
    """
    count, width = len(X), intercept + len(terms.sources)
    if width == 0:
        raise InputError("There is nothing to train: add a feature or turn the intercept on.")
    rows = np.empty((width, count))
    rows[:intercept] = 1
    reference, total, squares = np.zeros((3, width))
    typical_row = X[:1].copy()
    typical_row[0, list(medians)] = list(medians.values())
    terms.write(typical_row, reference[intercept:, None])
    for block in blocks(count, width):
        part = rows[:, block]
        terms.write(X[block], part[intercept:])
        # Measured from one row, a huge offset costs no precision and a constant is exactly 0.
        part -= reference[:, None]
        total += part @ np.ones(part.shape[1])
        squares += np.vecdot(part, part)
    mean = total / count
    scale = np.sqrt(np.maximum(squares / count - mean**2, 0))
    if not np.isfinite(scale).all() or np.abs(reference).max() > 1e150:
        raise InputError(
            "Some values are too large to work with. Rescale them, or lower the degree."
        )
    scale[scale < 1e-150] = 1.0
    mean[:intercept] = 0
    if medians:
        mean[intercept:][[not medians.keys().isdisjoint(source) for source in terms.sources]] = 0
    shift = mean if intercept else -reference
    for block in blocks(count, width):
        rows[:, block] -= shift[:, None]
        rows[:, block] *= 1 / scale[:, None]
    return rows.T, reference + shift, scale

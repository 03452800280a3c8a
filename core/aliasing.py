"""What the rows cannot tell apart: terms that are exact combinations of other terms.

Weight can move between such terms and no row's score changes. So a score, or a change in one, can
be estimated only if that move leaves it alone as well.
"""

import numpy as np

from .arrays import Flags, Floats
from .exact.extremes import needed_terms
from .exact.landscape import Landscape
from .exact.linear import solve
from .objective import Objective

ROUNDING = 1e-5


def blind_directions(landscape: Landscape) -> Floats:
    """(k, redundant terms): the moves of the weights that change no row's score."""
    needed, gram = needed_terms(landscape), landscape.gram
    redundant = np.setdiff1d(np.arange(landscape.width), needed)
    directions = np.zeros((landscape.width, len(redundant)))
    directions[redundant, np.arange(len(redundant))] = 1
    if len(redundant) and len(needed):
        directions[needed] = -solve(gram[np.ix_(needed, needed)], gram[np.ix_(needed, redundant)])
    directions[np.abs(directions) < ROUNDING] = 0
    return directions


def is_estimable(terms: Floats, directions: Floats) -> Flags:
    """For each column of `terms`, which holds a row's terms or a change in them."""
    directions = directions[:, directions.any(axis=0)]
    moved = np.abs(directions.T @ terms)
    return np.asarray((moved <= 10 * ROUNDING * np.abs(terms).sum(axis=0)).all(axis=0))


def at_right_angles(directions: Floats) -> Floats:
    """Columns that span everything at right angles to these columns."""
    directions = directions[:, directions.any(axis=0)]
    axes, lengths, _ = np.linalg.svd(directions)
    return np.asarray(axes[:, np.count_nonzero(lengths > ROUNDING) :])


def tangled_terms(terms: Floats) -> Flags:
    """Of (n, k) terms: those whose weight depends on which redundant term is dropped."""
    landscape = Landscape(Objective(terms, np.zeros(len(terms))))
    return np.asarray(blind_directions(landscape).any(axis=1))

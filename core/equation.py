"""A model's coefficients in the file's own units, with enough digits to use them by hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Indices, blocks
from .prepare.preparation import Preparation
from .prepare.terms import Terms

FEWEST_DIGITS, MOST_DIGITS = 3, 16
LARGEST_ERROR = 0.01  # in log-odds
MOST_CHECKED = 20_000_000  # frames × rows; beyond this, the last frame sets the error allowed


class Equation(NamedTuple):
    preparation: Preparation  # it names a column that is far from zero with its shift
    coefficients: Floats  # (frames, k)
    digits: Indices  # (frames,): the significant digits that the coefficients need


def write_out(
    preparation: Preparation, path: Floats, parts: Sequence[Floats], level: float
) -> Equation:
    """With these digits, each row of `parts` stays on its side of the score `level`."""
    shifts = _shifts(preparation.terms)
    shifted, coefficients = in_file_units(preparation, path)
    digits = _digits(
        np.column_stack([coefficients, np.full(len(coefficients), level)]),
        np.append(_largest_terms(shifted, parts, shifts), 1.0),
        np.minimum(_nearest_row(preparation, path, parts, level) / 2, LARGEST_ERROR),
    )
    return Equation(shifted, coefficients, digits)


def write_out_classes(preparation: Preparation, path: Floats, parts: Sequence[Floats]) -> Equation:
    """With these digits, each row keeps its highest class. Coefficients are (frames, K, k)."""
    shifted, coefficients = in_file_units(preparation, path.swapaxes(1, 2))
    terms = _largest_terms(shifted, parts, _shifts(preparation.terms))
    allowed = np.minimum(_nearest_tie(preparation, path, parts) / 4, LARGEST_ERROR)
    digits = [_digits(one, terms, allowed) for one in coefficients.swapaxes(0, 1)]
    return Equation(shifted, coefficients, np.max(digits, axis=0))


def in_file_units(preparation: Preparation, path: Floats) -> tuple[Preparation, Floats]:
    """The preparation that names the terms, and their coefficients at each frame."""
    shifted = _measured_from(preparation, _shifts(preparation.terms))
    return shifted, path @ shifted.to_units.T


def _shifts(terms: Terms) -> Floats:
    """Powers of a year cancel beyond any number of digits. Powers of (year − 2005) do not."""
    places = -np.floor(np.log10(terms.unit)).astype(int)
    rounded = np.array(list(map(round, terms.origin.tolist(), places.tolist())))
    return np.where(np.abs(terms.origin) > 10 * terms.unit, rounded, 0.0)


def _measured_from(preparation: Preparation, shifts: Floats) -> Preparation:
    """The same preparation, for the columns less their shifts."""
    terms = preparation.terms
    labels = tuple(
        f"({column.label} {'−' if shift > 0 else '+'} {abs(shift):.15g})" if shift else column.label
        for column, shift in zip(terms.columns, shifts, strict=True)
    )
    moved = replace(terms, written_as=labels, origin=terms.origin - shifts)
    return replace(preparation, terms=moved)


def _largest_terms(preparation: Preparation, parts: Sequence[Floats], shifts: Floats) -> Floats:
    """No row's term is larger in size than this."""
    terms = preparation.terms
    ends = [terms.fills]
    for X in parts:
        ends += [np.fmin.reduce(X), np.fmax.reduce(X)]
    sizes = np.nanmax(np.abs(terms.with_logs(np.array(ends)) - shifts), axis=0)
    sizes[[category.column for category in terms.categories]] = 1
    return np.array([sizes[list(source)].prod() for source in preparation.sources])


def _nearest_row(
    preparation: Preparation, path: Floats, parts: Sequence[Floats], level: float
) -> Floats:
    """At each frame, how near the threshold the nearest row's score is."""
    if len(path) * sum(map(len, parts)) > MOST_CHECKED:
        path = path[-1:]
    gaps = [
        np.abs(path @ preparation.transform(X[block]) - level).min(axis=1)
        for X in parts
        for block in blocks(len(X), max(path.shape))
    ]
    return np.min(gaps, axis=0)


def _nearest_tie(preparation: Preparation, path: Floats, parts: Sequence[Floats]) -> Floats:
    """At each frame, the smallest gap between any row's two highest scores."""
    if path[:, 0].size * sum(map(len, parts)) > MOST_CHECKED / 4:  # sorting takes longer
        path = path[-1:]
    gaps = [
        np.diff(np.sort(preparation.transform(X[block]).T @ path)[..., -2:]).min(axis=(1, 2))
        for X in parts
        for block in blocks(len(X), max(path[:, 0].size, path.shape[1]))
    ]
    return np.min(gaps, axis=0)


def _digits(coefficients: Floats, terms: Floats, allowed: Floats) -> Indices:
    """At each frame, the significant digits with which no score is off by more than is allowed."""
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        # With d digits, a number such as 472.1 is off by at most 500 / 10^d.
        worst = 5 * 10 ** np.floor(np.log10(np.abs(coefficients))) @ terms
        needed = np.nan_to_num(np.ceil(np.log10(worst / allowed)))
    return np.clip(needed, FEWEST_DIGITS, MOST_DIGITS).astype(np.intp)

"""The whole model as an equation in the file's own units, with enough digits to use by hand."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats, Indices, blocks
from core.losses import log_odds
from core.prepare.preparation import Preparation
from core.prepare.terms import Terms
from data.modelling.dataset import Dataset
from data.phrases import quoted

from .panel import Content, Spec, readout, tag
from .playback import Playback, Side
from .points import fill_of

FEWEST_DIGITS, MOST_DIGITS = 3, 16
LARGEST_ERROR = 0.01  # in log-odds
MOST_CHECKED = 20_000_000  # frames × rows; beyond this, the last frame sets the error allowed
TERMS_IN_A_BLOCK = 24  # the browser lays out only the blocks that are in view


def equation(playback: Playback, side: Side) -> Spec:
    dataset, level = playback.dataset, float(log_odds(playback.threshold))
    shifts = _shifts(side.run.model.preparation.terms)
    preparation = _measured_from(side.run.model.preparation, shifts)
    coefficients = side.path @ preparation.to_units.T
    digits = _digits(
        np.column_stack([coefficients, np.full(len(coefficients), level)]),
        np.append(_largest_terms(preparation, dataset, shifts), 1.0),
        np.minimum(_nearest_row(dataset, side, level) / 2, LARGEST_ERROR),
    )
    positive = quoted(dataset.question.class_names[1])
    pieces = [tag("span", f"log-odds of {positive} = ")]
    for index, factor in enumerate(_factors(preparation)):
        number = readout(coefficients[:, index], digits, significant=True, signed=index > 0)
        pieces.append(tag("span", tag("b", number), factor))
    starts = range(0, len(pieces), TERMS_IN_A_BLOCK)
    cut: Content = readout(np.full(len(digits), level), digits, significant=True) if level else "0"
    return tag(
        "div",
        *(tag("p", *pieces[start : start + TERMS_IN_A_BLOCK]) for start in starts),
        tag("small", f"Predict {positive} if this is at least ", cut, ". "),
        tag("small", *_how_to_read(preparation.terms, dataset)),
        class_="lp-equation",
        tabindex="0",
        role="group",
        aria_label="The equation",
    )


def _shifts(terms: Terms) -> Floats:
    """Powers of a year cancel beyond any number of digits. Powers of (year − 2005) do not."""
    places = -np.floor(np.log10(terms.unit)).astype(int)
    rounded = np.array(list(map(round, terms.origin.tolist(), places.tolist())))
    return np.where(np.abs(terms.origin) > 10 * terms.unit, rounded, 0.0)


def _measured_from(preparation: Preparation, shifts: Floats) -> Preparation:
    """The same preparation, for the columns less their shifts."""
    terms = preparation.terms
    columns = tuple(
        replace(column, name=f"({column.name} {'−' if shift > 0 else '+'} {abs(shift):.15g})")
        if shift and column.levels is None
        else column
        for column, shift in zip(terms.columns, shifts, strict=True)
    )
    return replace(preparation, terms=replace(terms, columns=columns, origin=terms.origin - shifts))


def _factors(preparation: Preparation) -> list[str]:
    """What follows each coefficient."""
    terms = preparation.terms
    names = terms.names[: len(terms.products)]
    for category in terms.categories:
        column = terms.columns[category.column].name
        reference, *levels = (terms.level_name(category, (level,)) for level in category.kept)
        names += [f"[{column} = {level}]" for level in levels]
        if category.pooled:
            names.append(f"[{column} = any other level but {reference}]")
    factors = [f" × {name} " for name in names]
    return [" ", *factors] if preparation.intercept else factors


def _how_to_read(terms: Terms, dataset: Dataset) -> list[str]:
    notes = ["[…] is 1 where it is true, and otherwise 0. "] if terms.categories else []
    has_gaps = np.any([np.isnan(part.X).any(axis=0) for part in dataset.parts.values()], axis=0)
    return notes + [
        f"A missing {dataset.columns[column].name} counts as {fill_of(terms, column, 15)}. "
        for column in np.flatnonzero(has_gaps).tolist()
    ]


def _largest_terms(preparation: Preparation, dataset: Dataset, shifts: Floats) -> Floats:
    """No row's term is larger in size than this."""
    terms = preparation.terms
    ends = [terms.fills]
    for part in dataset.parts.values():
        ends += [np.fmin.reduce(part.X), np.fmax.reduce(part.X)]
    sizes = np.nanmax(np.abs(np.array(ends) - shifts), axis=0)
    sizes[[category.column for category in terms.categories]] = 1
    return np.array([sizes[list(source)].prod() for source in preparation.sources])


def _nearest_row(dataset: Dataset, side: Side, level: float) -> Floats:
    """At each frame, how near the threshold the nearest row's score is."""
    path = side.path if len(side.frames) * dataset.row_count <= MOST_CHECKED else side.path[-1:]
    transform = side.run.model.preparation.transform
    gaps = [
        np.abs(path @ transform(part.X[block]) - level).min(axis=1)
        for part in dataset.parts.values()
        for block in blocks(len(part.X), max(path.shape))
    ]
    return np.min(gaps, axis=0)


def _digits(coefficients: Floats, terms: Floats, allowed: Floats) -> Indices:
    """At each frame, the significant digits with which no score is off by more than is allowed."""
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        # With d digits, a number such as 472.1 is off by at most 500 / 10^d.
        worst = 5 * 10 ** np.floor(np.log10(np.abs(coefficients))) @ terms
        needed = np.nan_to_num(np.ceil(np.log10(worst / allowed)))
    return np.clip(needed, FEWEST_DIGITS, MOST_DIGITS).astype(np.intp)

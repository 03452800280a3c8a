"""The model as an equation in the file's own units: whole and exact, or in one line."""

import numpy as np

from core.arrays import Floats, Indices
from core.equation import in_file_units, write_out
from core.inspection import heaviest_weights
from core.losses import log_odds
from core.prepare.preparation import Preparation
from core.prepare.terms import Terms
from data.modelling.dataset import Dataset
from data.phrases import counted, quoted

from .glossary import term
from .panel import Content, Spec, readout, tag, words_of
from .playback import Playback, Side
from .points import fill_of
from .style import shorten

SHORT_TERMS = 3
TERMS_IN_A_BLOCK = 24  # the browser lays out only the blocks that are in view


def equation(playback: Playback, side: Side) -> Spec:
    """With enough digits to use by hand."""
    dataset, level = playback.dataset, float(log_odds(playback.threshold))
    parts = [part.X for part in dataset.parts.values()]
    preparation, coefficients, digits = write_out(
        side.run.model.preparation, side.path, parts, level
    )
    positive = quoted(dataset.question.class_names[1])
    cut: Content = readout(np.full(len(digits), level), digits, significant=True) if level else "0"
    rule = [f"Predict {positive} if this is at least ", cut, ". "]
    blocks = whole_sum(f"log-odds of {positive}", preparation, coefficients, digits)
    return equation_box(blocks, rule, preparation, dataset)


def whole_sum(
    name: str, preparation: Preparation, coefficients: Floats, digits: Indices
) -> list[Spec]:
    pieces = [tag("span", f"{name} = ")]
    for index, factor in enumerate(_factors(preparation)):
        number = readout(coefficients[:, index], digits, significant=True, signed=index > 0)
        pieces.append(tag("span", tag("b", number), factor))
    starts = range(0, len(pieces), TERMS_IN_A_BLOCK)
    return [tag("p", *pieces[start : start + TERMS_IN_A_BLOCK]) for start in starts]


def equation_box(
    blocks: list[Spec], rule: list[Content], preparation: Preparation, dataset: Dataset
) -> Spec:
    return tag(
        "div",
        *blocks,
        tag("small", *rule),
        tag("small", *_how_to_read(preparation.terms, dataset)),
        class_="lp-equation",
        tabindex="0",
        role="group",
        aria_label="The equation",
    )


def short_equation(playback: Playback, side: Side) -> Spec:
    rule = tag("span", term("probability"), " = ", term("sigmoid"), "(score), where ")
    terms = short_sum(playback, *in_file_units(side.run.model.preparation, side.path))
    return short_line([rule, tag("span", term("score"), " ≈ "), *terms])


def short_sum(playback: Playback, preparation: Preparation, coefficients: Floats) -> list[Spec]:
    """Rounded, and with only the intercept and the terms that end up with the largest weights."""
    factors = [shorten(factor, 36) for factor in _factors(preparation)]
    shown = heaviest_weights(playback.sides[0].run.model, SHORT_TERMS)
    pieces = []
    for index in shown:
        number = readout(coefficients[:, index], 3, significant=True, signed=index != shown[0])
        pieces.append(tag("span", tag("b", number), factors[index]))
    if hidden := len(factors) - len(shown):
        pieces.append(tag("span", f"+ {counted(hidden, 'more term')}"))
    return pieces


def short_line(pieces: list[Spec]) -> Spec:
    # The room that it needs is set by long numbers, so that the chart above never changes size.
    longest = " ".join(
        words_of(piece, "+ 0.0000000").strip().replace(" ", "\xa0") for piece in pieces
    )
    return tag("div", tag("p", *pieces), class_="lp-short-equation", data_longest=longest)


def _factors(preparation: Preparation) -> list[str]:
    """What follows each coefficient."""
    terms = preparation.terms
    names = terms.names[: len(terms.products)]
    for product in terms.factors[len(names) :]:
        names.append(" × ".join(_written_factor(terms, *factor) for factor in product))
    factors = [f" × {name} " for name in names]
    return [" ", *factors] if preparation.intercept else factors


def _written_factor(terms: Terms, column: int, group: tuple[int, ...]) -> str:
    if not group:
        return terms.names[terms.numeric.index(column)]
    category = next(each for each in terms.categories if each.column == column)
    level = terms.level_name(category, group)
    if group == category.pooled:
        level = f"any other level but {terms.level_name(category, category.kept[:1])}"
    return f"[{terms.columns[column].name} = {level}]"


def _how_to_read(terms: Terms, dataset: Dataset) -> list[str]:
    notes = ["[…] is 1 where it is true, and otherwise 0. "] if terms.categories else []
    if terms.logged:
        notes.append("log is the natural logarithm. ")
    has_gaps = np.any([np.isnan(part.X).any(axis=0) for part in dataset.parts.values()], axis=0)
    return notes + [
        f"A missing {dataset.columns[column].name} counts as {fill_of(terms, column, 15)}. "
        for column in np.flatnonzero(has_gaps).tolist()
    ]

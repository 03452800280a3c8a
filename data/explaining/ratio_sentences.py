"""A sentence for each feature, with the same units and digits as the table of odds ratios."""

import math
from collections.abc import Mapping
from itertools import groupby

from core import Model
from data.phrases import listed, quoted

from .paper import SIGNIFICANT
from .ratios import Ratio, written_ratio
from .study import Study
from .units import Unit


def ratio_sentences(
    study: Study, ratios: list[Ratio], units: Mapping[int, Unit], decimals: int
) -> list[str]:
    question, sentences = study.dataset.question, []
    for (rival, columns), group in groupby(ratios, lambda ratio: (ratio.rival, ratio.columns)):
        odds = f"the odds that {question.event}"
        if rival:
            odds = f"the odds of {quoted(rival)} against {quoted(question.class_names[0])}"
        if len(columns) == 1:
            sentences.append(_sentence(study.model, list(group), units, odds, decimals))
    return list(dict.fromkeys(sentences))


def _sentence(
    model: Model, ratios: list[Ratio], units: Mapping[int, Unit], odds: str, decimals: int
) -> str:
    first, (column,) = ratios[0], ratios[0].columns
    name = quoted(model.columns[column].name)
    if first.is_partial:
        return (
            f"{name} is in a power or an interaction, so no single odds ratio describes it. "
            "The tab Effect plots shows its effect."
        )
    known = [ratio for ratio in ratios if not math.isnan(ratio.coefficient)]
    if not known:
        return f"{name} adds nothing to the other features, and was dropped."
    if all(ratio.is_tangled for ratio in known):
        return f"Other features hold the same information as {name}, so its own effect is unknown."
    known = [ratio for ratio in known if not ratio.is_tangled]
    if not any(ratio.coefficient for ratio in known):
        return f"{name} has no weight in this model."
    if column in units:
        doubt = " This may be due to chance." if first.p_value > SIGNIFICANT else ""
        return (
            f"Where {name} is {units[column].words}, {odds} are {_times(first, decimals)}.{doubt}"
        )
    terms = model.preparation.terms
    category = next(each for each in terms.categories if each.column == column)
    parts = [
        f"{_times(ratio, decimals)} for {quoted(terms.level_name(category, ratio.factors[0][1]))}"
        + (" (this may be due to chance)" if ratio.p_value > SIGNIFICANT else "")
        for ratio in known
    ]
    reference = quoted(terms.level_name(category, category.kept[:1]))
    return (
        f"Compared with rows where {name} is {reference}, {odds} are {listed(parts, len(parts))}."
    )


def _times(ratio: Ratio, decimals: int) -> str:
    return f"{written_ratio(ratio.coefficient, decimals)} times as high"

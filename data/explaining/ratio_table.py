"""The odds ratios as a paper prints them: grouped by feature, with N and notes beneath."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from core import Model
from core.solvers import FIRTH
from data.phrases import listed, named, quoted

from .crude import Crude
from .paper import Line, PaperTable, about_subjects, written_p
from .ratios import PARTIAL, TANGLED, Ratio, decimals_for, written_ratio
from .study import Study

MOST_MARKED = 4  # features that each get a note of their own


class Side(NamedTuple):
    """The columns of one kind of fit."""

    name: str
    ratios: list[Ratio]
    headings: tuple[str, ...]
    separated: Sequence[int] = ()


def ratio_table(
    study: Study,
    ratios: list[Ratio],
    cost: str,
    crude: tuple[Crude, list[Ratio]] | None = None,
    with_coefficients: bool = False,
) -> PaperTable:
    """`cost` describes the fit. The coefficients bring the intercept with them."""
    sides = [Side("Adjusted", ratios, _headings(ratios, with_coefficients))]
    if crude:
        sides.insert(0, Side("Crude", crude[1], _headings(crude[1], False), crude[0].separated))
    decimals = shared_decimals(ratios, crude)
    question, lines = study.dataset.question, []
    shown = [place for place, ratio in enumerate(ratios) if ratio.factors or with_coefficients]
    for rival, of_class in groupby(shown, lambda place: ratios[place].rival):
        if rival:
            lines.append(Line(f"{rival} against {question.class_names[0]}"))
        for _, places in groupby(of_class, lambda place: ratios[place].columns):
            group = _group(study.model, sides, list(places), decimals)
            lines += [line._replace(depth=line.depth + bool(rival)) for line in group]
    title = f"Odds ratios for the event that {question.event}"
    if question.is_multiclass:
        reference = quoted(question.class_names[0])
        title = f"Odds ratios for each class of {quoted(question.target)} against {reference}"
    return PaperTable(
        title,
        ("Feature", *(heading for side in sides for heading in side.headings)),
        lines,
        _notes(study, ratios, cost, crude and crude[0], with_coefficients),
        (("", 1), *((side.name, len(side.headings)) for side in sides)) if crude else (),
    )


def shared_decimals(ratios: list[Ratio], crude: tuple[Crude, list[Ratio]] | None) -> int:
    return decimals_for(ratios + crude[1] if crude else ratios)


def _headings(ratios: list[Ratio], with_coefficients: bool) -> tuple[str, ...]:
    has_errors = any(not math.isnan(ratio.error) for ratio in ratios)
    has_z = any(not math.isnan(ratio.z) for ratio in ratios)
    wanted = {
        "Coefficient": with_coefficients,
        "SE": with_coefficients and has_errors,
        "z": with_coefficients and has_z,
        "Odds ratio": True,
        "95% CI": has_errors,
        "p": has_errors,
    }
    return tuple(heading for heading, is_wanted in wanted.items() if is_wanted)


def _group(model: Model, sides: list[Side], places: list[int], decimals: int) -> list[Line]:
    """The lines of one feature, or of one interaction."""
    terms, ratios = model.preparation.terms, [sides[-1].ratios[place] for place in places]
    first = ratios[0]
    cells = [
        tuple(cell for side in sides for cell in _cells(side, place, decimals, side is sides[-1]))
        for place in places
    ]
    category = next((c for c in terms.categories if (c.column,) == first.columns), None)
    if category is None:
        return [
            Line(ratio.label + ratio.mark, each) for ratio, each in zip(ratios, cells, strict=True)
        ]
    mark = PARTIAL if first.is_partial and not any(r.is_tangled for r in ratios) else ""
    one = {"Odds ratio": written_ratio(0, decimals)}
    reference = tuple(one.get(heading, "") for side in sides for heading in side.headings)
    return [
        Line(model.columns[category.column].name + mark),
        Line(f"{terms.level_name(category, category.kept[:1])} (reference)", reference, 1),
        *(
            Line(terms.level_name(category, group) + (TANGLED if ratio.is_tangled else ""), each, 1)
            for group, ratio, each in zip(category.groups, ratios, cells, strict=True)
        ),
    ]


def _cells(side: Side, place: int, decimals: int, is_adjusted: bool) -> list[str]:
    ratio = side.ratios[place]
    if math.isnan(ratio.coefficient):
        is_separated = len(ratio.columns) == 1 and ratio.columns[0] in side.separated
        why = "redundant" if is_adjusted else "separated" if is_separated else ""
        return [why if heading == "Odds ratio" else "" for heading in side.headings]
    written = {
        "Coefficient": f"{ratio.coefficient:z.{decimals + 1}f}",
        "Odds ratio": written_ratio(ratio.coefficient, decimals),
    }
    if not math.isnan(ratio.error):
        written |= {
            "SE": f"{ratio.error:.{decimals + 1}f}",
            "z": f"{ratio.z:z.2f}",
            "95% CI": " to ".join(written_ratio(end, decimals) for end in (ratio.low, ratio.high)),
            "p": written_p(ratio.p_value),
        }
    return [written.get(heading, "") for heading in side.headings]


def _notes(
    study: Study, ratios: list[Ratio], cost: str, crude: Crude | None, with_coefficients: bool
) -> list[str]:
    method = [f"Logistic regression ({cost})."]
    if len(study.model.columns) > 1:
        kind = "adjusted odds ratio" if crude else "odds ratio"
        method.append(f"Each {kind} holds the other features equal.")
    if study.inference:
        method.append("CI: confidence interval.")
        if with_coefficients:
            method.append("SE: standard error.")
        if study.model.settings.solver == FIRTH.name:
            method.append("Intervals and p-values come from the penalised profile likelihood.")
        elif study.used.subjects is None:
            method.append("Intervals and p-values are Wald's.")
        else:
            method.append(about_subjects(study.used.subjects))
    notes = [study.used.sentence, " ".join(method), *_about_marks(study.model, ratios)]
    if with_coefficients:
        notes.append("A coefficient is the log of its odds ratio, for the same unit.")
        if study.model.preparation.intercept:
            notes[-1] += " The intercept's row gives the odds where every term is 0."
    if crude:
        notes.append(_about_crude(study.model, crude))
    if any(math.isnan(ratio.coefficient) for ratio in ratios):
        notes.append("A redundant term adds nothing to the other terms, and was dropped.")
    if study.tangled:
        notes.append(
            "‡ The data cannot tell this term apart from a redundant one. Its adjusted odds ratio "
            "mixes their effects, so it does not have the usual meaning."
        )
    return notes


def _about_crude(model: Model, crude: Crude) -> str:
    note = "A crude odds ratio is from a model of that feature alone, on the same rows."
    if crude.settings.l2 != model.settings.l2:
        note += " The crude models have no penalty."
    if crude.separated:
        names = named([model.columns[column].name for column in crude.separated])
        note += f" Where it says “separated”, a crude odds ratio of {names} is zero or infinite."
    return note


def _about_marks(model: Model, ratios: list[Ratio]) -> list[str]:
    products = [source for source in model.preparation.sources if len(source) > 1]
    tangled = {ratio.columns[0] for ratio in ratios if ratio.is_tangled and ratio.is_partial}
    marked = sorted({column for source in products for column in source} - tangled)
    notes = [_about_mark(model, column, products) for column in marked[:MOST_MARKED]]
    if len(marked) > MOST_MARKED:
        notes = [
            "† This feature is also in a power or an interaction. Its odds ratio holds only where "
            "the other factors of those terms are 0 or at their reference level."
        ]
    if any(len(set(source)) > 1 for source in products):
        notes.append(
            "An interaction's row (×) is a ratio of odds ratios: it multiplies one feature's odds "
            "ratio for each unit, or for that level, of the other."
        )
    return notes


def _about_mark(model: Model, column: int, products: list[tuple[int, ...]]) -> str:
    name, own = quoted(model.columns[column].name), [p for p in products if column in p]
    others = sorted({other for source in own for other in source} - {column})
    note = "†"
    if others:
        places = listed((_at_zero(model, other) for other in others), len(others))
        note += f" The odds ratio of {name} holds only where {places}."
        if any(model.columns[other].levels is None for other in others):
            note += " If no case is near that, read its effect plot instead."
    if any(source.count(column) > 1 for source in own):
        note += (
            f" The effect of {name} follows a curve. Its rows describe that curve together, and "
            "none is an odds ratio by itself."
        )
    return note


def _at_zero(model: Model, column: int) -> str:
    terms, name = model.preparation.terms, quoted(model.columns[column].name)
    for category in terms.categories:
        if category.column == column:
            return f"{name} is {quoted(terms.level_name(category, category.kept[:1]))}"
    return f"{name} is {1 if model.columns[column].log else 0}"

"""What matters most: the features ranked, with their effects in percentage points."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import Progress
from core.effects import Effect, Effects
from core.spread import level_places, trend_alone
from data.phrases import counted, named, quoted

from .study import Study
from .units import Unit

CHANCE = 0.05
MOST_BARS = 16
MOST_LEVELS = 3  # of one feature in the picture
IN_WORDS = 4


class Rank(NamedTuple):
    column: int
    name: str
    importance: float
    may_be_chance: bool  # the feature as a whole


class Contrast(NamedTuple):
    label: str  # "per 10", or "Two year vs One year"
    words: str  # to follow "Where age is"
    effect: Effect
    may_be_chance: bool
    trend_alone: int  # its direction if the other features are ignored, or 0
    share: float = 1.0  # of the rows have this level
    level: str = ""
    reference: str = ""


class Ranking(NamedTuple):
    ranks: list[Rank]  # of the features whose effect can be estimated
    notes: list[str]  # on the others


class Matters(NamedTuple):
    event: str  # to follow "the probability that"
    cases: int
    has_intervals: bool
    ranking: Ranking
    top: list[tuple[Rank, list[Contrast]]]  # as many as fit in a picture
    hidden_levels: int  # of those features


def effects_in(study: Study, of_class: int) -> Effects:
    X, y, _ = study.dataset.train
    return Effects(study.model, X, y, study.inference, of_class)


def event_of(study: Study, of_class: int) -> str:
    question = study.dataset.question
    return f"{quoted(question.target)} is {quoted(question.class_names[of_class])}"


def rank_features(effects: Effects, progress: Progress) -> Ranking:
    """Clear effects come first: features that nearly repeat each other get huge, unsure ones."""
    columns = effects.model.columns
    ranks, constant, unused, aliased = [], [], [], []
    for index, column in enumerate(columns):
        progress(index / len(columns))
        if np.ptp(effects.X[:, index]) == 0:
            constant.append(column.name)
        elif math.isnan(importance := effects.importance(index)):
            aliased.append(column.name)
        elif importance == 0:
            unused.append(column.name)
        else:
            ranks.append(Rank(index, column.name, importance, effects.p_value(index) > CHANCE))
    reasons = {
        "Other features hold the same information, so the effects cannot be told apart": aliased,
        "Every row has the same value": constant,
        "The model gives no weight to this": unused,
    }
    notes = [
        f"No effect is shown for {named(names)}. {why}." for why, names in reasons.items() if names
    ]
    if effects.has_more_terms_than_rows:
        notes.append(
            "There are more terms than rows, so the penalty decides which features matter."
        )
    return Ranking(sorted(ranks, key=lambda rank: (rank.may_be_chance, -rank.importance)), notes)


def what_matters(
    study: Study, effects: Effects, ranking: Ranking, units: Mapping[int, Unit]
) -> Matters:
    top: list[tuple[Rank, list[Contrast]]] = []
    room, hidden, on_levels = MOST_BARS, 0, []
    for rank in ranking.ranks:
        every = contrasts_of(effects, rank, units)
        known = [each for each in every if each.effect.rows]
        largest = sorted(known, key=_weight, reverse=True)[:MOST_LEVELS]
        room -= len(largest) + (len(largest) > 1)  # several levels stand under a heading
        if room < 0:
            break
        if unknown := [each.label for each in every if not each.effect.rows]:
            on_levels.append(_on_aliased(effects, rank, unknown[0]))
        if known:
            top.append((rank, [each for each in known if each in largest]))
        hidden += len(known) - len(largest)
    event, has_intervals = event_of(study, effects.of_class), study.inference is not None
    ranking = ranking._replace(notes=[*ranking.notes, *on_levels[:1]])
    return Matters(event, study.used.cases, has_intervals, ranking, top, hidden)


def _weight(contrast: Contrast) -> tuple[bool, float]:
    """A rare level's effect is mostly noise, so it must be larger to be chosen."""
    return not contrast.may_be_chance, abs(contrast.effect.mean) * math.sqrt(contrast.share)


def _on_aliased(effects: Effects, rank: Rank, label: str) -> str:
    others = [effects.model.columns[column].name for column in effects.aliases(rank.column)]
    return (
        f"Some effects are not shown, such as {quoted(label)} for {quoted(rank.name)}. The data "
        f"cannot tell that effect apart from {named(others, 2) or 'the other terms'}."
    )


def contrasts_of(effects: Effects, rank: Rank, units: Mapping[int, Unit]) -> list[Contrast]:
    """One for a number, and one for each level of a category against its reference."""

    def is_unsure(effect: Effect) -> bool:
        low, high = effect.interval
        return rank.may_be_chance or (low <= 0 <= high and not effect.goes_both_ways)

    column = rank.column
    if column in units:
        unit = units[column]
        effect = effects.of_change(column, *unit.apply(effects.X[:, column]))
        trend = trend_alone(effects.X[:, column], effects.events)
        return [Contrast(unit.label, unit.words, effect, is_unsure(effect), trend)]
    values, places = level_places(effects.model, effects.X, column)
    names, contrasts = level_names(effects, column), []
    for place, effect in enumerate(effects.of_levels(column, values[0], values[1:]), 1):
        level, reference, is_either = names[place], names[0], (places == 0) | (places == place)
        contrast = Contrast(
            label=f"{level} vs {reference}",
            words=f"{quoted(level)} rather than {quoted(reference)}",
            effect=effect,
            may_be_chance=is_unsure(effect),
            trend_alone=trend_alone(places[is_either].astype(float), effects.events[is_either]),
            share=float(np.mean(places == place)),
            level=level,
            reference=reference,
        )
        contrasts.append(contrast)
    return contrasts


def level_names(effects: Effects, column: int) -> list[str]:
    """In the order of `level_places`."""
    terms = effects.model.preparation.terms
    category = next(each for each in terms.categories if each.column == column)
    return [terms.level_name(category, group) for group in (category.kept[:1], *category.groups)]


def points(change: float, sign: str = "") -> str:
    """A change in probability, in percentage points."""
    digits = ".1f" if abs(100 * change) >= 0.5 else ".2g"
    return f"{100 * change:{sign}{digits}}".replace("-", "−")


def in_words(matters: Matters) -> list[tuple[str, str]]:
    """The name of each of the first features, and sentences about it."""
    return [
        (rank.name, _sentences(max(contrasts, key=_weight), matters.cases))
        for rank, contrasts in matters.top[:IN_WORDS]
    ]


def _sentences(contrast: Contrast, cases: int) -> str:
    effect, opening = contrast.effect, f"Where it is {contrast.words}, the probability"
    if effect.goes_both_ways:
        fall, rise = effect.spread
        text = (
            f"{opening} is {points(rise)} points higher in some cases and {points(-fall)} "
            "points lower in others. The average hides this, so look at its effect plot."
        )
    else:
        way = "higher" if effect.mean > 0 else "lower"
        text = f"{opening} is {points(abs(effect.mean))} points {way} on average."
        if contrast.trend_alone * effect.mean < 0:
            text += " If the other features are ignored, it goes the opposite way."
    if effect.rows < cases:
        text += f" This is for the {counted(effect.rows, 'case')} in which both are possible."
    return f"{text} This may be due to chance." if contrast.may_be_chance else text


def every_effect(
    effects: Effects, ranking: Ranking, units: Mapping[int, Unit], progress: Progress
) -> pd.DataFrame:
    """All figures are in percentage points."""
    rows = []
    for place, rank in enumerate(ranking.ranks):
        progress(place / len(ranking.ranks))
        has_slope = rank.column in units and not units[rank.column].between
        slope = effects.marginal(rank.column).mean if has_slope else math.nan
        for contrast in contrasts_of(effects, rank, units):
            effect = contrast.effect
            rows.append(
                {
                    "rank": place + 1,
                    "feature": rank.name,
                    "importance": 100 * rank.importance,
                    "change": contrast.label,
                    "effect": 100 * effect.mean,
                    "95% low": 100 * effect.interval[0],
                    "95% high": 100 * effect.interval[1],
                    "cases": effect.rows,
                    "average marginal effect": 100 * slope,
                }
            )
    return pd.DataFrame(rows).dropna(axis=1, how="all")

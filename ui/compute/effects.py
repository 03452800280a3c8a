"""The effects on the probability that Explain's first two tabs show, each worked out once."""

from collections.abc import Hashable

import pandas as pd

from data.explaining.effect_plot import EffectPlot, effect_plot
from data.explaining.feature_tests import interactions_of
from data.explaining.matters import (
    MOST_BARS,
    Matters,
    Ranking,
    effects_in,
    every_effect,
    rank_features,
    what_matters,
)

from .estimates import newton_seconds
from .studies import study_key, study_of, units_in_use
from .workbench import Workbench


def class_in_use(bench: Workbench) -> int:
    """The class whose probability is explained."""
    question, chosen = bench.question(), bench.scene.of_class
    if not question.is_multiclass:
        return 1
    return question.class_names.index(chosen) if chosen in question.class_names else 0


def _key(bench: Workbench) -> Hashable:
    return study_key(bench), class_in_use(bench)


def _seconds(bench: Workbench, passes: int) -> float:
    """For finding the aliased terms, and then for so many passes over all terms of all rows."""
    model = study_of(bench)[0].model
    rows, terms = study_of(bench)[0].used.cases, len(model.weights)
    one_pass = len(model.columns) * 3e-6 + rows * (terms * 3e-9 + model.classes * 2e-8)
    return newton_seconds(rows, terms) / 3 + passes * one_pass


def ranking_of(bench: Workbench) -> Ranking:
    def work() -> Ranking:
        study = study_of(bench)[0]
        features, terms = len(study.model.columns), len(study.model.weights)
        seconds = _seconds(bench, 1) + (3 * features + terms) * 1e-4 * study.model.classes**0.5
        if study.inference and study.inference.profile:
            seconds += features * newton_seconds(study.used.cases, terms)
        with bench.job("Ranking the features", seconds) as progress:
            return rank_features(effects_in(study, class_in_use(bench)), progress)

    return bench.memory.remember("ranks", _key(bench), work)


def matters_of(bench: Workbench) -> Matters:
    def work() -> Matters:
        study, ranking, units = study_of(bench)[0], ranking_of(bench), units_in_use(bench)
        with bench.job("Working out the effects", _seconds(bench, 2 * MOST_BARS)):
            return what_matters(study, effects_in(study, class_in_use(bench)), ranking, units)

    return bench.memory.remember("matters", (_key(bench), bench.scene.per), work)


def effects_table(bench: Workbench) -> pd.DataFrame:
    def work() -> pd.DataFrame:
        study, ranking, units = study_of(bench)[0], ranking_of(bench), units_in_use(bench)
        seconds = _seconds(bench, 4 * len(units) + len(study.model.weights) // 4)
        with bench.job("Working out the effects", seconds) as progress:
            return every_effect(effects_in(study, class_in_use(bench)), ranking, units, progress)

    return bench.memory.remember("every effect", (_key(bench), bench.scene.per), work)


def plotted_features(bench: Workbench) -> list[str]:
    """One or two. Until the visitor chooses, the one that matters most."""
    names = [column.name for column in study_of(bench)[0].model.columns]
    if chosen := [name for name in bench.scene.plot if name in names][:2]:
        return chosen
    return with_partner(bench, next((rank.name for rank in ranking_of(bench).ranks), names[0]))


def with_partner(bench: Workbench, name: str) -> list[str]:
    """One line would hide an interaction."""
    study = study_of(bench)[0]
    names = [column.name for column in study.model.columns]
    pairs = ({names[first], names[second]} for first, second in interactions_of(study))
    return [name, *next((pair - {name} for pair in pairs if name in pair), ())]


def effect_plot_of(bench: Workbench) -> EffectPlot:
    study, plotted = study_of(bench)[0], tuple(plotted_features(bench))

    def work() -> EffectPlot:
        first, *second = map([column.name for column in study.model.columns].index, plotted)
        with bench.job("Working out the effects", _seconds(bench, 3)):
            return effect_plot(study, first, second[0] if second else None, class_in_use(bench))

    return bench.memory.remember("effect plot", (_key(bench), plotted), work)


def kind_of_intervals(bench: Workbench) -> str:
    """A sentence, where they are not the usual ones."""
    study = study_of(bench)[0]
    if study.inference and study.inference.profile:
        return (
            "With Firth's fit, these intervals come from the standard errors, and can be much too "
            "narrow. The odds ratios have profile intervals, which are more exact."
        )
    if study.inference and study.used.subjects:
        return f"The intervals are cluster-robust, for {study.used.subjects:,} subjects."
    return ""

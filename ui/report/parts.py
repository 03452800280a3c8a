"""What a report can hold. Each part is a list of blocks, made by the app's own functions."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from data.explaining.paper import Line, PaperTable
from data.modelling.chosen_terms import formula
from data.phrases import counted
from ui.compute.effects import effect_plot_of, kind_of_intervals, matters_of
from ui.compute.fits import current_fit, describe_cost
from ui.compute.odds_ratios import odds_ratios_of
from ui.compute.scene_checks import checks_on_the_coefficients, why_no_p_values
from ui.compute.scores import NO_TEST_SET, reports_of, score_table
from ui.compute.studies import study_in_words, study_of
from ui.compute.workbench import Workbench
from ui.figures.confusion import confusion_panel
from ui.figures.explain.effect_plots import effect_panels
from ui.figures.explain.matters import matters_panels
from ui.figures.panel import Panel, Spec
from ui.figures.surface import CLICK_TO_START
from ui.player.component import show_spec
from ui.player.on_page import description_of, layout_of
from ui.player.show import make_show, runs_on_show
from ui.state.fields import WATCH
from ui.state.in_words import settings_in_words

from .data_part import what_was_done


class Charts(NamedTuple):
    show: Spec


Block = str | list[str] | PaperTable | Charts


def _watched(bench: Workbench) -> Workbench:
    """Fitting by hand needs the server."""
    return bench.with_scene(replace(bench.scene, hand=WATCH))


def _settings(bench: Workbench) -> list[Block]:
    runs = runs_on_show(_watched(bench))
    columns = [settings_in_words(run.model.settings, run.learning_rate) for run in runs]
    lines = [Line(name, tuple(column[name] for column in columns)) for name in columns[0]]
    headings = ("Setting", "Value") if len(runs) == 1 else ("Setting", "First run", "Second run")
    table = PaperTable("How the player's model was trained", headings, lines, [])
    terms, intercept = runs[0].model.preparation.terms, bench.scene.intercept
    return [f"The model is {formula(bench.question().target, terms, intercept)}.", table]


def _player(bench: Workbench) -> list[Block]:
    show = make_show(_watched(bench), is_overview=True)
    panels = [_without_clicks(panel) for panel in show.panels]
    costs = "; ".join(describe_cost(run.model) for run in runs_on_show(_watched(bench)))
    rows = counted(len(bench.dataset().train.y), "training row")
    return [
        Charts(show_spec("player", description_of(show), panels, layout_of(show), show.timeline)),
        f"Result: {show.verdict} {show.accuracy}",
        f"Training on the {rows}: {costs}. The charts' numbers are for the step on show.",
    ]


def _without_clicks(panel: Panel) -> Panel:
    """A click trains again, which needs the server."""
    return panel._replace(click="", caption=panel.caption.replace(CLICK_TO_START, ""))


def _scores(bench: Workbench) -> list[Block]:
    dataset, fit = bench.dataset(), current_fit(bench)
    reports = reports_of(bench, fit)
    scores = score_table(dataset, reports, fit.model.is_softmax)
    meanings = [f"{name}: {words}." for name, words in scores.pop("Meaning").items()]
    lines = [Line(str(name), tuple(row)) for name, row in scores.iterrows()]
    notes = [] if fit.model.is_softmax else [f"At threshold {bench.scene.threshold:g}."]
    if dataset.judged_on == "train":
        notes.append(NO_TEST_SET)
    table = PaperTable("Scores", ("Score", *scores.columns), lines, notes + meanings)
    matrices = [confusion_panel(each.counts, dataset, name) for name, each in reports.items()]
    chart = Charts(show_spec("matrices", "The confusion matrices.", matrices, "row lp-snug", None))
    return [f"{fit.headline} {fit.remark}", table, chart]


def _about_the_study(bench: Workbench) -> list[Block]:
    checks = [*checks_on_the_coefficients(bench), *why_no_p_values(bench, *study_of(bench))]
    own = "This part has a model of its own, with no test rows and no filled cells."
    return [f"{own} {study_in_words(bench)}", *(check.text for check in checks)]


def _odds_ratios(bench: Workbench) -> list[Block]:
    table, forest, _ = odds_ratios_of(bench)
    chart = Charts(show_spec("forest", "The odds ratios.", [forest], "row", None))
    return [*_about_the_study(bench), table, chart]


def _matters(bench: Workbench) -> list[Block]:
    panels = matters_panels(matters_of(bench))
    chart = Charts(show_spec("matters", "The features ranked.", panels, "even", None))
    plots = show_spec(
        "effects", "The effect plots.", effect_panels(effect_plot_of(bench)), "even", None
    )
    return [*_about_the_study(bench), chart, Charts(plots), kind_of_intervals(bench)]


PLAYER = "How the model learns"
PARTS: dict[str, Callable[[Workbench], list[Block]]] = {
    "The data": lambda bench: [what_was_done(bench)],
    "The settings": _settings,
    PLAYER: _player,
    "How well it predicts": _scores,
    "What matters most": _matters,
    "Odds ratios": _odds_ratios,
}

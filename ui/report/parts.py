"""What a report can hold. Each part is a list of blocks, made by the app's own functions."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from data.explaining.paper import Line, PaperTable
from data.phrases import counted, quoted
from ui.compute.effects import kind_of_intervals, matters_of
from ui.compute.fits import current_fit, describe_cost
from ui.compute.odds_ratios import odds_ratios_of
from ui.compute.scene_checks import checks_on_the_coefficients, why_no_p_values
from ui.compute.scores import NO_TEST_SET, reports_of, score_table
from ui.compute.studies import study_in_words, study_of
from ui.compute.workbench import Workbench
from ui.figures.explain.matters import matters_panels
from ui.figures.panel import Panel, Spec
from ui.figures.surface import CLICK_TO_START
from ui.player.component import show_spec
from ui.player.on_page import description_of, layout_of
from ui.player.show import make_show
from ui.state.fields import WATCH


class Charts(NamedTuple):
    show: Spec


Block = str | PaperTable | Charts


def _data(bench: Workbench) -> list[Block]:
    question, parts = bench.question(), bench.dataset().parts
    lines = [
        f"The target is {quoted(question.target)}.",
        f"Features: {', '.join(map(quoted, question.features))}.",
        *(f"The {name} set has {counted(len(part.y), 'row')}." for name, part in parts.items()),
    ]
    return [" ".join(lines)]


def _player(bench: Workbench) -> list[Block]:
    show = make_show(bench.with_scene(replace(bench.scene, hand=WATCH)), is_overview=True)
    panels = [_without_clicks(panel) for panel in show.panels]
    model, raced = show.run.model, "It races the other cost. " if bench.scene.is_race else ""
    return [
        Charts(show_spec("player", description_of(show), panels, layout_of(show), show.timeline)),
        f"Result: {show.verdict} {show.accuracy}",
        f"The player's run, on the training rows: {describe_cost(model)}. {raced}"
        "The numbers are of the step on show.",
    ]


def _without_clicks(panel: Panel) -> Panel:
    """A click trains again, which needs the server."""
    return panel._replace(click="", caption=panel.caption.replace(CLICK_TO_START, ""))


def _scores(bench: Workbench) -> list[Block]:
    dataset, fit = bench.dataset(), current_fit(bench)
    scores = score_table(dataset, reports_of(bench, fit), fit.model.is_softmax)
    meanings = [f"{name}: {words}." for name, words in scores.pop("Meaning").items()]
    lines = [Line(str(name), tuple(row)) for name, row in scores.iterrows()]
    notes = [] if fit.model.is_softmax else [f"At threshold {bench.scene.threshold:g}."]
    if dataset.judged_on == "train":
        notes.append(NO_TEST_SET)
    table = PaperTable("Scores", ("Score", *scores.columns), lines, notes + meanings)
    return [f"{fit.headline} {fit.remark}", table]


def _about_the_study(bench: Workbench) -> list[Block]:
    checks = [*checks_on_the_coefficients(bench), *why_no_p_values(bench, *study_of(bench))]
    return [study_in_words(bench), *(check.text for check in checks)]


def _odds_ratios(bench: Workbench) -> list[Block]:
    table, forest, _ = odds_ratios_of(bench)
    chart = Charts(show_spec("forest", "The odds ratios.", [forest], "row", None))
    return [*_about_the_study(bench), table, chart]


def _matters(bench: Workbench) -> list[Block]:
    panels = matters_panels(matters_of(bench))
    chart = Charts(show_spec("matters", "The features ranked.", panels, "even", None))
    return [*_about_the_study(bench), chart, kind_of_intervals(bench)]


PLAYER = "How the model learns"
PARTS: dict[str, Callable[[Workbench], list[Block]]] = {
    "The data": _data,
    PLAYER: _player,
    "How well it predicts": _scores,
    "Odds ratios": _odds_ratios,
    "What matters": _matters,
}

"""The large picture of a lesson: a few of the player's panels, or a drawing of its own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import streamlit as st

from core import infer
from core.losses import LOSSES
from ui.compute.fits import current_fit
from ui.compute.scene_checks import set_aside_checks
from ui.compute.sweeps import errors_by_degree, penalty_paths
from ui.compute.workbench import Workbench
from ui.figures.lessons.degrees import degrees_panel
from ui.figures.lessons.odds_ratio import hours_timeline, odds_ratio_panels, question_panel
from ui.figures.lessons.paths import STRENGTHS, conventions_panel, path_panel, strength_timeline
from ui.figures.lessons.rare_events import rare_event_panels
from ui.figures.lessons.row_costs import row_costs_panel
from ui.figures.lessons.scales import empty_scales_panel, scales_panel, sigmoid_panel, wins_timeline
from ui.figures.lessons.softmax import (
    score_timeline,
    three_classes_panel,
    two_classes_panel,
    two_scores_panel,
)
from ui.figures.panel import Event, Panel, Spec
from ui.figures.views import BOUNDARY, SLICE
from ui.hosting.bench import visitor_bench
from ui.lessons.record import Lesson, Picture
from ui.player.component import project
from ui.player.on_page import show_player
from ui.player.show import Show, make_show
from ui.sections.shared.notices import show_checks
from ui.sections.shared.threshold_explorer import threshold_explorer
from ui.state.fields import FIELDS, FIT, PRESENTABLE
from ui.state.scene import DEFAULTS, Scene
from ui.state.visit import change

from .progress import PREDICT, SEE_WHY

WAITING = "Choose an answer to begin."


def show_picture(lesson: Lesson, stage: str) -> None:
    bench = visitor_bench()
    if stage == PREDICT:  # the question is about the lesson's own scene
        bench = bench.with_scene(lesson.scene)
    drawing = _drawing_for(lesson, bench.scene)
    if stage == PREDICT:
        project("player", "The picture for the question.", drawing.ask(lesson, bench))
        _say(WAITING)
    else:
        drawing.show(lesson, bench, stage)
        show_checks(set_aside_checks(bench.scene))


def is_picture_replaced(lesson: Lesson, scene: Scene) -> bool:
    return bool(lesson.picture) and _drawing_for(lesson, scene) == _Drawing()


def controls_of(lesson: Lesson, scene: Scene) -> tuple[str, ...]:
    """The lesson's own, and one for each other choice that a link has changed."""
    if scene.controls != Scene.controls:
        return scene.controls
    changed = _changed(lesson, scene) - set(_drawing_for(lesson, scene).sets)
    if scene.show in lesson.views:
        changed.discard("show")
    others = {FIELDS[name].control for name in changed} - set(lesson.controls)
    return (*lesson.controls, *(name for name in PRESENTABLE if name in others))


def _changed(lesson: Lesson, scene: Scene) -> set[str]:
    differing = {name for name in DEFAULTS if scene[name] != lesson.scene[name]}
    return differing - {"presenter", "controls"}


def _say(sentence: str) -> None:
    st.container(key="verdict").text(sentence)


def _only(names: Sequence[str], panels: Sequence[Panel]) -> list[Panel]:
    """In a race, the second model's panel has the name of its loss after its own."""
    wanted = {*names, *(f"{name}-{loss}" for name in names for loss in LOSSES)}
    return [panel for panel in panels if panel.name in wanted]


def _lesson_show(lesson: Lesson, bench: Workbench) -> Show:
    show = make_show(bench, controls_of(lesson, bench.scene))
    names = lesson.views.get(bench.scene.show, ())
    panels = _only(names, show.panels) if _only(names[:1], show.panels) else show.panels[:2]
    return show._replace(panels=panels, accuracy="")


def _before_learning(lesson: Lesson, bench: Workbench) -> list[Panel]:
    """The rows, with the starting model if there is one to see. Nothing shows how it will end."""
    is_blank = bench.scene.start == "zeros" and bench.scene.hand != FIT
    # With many features, a row is drawn at its score, and before training that says nothing.
    scene = bench.scene.but(show=SLICE.name if is_blank else BOUNDARY.name)
    panels = make_show(bench.with_scene(scene)).panels
    first = panels[0]
    if is_blank:
        return [Panel(first.name, ["The data"], first.figure, "The rows, before any training.")]
    return [panel._replace(handles=()) for panel in _only([first.name], panels)]


def _play(lesson: Lesson, bench: Workbench, stage: str) -> None:
    show_player(_lesson_show(lesson, bench))


def _slide(
    key: str,
    panels: list[Panel],
    slider: Spec,
    sentence: str,
    on_event: Callable[[Event], None] | None = None,
) -> None:
    project(key, sentence, panels, timeline=slider, on_event=on_event)
    _say(sentence)


def _scales(lesson: Lesson, bench: Workbench, stage: str) -> None:
    panels = [scales_panel(), sigmoid_panel()] if stage == SEE_WHY else [scales_panel()]
    sentence = "An even chance is probability 0.5, odds 1 and log-odds 0."
    _slide("three-scales", panels, wins_timeline(), sentence)


def _row_costs(lesson: Lesson, bench: Workbench, stage: str) -> None:
    show = _lesson_show(lesson, bench)
    if bench.scene.hand == FIT:
        show = show._replace(panels=[show.panels[0], row_costs_panel(bench.dataset(), show.run)])
    show_player(show)


def _threshold(lesson: Lesson, bench: Workbench, stage: str) -> None:
    threshold_explorer(bench, current_fit(bench), rare_event_panels)
    _say("The threshold changes the predictions. It does not change the model.")


def _degrees(lesson: Lesson, bench: Workbench, stage: str) -> None:
    show = _lesson_show(lesson, bench)
    errors = degrees_panel(errors_by_degree(bench), bench.scene.degree)
    show_player(show._replace(panels=[show.panels[0], errors]))


def _path_panels(bench: Workbench) -> list[Panel]:
    paths = penalty_paths(bench)
    names = [column.name.removeprefix("mean ") for column in bench.dataset().columns]
    extent = np.array(paths)
    return [path_panel("L2", paths.l2, names, extent), path_panel("L1", paths.l1, names, extent)]


def _l2_path(lesson: Lesson, bench: Workbench) -> list[Panel]:
    return [_path_panels(bench)[0]._replace(title=["L2 regularisation"], layers=())]


def _paths(lesson: Lesson, bench: Workbench, stage: str) -> None:
    def slid(event: Event) -> None:
        change(l2=float(np.clip(event["value"], STRENGTHS[0], STRENGTHS[-1])))

    panels = [*_path_panels(bench), conventions_panel(len(bench.dataset().train.y))]
    sentence = "Each line is one weight of a model that predicts whether a tumour is malignant."
    _slide("penalty-paths", panels, strength_timeline(bench.scene.l2), sentence, slid)


def _odds_ratio(lesson: Lesson, bench: Workbench, stage: str) -> None:
    model, (X, y, _) = bench.played().model, bench.dataset().train
    inference = infer(model, X, y)
    low, high = np.exp(inference.confidence_intervals()[1])
    sentence = (
        f"The odds ratio for one more hour is {inference.odds_ratios[1]:.2f} "
        f"(95% confidence interval {low:.2f} to {high:.2f}, from {len(y)} students)."
    )
    _slide("odds-ratio", odds_ratio_panels(model), hours_timeline(), sentence)


def _softmax(lesson: Lesson, bench: Workbench, stage: str) -> None:
    sentence = "Each class has a score z, a probability p, a label y and a gradient p − y."
    _slide("softmax", [two_classes_panel(), three_classes_panel()], score_timeline(), sentence)


class _Drawing(NamedTuple):
    show: Callable[[Lesson, Workbench, str], None] = _play
    ask: Callable[[Lesson, Workbench], list[Panel]] = _before_learning
    sets: tuple[str, ...] = ()  # the fields that its own slider or handles change
    suits_any_scene: bool = False


_DRAWINGS = {
    Picture.THREE_SCALES: _Drawing(_scales, lambda *_: [empty_scales_panel()]),
    Picture.ROW_COSTS: _Drawing(_row_costs, sets=("start",)),
    Picture.THRESHOLD: _Drawing(_threshold, sets=("threshold",), suits_any_scene=True),
    Picture.ERROR_BY_DEGREE: _Drawing(_degrees),
    Picture.PENALTY_PATHS: _Drawing(_paths, _l2_path, sets=("l2",)),
    Picture.ODDS_RATIO: _Drawing(
        _odds_ratio, lambda _, bench: [question_panel(bench.played().model)]
    ),
    Picture.SOFTMAX: _Drawing(_softmax, lambda *_: [two_scores_panel()]),
}


def _drawing_for(lesson: Lesson, scene: Scene) -> _Drawing:
    """A link can change more than a drawing was made for. The player shows any scene."""
    drawing = _DRAWINGS[lesson.picture] if lesson.picture else _Drawing()
    is_foreseen = _changed(lesson, scene) <= {*lesson.controls, *drawing.sets}
    return drawing if is_foreseen or drawing.suits_any_scene else _Drawing()

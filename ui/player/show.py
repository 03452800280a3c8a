"""The player for a scene: which runs it trains, which panels it shows, and the verdict below."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from core import Run
from core.diagnosis import diagnose, diagnose_race
from core.inspection import trained_weights
from data.limits import limits
from data.modelling.dataset import Dataset, can_add_points
from ui.compute.fits import optimum_settings
from ui.compute.workbench import Workbench
from ui.figures.boundary import boundary_panel, curve_panel, log_odds_panel, plane_panel
from ui.figures.cost import cost_panel
from ui.figures.one_step import step_panel
from ui.figures.panel import Panel, Spec
from ui.figures.playback import Playback, stretch
from ui.figures.pull import pull_panel
from ui.figures.scoreboard import scoreboard_panel
from ui.figures.surface import choose_pair, surface_panel
from ui.figures.weights import weights_panel
from ui.state.fields import MOST_EDITS
from ui.state.scene import Scene
from ui.state.visit import change, visit

from .component import Event, project
from .editing import ROOM, after_click
from .hand_fit import Hand, challenge_panel, hand_verdict, why_no_hand_fit
from .remedy import Button, choose_button
from .verdict import accuracy_beside_guessing, verdict

LONGEST_PLAY = 8.0  # seconds
WAITING = "Make your prediction, and the model will start to learn."


class Show(NamedTuple):
    panels: list[Panel]
    verdict: str
    run: Run  # the one that the data checks are about
    timeline: Spec | None = None
    on_event: Callable[[Event], None] | None = None
    button: Button | None = None
    accuracy: str = ""


def available_views(dataset: Dataset, scene: Scene) -> list[str]:
    count = len(dataset.columns)
    has_both = "race" not in scene.set_aside
    has_surface = has_both and dataset.count_terms(scene["degree"]) + scene["intercept"] > 2
    extra = ["slice"] * (count > 2) + ["log_odds"] * (count == 1)
    return ["boundary", *extra, *["surface"] * has_surface, *["pull"] * has_both, "weights", "step"]


def why_not_by_hand(hand: str, dataset: Dataset, scene: Scene) -> str | None:
    if hand == "fit":
        return why_no_hand_fit(dataset, scene["degree"], scene["intercept"])
    if hand != "off" and not can_add_points(dataset.columns):
        return "Adding points needs exactly two numeric features."
    return None


def slice_pair(bench: Workbench) -> tuple[int, int]:
    """The chosen features, then those with most weight. Never the same one twice."""
    model, names = bench.played().model, bench.question().features
    by_weight = sorted(zip(-abs(model.weights), model.preparation.sources, strict=True))
    order = [names.index(name) for name in bench.view.axes if name in names]
    order += [column for _, source in by_weight for column in source] + [0, 1]
    first, second, *_ = dict.fromkeys(order)
    return first, second


def show_player(
    bench: Workbench, controls: Collection[str], waits: bool = False, advises: bool = True
) -> Show:
    """`controls` are those on screen.

    While it `waits` for a prediction, it stays at the start and gives nothing away.
    """
    show = make_show(bench, controls)
    if waits or not advises:
        show = show._replace(button=None)
    if waits and show.timeline:
        panels = [panel.without_preview() for panel in show.panels]
        timeline = show.timeline | {"identity": f"{show.timeline['identity']} waits", "start": 0}
        show = show._replace(panels=panels, timeline=timeline, verdict=WAITING, accuracy="")
    layout = "single" if len(show.panels) == 3 else "pair"
    description = f"The model as it learns. {show.verdict} {show.accuracy}".strip()
    project("player", description, show.panels, layout, show.timeline, show.on_event)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="verdict"):
        st.text(show.verdict)
        if show.button and st.button(show.button.label, key="remedy", size="small"):
            change(**show.button.changes)
            st.rerun()  # the whole page, since the controls change too
        if show.accuracy:
            st.text(show.accuracy)
    return show


def make_show(bench: Workbench, controls: Collection[str] = ()) -> Show:
    dataset, view = bench.dataset(), bench.view
    hand = "off" if why_not_by_hand(view.hand, dataset, bench.scene) else view.hand
    if hand == "fit":
        return _hand_fit(bench)
    name = view.show if view.show in available_views(dataset, bench.scene) else "boundary"
    needs_both = view.race or name in ("surface", "pull")
    runs = bench.rivals() if needs_both else [bench.played()]
    playback = bench.playback(runs)
    if name == "surface" and runs[0].path.shape[1] > 1:
        panels, on_event = _surfaces(bench, playback)
    elif name == "boundary" and hand != "off":
        panels, on_event = _editable(playback, positive=hand == "positive")
    else:
        panels, on_event = _panels(bench, playback, name), None
    diagnosis = diagnose_race(*runs) if needs_both else diagnose(runs[0])
    sentence = verdict(diagnosis, controls)
    accuracy = "" if needs_both else accuracy_beside_guessing(playback)

    def is_affordable(scene: Scene) -> bool:
        each = (replace(scene.settings, loss=run.model.settings.loss) for run in runs)
        return sum(map(bench.seconds, each)) <= limits().seconds

    button = choose_button(diagnosis, bench.scene, controls, is_affordable)
    panels += [cost_panel(playback), scoreboard_panel(playback)]
    return Show(panels, sentence, runs[0], _timeline(bench, playback), on_event, button, accuracy)


def _panels(bench: Workbench, playback: Playback, name: str) -> list[Panel]:
    sides, lead = playback.sides, playback.sides[0]
    if name == "slice":
        return [plane_panel(playback, side, slice_pair(bench)) for side in sides]
    if name == "log_odds":
        plain = replace(optimum_settings(lead.run.model.settings), l1=0.0, solver="normal_equation")
        return [curve_panel(playback, lead, bench.run(plain).model), log_odds_panel(playback, lead)]
    inside = {"pull": pull_panel, "weights": weights_panel, "step": step_panel}.get(name)
    if inside is None:
        return [boundary_panel(playback, side) for side in sides]
    beside = [boundary_panel(playback, lead)] if len(sides) == 1 else []
    return beside + [inside(playback, side) for side in sides]


def _timeline(bench: Workbench, playback: Playback) -> Spec:
    steps = playback.steps
    times = stretch(steps)
    seconds = min(0.7 * (len(steps) - 1), LONGEST_PLAY)
    return {
        "identity": str(
            hash((bench.data_key, *(side.run.model.settings for side in playback.sides)))
        ),
        "name": "Step",
        "values": steps,
        "times": times * seconds / (times[-1] or 1.0),
        "before": "step ",
        "after": f" of {steps[-1]}",
        "digits": 0,
    }


def _surfaces(bench: Workbench, playback: Playback) -> tuple[list[Panel], Callable[[Event], None]]:
    model = playback.sides[0].run.model
    cut = choose_pair(playback.sides[0].run, bench.view.pair)

    def start_there(event: Event) -> None:
        weights = trained_weights(model, cut.weights_at(*event["points"][0]))
        change(start=tuple(float(f"{weight:.10g}") for weight in weights), pair=cut.pair)

    return [surface_panel(playback, side, cut) for side in playback.sides], start_there


def _editable(playback: Playback, positive: bool) -> tuple[list[Panel], Callable[[Event], None]]:
    dataset, model = playback.dataset, playback.sides[0].run.model
    how = (
        f"Click to add a “{dataset.question.class_names[positive]}” point, or on a point "
        "to remove it."
    )

    def edit(event: Event) -> None:
        x, y = event["points"][0]
        changes = after_click(dataset, model, float(x), float(y), positive)
        change(**changes)
        if not changes:
            visit().notices.append(f"Up to {MOST_EDITS} points can be added, and as many removed.")

    panels = [boundary_panel(playback, side, ROOM) for side in playback.sides]
    return [p._replace(click=how, caption=p.caption + how) for p in panels], edit


def _hand_fit(bench: Workbench) -> Show:
    dataset, threshold = bench.dataset(), bench.view.threshold
    still = replace(bench.scene.settings, steps=0, solver="descent", learning_rate=None)
    if isinstance(still.start, str):
        blank = Hand(dataset, bench.run(replace(still, start="zeros")).model, threshold)
        still = replace(still, start=blank.first_guess(dataset))
    run = bench.run(still)
    hand, playback = Hand(dataset, run.model, threshold), bench.playback([run])
    fit = hand.with_handles(boundary_panel(playback, playback.sides[0]))

    def dragged(event: Event) -> None:
        change(start=hand.after_drag(event["points"], event["moved"]))

    panels = [fit, challenge_panel(run), scoreboard_panel(playback)]
    return Show(panels, hand_verdict(run), run, on_event=dragged)

"""The player for a scene: which runs it trains, which panels it shows, and the verdict below."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from core import Run
from core.diagnosis import diagnose, diagnose_race
from core.inspection import trained_weights
from core.solvers import DESCENT
from data.limits import limits
from data.modelling.dataset import Dataset, can_add_points
from data.samples import SAMPLES
from ui.compute.workbench import Workbench
from ui.figures.boundary import boundary_panel
from ui.figures.cost import cost_panel
from ui.figures.equation_box import short_equation
from ui.figures.panel import Event, Panel, Spec, with_notice
from ui.figures.playback import Playback, stretch
from ui.figures.scoreboard import scoreboard_panel
from ui.figures.softmax.equations import short_equations
from ui.figures.softmax.templates import Pixels
from ui.figures.surface import choose_pair
from ui.figures.views import BOUNDARY, SURFACE, VIEWS, Sources, View
from ui.state.fields import ADD_POSITIVE, FIT, MOST_EDITS, WATCH
from ui.state.scene import Changes, Scene, changing

from .editing import ROOM, after_click
from .hand_fit import Hand, challenge_panel, hand_verdict, why_no_hand_fit
from .remedy import Button, choose_button
from .verdict import accuracy_beside_guessing, verdict

OWN_RATES = "Here each loss has its own safe rate."
LONGEST_PLAY = 8.0  # seconds
FIT_NEEDS_TWO = "Fitting by hand needs two classes, because the handles move only one boundary."
POINTS_NEED_TWO = "Adding points needs two classes, because a new point is positive or negative."


class Reaction(NamedTuple):
    """What a click or a drag on the player leads to."""

    changes: Changes
    notice: str = ""


OnEvent = Callable[[Event], Reaction]


class Show(NamedTuple):
    panels: list[Panel]
    verdict: str
    run: Run  # the one that the data checks are about
    timeline: Spec | None = None
    on_event: OnEvent | None = None
    button: Button | None = None
    accuracy: str = ""


def available_views(dataset: Dataset, scene: Scene) -> list[View]:
    weights = dataset.count_terms(scene.degree) - (not scene.intercept)
    can_race = "race" not in scene.set_aside
    return [
        view
        for view in VIEWS.values()
        if view.suits(len(dataset.columns), weights) and (can_race or not view.needs_both)
    ]


def why_not_by_hand(hand: str, dataset: Dataset, scene: Scene) -> str | None:
    if hand != WATCH and dataset.question.is_multiclass:
        return FIT_NEEDS_TWO if hand == FIT else POINTS_NEED_TWO
    if hand == FIT:
        return why_no_hand_fit(dataset, scene.degree, scene.intercept)
    if hand != WATCH and not can_add_points(dataset.columns):
        return "Adding points needs exactly two numeric features."
    return None


def hand_in_effect(dataset: Dataset, scene: Scene) -> str:
    return WATCH if why_not_by_hand(scene.hand, dataset, scene) else scene.hand


def view_in_effect(views: list[View], scene: Scene) -> View:
    return VIEWS[scene.show] if VIEWS[scene.show] in views else BOUNDARY


def runs_on_show(bench: Workbench) -> list[Run]:
    """The fit by hand, both gradients, or the one run."""
    dataset, scene = bench.dataset(), bench.scene
    if hand_in_effect(dataset, scene) == FIT:
        return [_run_by_hand(bench)]
    view = view_in_effect(available_views(dataset, scene), scene)
    is_drawn = view.draw_softmax or not dataset.question.is_multiclass
    return bench.rivals() if scene.is_race or (view.needs_both and is_drawn) else [bench.played()]


def make_show(bench: Workbench, controls: Collection[str] = (), is_overview: bool = False) -> Show:
    """`controls` are those on screen: the verdict and its button keep to them.

    An overview has the equation under the picture, and only the main metrics in sight.
    """
    dataset, scene = bench.dataset(), bench.scene
    hand = hand_in_effect(dataset, scene)
    if hand == FIT:
        return _hand_fit(bench, is_overview)
    view = view_in_effect(available_views(dataset, scene), scene)
    runs = runs_on_show(bench)
    needs_both = len(runs) == 2
    playback = bench.playback(runs)
    is_editable = view is BOUNDARY and hand != WATCH
    panels = _panels(bench, playback, view, is_editable, is_overview)
    if len({run.learning_rate for run in runs}) > 1 and not scene.is_race:
        panels[0] = panels[0]._replace(caption=f"{panels[0].caption} {OWN_RATES}".strip())
    on_event: OnEvent | None = None
    if is_editable:
        on_event = partial(_edit_from_click, playback, hand == ADD_POSITIVE)
    elif view is SURFACE and not dataset.question.is_multiclass:
        on_event = partial(_start_from_click, runs, scene)
    diagnosis = diagnose_race(*runs) if needs_both else diagnose(runs[0])
    sentence = verdict(diagnosis, controls)
    accuracy = "" if needs_both else accuracy_beside_guessing(playback)

    def is_affordable(changed: Scene) -> bool:
        each = (replace(changed.settings, loss=run.model.settings.loss) for run in runs)
        return sum(map(bench.seconds, each)) <= limits().seconds

    button = choose_button(diagnosis, scene, controls, is_affordable)
    return Show(panels, sentence, runs[0], _timeline(bench, playback), on_event, button, accuracy)


def _panels(
    bench: Workbench, playback: Playback, view: View, is_editable: bool, is_overview: bool
) -> list[Panel]:
    dataset, scene = playback.dataset, bench.scene
    chosen = scene.axes, scene.pair, scene.window

    def draw() -> list[Panel]:
        if is_editable:
            panels = _editable(playback, positive=scene.hand == ADD_POSITIVE)
        else:
            panels = view.panels(Sources(playback, *chosen, bench.run, _pixels(bench)))
        if is_overview and view is BOUNDARY:
            panels = _with_equations(panels, playback)
        if dataset.question.is_multiclass:
            panels = with_notice(panels, why_not_by_hand(scene.hand, dataset, scene))
        return [*panels, cost_panel(playback), scoreboard_panel(playback, is_overview)]

    trained = tuple(side.run.model.settings for side in playback.sides)
    shown = playback.threshold, playback.measure, view.name, chosen, scene.hand, is_overview
    return list(bench.shared("panels", (bench.data_key, trained, shown), draw))


def _with_equations(panels: list[Panel], playback: Playback) -> list[Panel]:
    pairs = zip(panels, playback.sides, strict=True)
    write = short_equations if playback.dataset.question.is_multiclass else short_equation
    return [panel._replace(board=[write(playback, side)]) for panel, side in pairs]


def _pixels(bench: Workbench) -> Pixels | None:
    """A sample of pictures begins with its pixels, whatever the visitor has renamed them."""
    sample = SAMPLES.get(bench.scene.sample)
    if not sample or not sample.picture:
        return None
    down, across = sample.picture
    return Pixels(tuple(bench.table().frame.columns[: down * across]), across)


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


def _start_from_click(runs: list[Run], scene: Scene, event: Event) -> Reaction:
    cut = choose_pair(runs, scene.pair, scene.window)
    weights = trained_weights(runs[0].model, cut.start_at(*event["points"][0]))
    start = tuple(float(f"{weight:.10g}") for weight in weights)
    return Reaction(changing(start=start, pair=cut.pair, window=cut.window))


def _editable(playback: Playback, positive: bool) -> list[Panel]:
    name = playback.dataset.question.class_names[positive]
    how = f"Click to add a “{name}” point, or on a point to remove it."
    panels = [boundary_panel(playback, side, ROOM) for side in playback.sides]
    return [p._replace(click=how, caption=p.caption + how) for p in panels]


def _edit_from_click(playback: Playback, positive: bool, event: Event) -> Reaction:
    (x, y), model = event["points"][0], playback.sides[0].run.model
    if changes := after_click(playback.dataset, model, float(x), float(y), positive):
        return Reaction(changes)
    return Reaction({}, f"Up to {MOST_EDITS} points can be added, and as many removed.")


def _run_by_hand(bench: Workbench) -> Run:
    dataset, threshold = bench.dataset(), bench.scene.threshold
    still = replace(bench.scene.settings, steps=0, solver=DESCENT.name, learning_rate=None)
    if isinstance(still.start, str):
        blank = Hand(dataset, bench.run(replace(still, start="zeros")).model, threshold)
        still = replace(still, start=blank.first_guess(dataset))
    return bench.run(still)


def _hand_fit(bench: Workbench, is_overview: bool) -> Show:
    dataset, threshold, run = bench.dataset(), bench.scene.threshold, _run_by_hand(bench)
    hand, playback = Hand(dataset, run.model, threshold), bench.playback([run])
    fit = hand.with_handles(boundary_panel(playback, playback.sides[0]))

    def dragged(event: Event) -> Reaction:
        return Reaction(changing(start=hand.after_drag(event["points"], event["moved"])))

    panels = _with_equations([fit], playback) if is_overview else [fit]
    panels += [challenge_panel(run), scoreboard_panel(playback, is_overview)]
    return Show(panels, hand_verdict(run), run, on_event=dragged)

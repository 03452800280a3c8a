"""One record for each view of the player. Its menu and the links are read from these."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from core import Run, Settings
from core.solvers import NORMAL_EQUATION
from core.validation import solved_exactly

from .boundary import boundary_panel, curve_panel, log_odds_panel, plane_panel, slice_pair
from .one_step import step_panel
from .panel import Panel, with_notice
from .playback import Playback, Side
from .pull import pull_panel
from .softmax import one_step as softmax_step
from .softmax import regions, rows
from .softmax.templates import Pixels, templates_panel, why_no_templates
from .softmax.weights import bars_panel
from .surface import choose_pair, surface_panel
from .weights import weights_panel


class Sources(NamedTuple):
    """What a view is drawn from."""

    playback: Playback
    axes: tuple[str, ...]  # the features that the visitor chose for a slice
    pair: tuple[int, ...]  # and the weights for a cost surface
    window: tuple[float, ...]  # the part of that surface which was on show at the last click
    train: Callable[[Settings], Run]  # for another run on the same rows
    pixels: Pixels | None = None  # if the table holds pictures

    @property
    def lead(self) -> Side:
        return self.playback.sides[0]


Draw = Callable[[Sources], list[Panel]]


class View(NamedTuple):
    name: str  # in links
    label: str
    draw: Draw
    draw_softmax: Draw | None  # for three or more classes, if it can
    suits: Callable[[int, int], bool] = lambda features, weights: True
    needs_both: bool = False  # it sets the two gradients side by side, even with no race
    has_axes: bool = False  # that the visitor can choose
    why_two_classes: str = ""

    def panels(self, sources: Sources) -> list[Panel]:
        if not sources.lead.run.model.is_softmax:
            return self.draw(sources)
        if self.draw_softmax:
            return self.draw_softmax(sources)
        return with_notice(_boundaries(sources), self.why_two_classes)


def _for_each_side(panel: Callable[[Playback, Side], Panel]) -> Draw:
    return lambda sources: [panel(sources.playback, side) for side in sources.playback.sides]


def _boundary(playback: Playback, side: Side) -> Panel:
    model = side.run.model
    if not model.is_softmax:
        return boundary_panel(playback, side)
    if len(model.columns) == 1:
        return regions.curves_panel(playback, side)
    if len(model.columns) == 2:
        return regions.regions_panel(playback, side, (0, 1))
    return (rows.triangle_panel if model.classes == 3 else rows.margins_panel)(playback, side)


_boundaries = _for_each_side(_boundary)


def _beside_the_boundary(panel: Callable[[Playback, Side], Panel]) -> Draw:
    """With two runs, the second one's panel takes the boundary's place."""

    def draw(sources: Sources) -> list[Panel]:
        panels = _for_each_side(panel)(sources)
        return _boundaries(sources) + panels if len(panels) == 1 else panels

    return draw


def _slices(plane: Callable[..., Panel], sources: Sources) -> list[Panel]:
    pair = slice_pair(sources.lead.run.model, sources.axes)
    return _for_each_side(partial(plane, pair=pair))(sources)


def _curve_and_log_odds(sources: Sources) -> list[Panel]:
    playback, lead = sources.playback, sources.lead
    exact = solved_exactly(lead.run.model.settings)
    straight = sources.train(replace(exact, solver=NORMAL_EQUATION.name, l1=0.0, seed=0))
    return [curve_panel(playback, lead, straight.model), log_odds_panel(playback, lead)]


def _curves_and_log_odds(sources: Sources) -> list[Panel]:
    panels = regions.curves_panel, regions.log_odds_panel
    return [panel(sources.playback, sources.lead) for panel in panels]


def _weights_of_classes(sources: Sources) -> list[Panel]:
    reason = sources.pixels and why_no_templates(sources.lead.run.model, sources.pixels)
    if sources.pixels and not reason:
        return _for_each_side(partial(templates_panel, pixels=sources.pixels))(sources)
    return with_notice(_beside_the_boundary(bars_panel)(sources), reason)


def _surfaces(sources: Sources) -> list[Panel]:
    if len(sources.lead.run.model.weights) < 2:  # rare levels were pooled, and only one is left
        return _boundaries(sources)
    cut = choose_pair([side.run for side in sources.playback.sides], sources.pair, sources.window)
    return _for_each_side(partial(surface_panel, cut=cut))(sources)


BOUNDARY = View("boundary", "Boundary", _boundaries, _boundaries)
SLICE = View(
    "slice",
    "Slice",
    partial(_slices, plane_panel),
    partial(_slices, regions.regions_panel),
    lambda features, _: features > 2,
    has_axes=True,
)
SURFACE = View(
    "surface",
    "Cost surface",
    _surfaces,
    None,
    lambda _, weights: weights >= 2,
    needs_both=True,
    has_axes=True,
    why_two_classes="The cost surface needs two classes: with more, each feature has a weight for "
    "every class, and a map can show only two weights. This is the usual view instead.",
)
WEIGHTS = View("weights", "Weights", _beside_the_boundary(weights_panel), _weights_of_classes)
VIEWS = {
    view.name: view
    for view in (
        BOUNDARY,
        SLICE,
        View(
            "log_odds",
            "Log-odds",
            _curve_and_log_odds,
            _curves_and_log_odds,
            lambda features, _: features == 1,
        ),
        SURFACE,
        View(
            "pull",
            "Gradient by row",
            _for_each_side(pull_panel),
            _for_each_side(rows.pull_panel),
            needs_both=True,
        ),
        WEIGHTS,
        View(
            "step",
            "One step",
            _beside_the_boundary(step_panel),
            _beside_the_boundary(softmax_step.step_panel),
        ),
    )
}

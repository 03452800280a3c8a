"""The only module of these tests that knows how runs, playbacks and panels are built."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import ui.player.component
from core import best_penalty
from core.curves import calibration
from core.prepare.split import assign_folds
from data.explaining.coefficients import explain
from data.explaining.ratios import ratios_of
from data.explaining.study import study
from data.explaining.units import units_of
from tests.pages.visitor import Visitor
from ui.compute.workbench import Workbench
from ui.figures import (
    boundary,
    cost,
    equation_box,
    one_step,
    pull,
    scoreboard,
    stills,
    surface,
    threshold,
    weights,
)
from ui.figures.explain.forest import forest_panel
from ui.figures.style import named_axis
from ui.lessons import LESSONS
from ui.player import hand_fit
from ui.player.component import to_json
from ui.state.fields import UPLOAD
from ui.state.scene import Scene
from ui.state.upload import Upload

__all__ = ["named_axis", "to_json"]
ALL_COMPLETE_ROWS = {"split": "none", "drop_missing": True}
_MADE_FROM = WeakKeyDictionary()  # each data set's scene and file


def _bench_for(frame, features, **choices):
    question = {"target": "outcome", "positive": ("yes",), "row": "case"}
    scene = Scene(sample=UPLOAD, features=tuple(features), **question, **choices)
    return Workbench(scene, Upload("table.csv", frame.to_csv(index=False).encode(), "table"))


def _dataset_on(bench):
    _MADE_FROM[bench.dataset()] = bench.scene, bench.upload
    return bench.dataset()


def dataset_of(frame, features, **choices):
    return _dataset_on(_bench_for(frame, features, **choices))


class Stage:
    """One run, or a race of both gradients, with a method for each panel."""

    def __init__(self, dataset, race=False, cut=0.5, measure=None, **settings):
        scene, upload = _MADE_FROM[dataset]
        shown = {"race": race, "threshold": cut, "yardstick": measure or scene.yardstick}
        self.bench = Workbench(replace(scene, **shown, **settings), upload)
        self.dataset, self.cut, self.settings = dataset, cut, self.bench.scene.settings
        self.runs = self.bench.rivals() if race else [self.bench.played()]
        self.model, self.playback = self.runs[0].model, self.bench.playback(self.runs)

    @classmethod
    def of_lesson(cls, name):
        return cls(_dataset_on(Workbench(LESSONS[name].scene)))

    def _each(self, panel, *more):
        return [panel(self.playback, side, *more) for side in self.playback.sides]

    def boundaries(self):
        return self._each(boundary.boundary_panel)

    def slices(self, pair):
        return self._each(boundary.plane_panel, pair)

    def pulls(self):
        return self._each(pull.pull_panel)

    def weights(self):
        return self._each(weights.weights_panel)

    def steps(self):
        return self._each(one_step.step_panel)

    def surfaces(self, pair):
        return self._each(surface.surface_panel, surface.choose_pair(self.runs, pair))

    def beside_a_straight_line(self):
        straight = self.bench.run(replace(self.settings, solver="normal_equation")).model
        return self._each(boundary.curve_panel, straight)[0]

    def log_odds(self):
        return self._each(boundary.log_odds_panel)[0]

    def cost(self):
        return cost.cost_panel(self.playback)

    def scoreboard(self, is_brief=False):
        return scoreboard.scoreboard_panel(self.playback, is_brief)

    def short_equations(self):
        return self._each(equation_box.short_equation)

    def hand_fit(self):
        """The chart with its handles, the score, and what turns a drag into a start."""
        hand = hand_fit.Hand(self.dataset, self.model, self.cut)
        chart = hand.with_handles(self.boundaries()[0])
        return chart, hand_fit.challenge_panel(self.runs[0]), hand.after_drag

    def thresholds(self):
        """The slider's values, and the four panels."""
        scores = self.model.scores(self.dataset.test.X)
        panels = threshold.threshold_panels(self.dataset, scores, "Finished fit.")
        return threshold.threshold_timeline(self.cut)["values"], panels

    def calibration(self):
        rows = self.dataset.test
        bins = calibration(rows.y, self.model.predict_proba(rows.X))
        return stills.calibration_panel(bins, "test rows")

    def penalty(self):
        rows = self.dataset.train
        search = best_penalty(rows.X, rows.y, self.settings, self.dataset.columns)
        return stills.penalty_panel(search, "L2")

    def forest(self, edit=lambda table: table):
        found = study(self.model, self.dataset)
        units = units_of(found, {"age": 10, "income": 5000})
        return forest_panel(ratios_of(found, edit(explain(found).table), units), 2)


def folds_of(y):
    return assign_folds(y, 5, 0)


def watch_figures(monkeypatch):
    """A list that fills with every figure that the pages send to the browser."""
    figures = []

    def record(value):
        if "layout" in value and "data" in value:
            figures.append(value)
        return to_json(value)

    monkeypatch.setattr(ui.player.component, "to_json", record)
    return figures


def watch_panels(monkeypatch):
    """A dict that fills with the last panel of each name that the pages send to the browser."""
    panels, as_sent = {}, ui.player.component._as_sent

    def record(panel):
        panels[panel.name] = panel
        return as_sent(panel)

    monkeypatch.setattr(ui.player.component, "_as_sent", record)
    return panels


def visit_with(frame, features, **scene):
    """A visitor who has uploaded this table and made these choices."""
    visitor = Visitor().upload(frame.to_csv(index=False)).change(target="outcome", row="case")
    return visitor.change(positive=("yes",), features=tuple(features)).change(**scene)

"""Fitting by hand: handles on the line or the S-curve, and the weights that they stand for."""

import numpy as np

from core import Model, Run, sigmoid
from core.arrays import Floats
from core.inspection import rises_with, shortfall, start_with_scores
from core.losses import log_odds
from data.modelling.chosen_terms import added_terms
from data.modelling.dataset import Dataset
from ui.figures.axes import feature_axis
from ui.figures.measures import MEASURE_WORDS, cost_name
from ui.figures.panel import Panel, Spec, readout, tag

STEEP = 2.0  # the steepness handle sits this much further on in log-odds
ON_THE_LINE, ON_THE_CURVE = "Move this end of the line", "Move the curve"
STEEPNESS = "Steepness. Move it nearer for a steeper fit, or to the other side to swap the classes"


def why_no_hand_fit(dataset: Dataset, degree: int, intercept: bool) -> str | None:
    if len(dataset.columns) > 2 or any(column.levels is not None for column in dataset.columns):
        return "Fitting by hand needs one or two numeric features."
    if degree > 1 or not intercept:
        return "Fitting by hand needs degree 1 and the intercept."
    if added_terms(dataset.columns):
        return "Fitting by hand needs a model with no logs, squares or interactions."
    return None


class Hand:
    """Works in the plot's own square, from 0 to 1, where score = offset + slope . place."""

    def __init__(self, dataset: Dataset, model: Model, threshold: float) -> None:
        self.model, count = model, len(dataset.columns)
        self.low, high = np.array([feature_axis(dataset, model, c).limits for c in range(count)]).T
        self.span = high - self.low
        self.level = float(log_odds(threshold)) if count == 2 else 0.0
        self.corners = np.vstack([np.zeros(count), np.eye(count)])
        scores = model.scores(self.low + self.corners * self.span) - self.level
        self.offset, self.slope = scores[0], scores[1:] - scores[0]
        if np.linalg.norm(self.slope) < 1e-6:
            self.offset, self.slope = -4.8, 8.0 * self.corners[1]

    def first_guess(self, dataset: Dataset) -> tuple[float, ...]:
        """Facing the right way, but gentle and off-centre, so that it can be improved."""
        X, y, _ = dataset.train
        facing = 1 if rises_with(X[:, 0], y) else -1
        return self.start(facing * self.offset, facing * self.slope)

    def start(self, offset: float, slope: Floats) -> tuple[float, ...]:
        """The weights with these scores, in the units being trained."""
        X = self.low + self.corners * self.span
        scores = offset + self.level + self.corners @ slope
        return tuple(start_with_scores(self.model, X, scores).tolist())

    def with_handles(self, panel: Panel) -> Panel:
        step = self.slope / (self.slope @ self.slope)  # a move that adds 1 to the score
        middle = 0.5 - step * (self.offset + self.slope.sum() / 2)
        if len(self.slope) == 1:
            scores = np.linspace(-40, 40, 321)
            ghost = {"along": scores / STEEP, "y": sigmoid(scores)}
            handles = [
                self._handle(middle, "place", ON_THE_CURVE)
                | {"y": 0.5, "level": True, "carries": True},
                self._handle(middle + STEEP * step, "steepness", STEEPNESS)
                | {"y": float(sigmoid(STEEP)), "level": True},
            ]
        else:
            along = np.array([-self.slope[1], self.slope[0]]) / np.linalg.norm(self.slope)
            ends = _within_square(middle, along)
            gap = STEEP * step
            ghost = {"along": np.array([-50.0, 50.0])}
            handles = [self._handle(end, "place", ON_THE_LINE) for end in ends]
            handles.append(self._handle(ends.mean(axis=0) + gap, "steepness", STEEPNESS))
        return panel._replace(handles=handles, ghost=ghost)

    def _handle(self, place: Floats, role: str, label: str) -> Spec:
        values = self.low + np.clip(place, 0, 1) * self.span
        return {**dict(zip("xy", values.tolist(), strict=False)), "role": role, "label": label}

    def after_drag(self, points: list[list[float]], moved: int) -> tuple[float, ...]:
        places = (np.array(points, float)[:, : len(self.slope)] - self.low) / self.span
        size = float(np.linalg.norm(self.slope))
        normal = self.slope / size
        if len(self.slope) == 2 and (run := places[1] - places[0]).any():
            normal = np.array([run[1], -run[0]]) / np.linalg.norm(run)
        if moved == len(places) - 1:
            distance = float((places[-1] - places[0]) @ normal)
            size = STEEP / np.copysign(max(abs(distance), 0.002), distance)
        return self.start(-size * float(normal @ places[0]), size * normal)


def _within_square(point: Floats, direction: Floats) -> Floats:
    """Two places on the line, a fifth of the way in from where it leaves the square."""
    places = point + np.outer(np.linspace(-0.75, 0.75, 301), direction)
    within = places[((places >= 0) & (places <= 1)).all(axis=1)]
    within = within if len(within) > 10 else places
    return within[[len(within) // 5, -1 - len(within) // 5]]


def challenge_panel(run: Run) -> Panel:
    cost, best = float(run.costs[0]), run.best_cost
    board = [tag("p", readout(cost, 4), class_="lp-score")]
    board.append(tag("p", f"This is the {cost_name(run.model.settings)}, on the training rows."))
    if best is None:
        board.append(tag("p", "These rows can be separated, so a steeper fit always costs less."))
    else:
        closeness = f"{shortfall(cost, best).closeness:.3f}"
        board.append(tag("meter", value=closeness, aria_label="How near the best cost you are"))
        board.append(tag("p", "The lowest possible cost is ", tag("b", readout(best, 4)), "."))
    title = [f"Your {MEASURE_WORDS[run.model.settings.loss]}"]
    how = "Drag a round handle to move the fit, and the diamond to change its steepness."
    return Panel("challenge", title, board=board, caption=how)


def hand_verdict(run: Run) -> str:
    if run.best_cost is None:
        return "A steeper fit always costs less here. How low can you get the cost?"
    gap, _, is_negligible = shortfall(float(run.costs[0]), run.best_cost)
    if is_negligible:
        return f"Within {gap:.4f} of the optimum. That is about as good as any line can be."
    return f"Your cost is {gap:.3f} above the lowest possible. Can you make it lower?"

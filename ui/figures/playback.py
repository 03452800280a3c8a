"""One or two runs on a shared timeline, with their figures at each frame."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core import Run
from core.arrays import Floats, Indices
from core.caching import cached_property
from core.losses import LOSSES, Loss
from core.metrics import Counts, score_frames
from data.modelling.dataset import Dataset

from .style import LOSS_COLOURS


class Measurements(NamedTuple):
    """For "train" and "test": an entry for each of a run's frames."""

    counts: dict[str, Counts]
    measured: dict[str, Floats]


def measure_run(
    run: Run, dataset: Dataset, threshold: float, measure: str, known: Measurements | None = None
) -> Measurements:
    """The last entry, after the frames, is for the optimum, or repeats the end if there is none.

    `known` may be the same at another threshold, whose costs still hold.
    """
    path = np.concatenate([run.path, [(run.best or run.model).weights]])
    losses = [measure] if measure in LOSSES and not known else []
    taken = Measurements({}, {})
    for name, part in dataset.parts.items():
        counts, costs = score_frames(run.model.preparation, path, part.X, part.y, threshold, losses)
        taken.counts[name] = counts
        if measure not in LOSSES:
            taken.measured[name] = 1 - counts.accuracy
        else:
            taken.measured[name] = known.measured[name] if known else np.abs(costs[measure])
    return taken


@dataclass(frozen=True, eq=False)
class Side:
    run: Run
    measurements: Measurements
    steps: Indices  # the shared timeline

    @cached_property
    def frames(self) -> Indices:
        """A run that ends first stays at its last frame."""
        return np.searchsorted(self.run.frame_steps, self.steps, side="right") - 1

    @property
    def path(self) -> Floats:
        return self.run.path[self.frames]

    @property
    def own_costs(self) -> Floats:
        return self.run.costs[self.run.frame_steps[self.frames]]

    @property
    def loss(self) -> Loss:
        return self.run.model.loss

    @property
    def name(self) -> str:
        return self.loss.title

    @property
    def colour(self) -> str:
        return LOSS_COLOURS[self.loss.name]

    def measured(self, part: str) -> Floats:
        return self.measurements.measured[part][self.frames]

    def counts(self, part: str) -> Counts:
        counts = self.measurements.counts[part]
        return type(counts)(*(count[self.frames] for count in counts))


class Playback(NamedTuple):
    dataset: Dataset
    sides: list[Side]
    threshold: float
    measure: str

    @property
    def steps(self) -> Indices:
        return self.sides[0].steps


def line_up(
    dataset: Dataset, runs: list[Run], taken: list[Measurements], threshold: float, measure: str
) -> Playback:
    steps = np.unique(np.concatenate([run.frame_steps for run in runs]))
    sides = [Side(run, each, steps) for run, each in zip(runs, taken, strict=True)]
    return Playback(dataset, sides, threshold, measure)


def stretch(steps: Indices | Floats) -> Floats:
    """Steps as time, or as a place on an axis: the early ones, where most happens, get room."""
    return np.log1p(steps / 2)

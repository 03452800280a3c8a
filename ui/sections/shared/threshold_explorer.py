"""A slider for the threshold, and the panels that follow it."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats
from data.modelling.dataset import Dataset
from ui.compute.fits import Fit, row_scores
from ui.compute.workbench import Workbench
from ui.figures.panel import Panel
from ui.figures.threshold import THRESHOLDS, threshold_panels, threshold_timeline
from ui.player.component import project
from ui.state.visit import change


def threshold_explorer(
    bench: Workbench,
    fit: Fit,
    draw: Callable[[Dataset, Floats, str], list[Panel]] = threshold_panels,
) -> None:
    dataset = bench.dataset()
    panels = bench.memory.remember(
        "threshold panels",
        (bench.data_key, fit.model.settings, fit.headline, draw),
        lambda: draw(dataset, row_scores(bench, fit)[dataset.judged_on], fit.headline),
    )
    timeline = threshold_timeline(bench.scene.threshold)
    project(
        "threshold-explorer",
        "What the threshold does.",
        panels,
        "quad",
        timeline,
        lambda event: change(
            threshold=float(np.clip(event["value"], THRESHOLDS[0], THRESHOLDS[-1]))
        ),
    )

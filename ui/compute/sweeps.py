"""A scene's model, fitted again at each degree or at each strength of regularisation."""

from dataclasses import replace

from core.arrays import Floats
from core.sweeps import Paths, error_rates, fit_each, regularisation_paths
from ui.figures.lessons.degrees import DEGREES
from ui.figures.lessons.paths import STRENGTHS

from .workbench import Workbench


def errors_by_degree(bench: Workbench) -> dict[str, Floats]:
    """For "train" and "test"."""
    settings = tuple(replace(bench.scene.settings, degree=degree) for degree in DEGREES.tolist())

    def work() -> dict[str, Floats]:
        dataset = bench.dataset()
        with bench.job("Training at each degree", sum(map(bench.seconds, settings))):
            models = fit_each(dataset.train.X, dataset.train.y, settings, dataset.columns)
        return {name: error_rates(models, part.X, part.y) for name, part in dataset.parts.items()}

    return bench.shared("errors by degree", (bench.data_key, settings), work)


def penalty_paths(bench: Workbench) -> Paths:
    def work() -> Paths:
        X, y, _ = bench.dataset().train
        seconds = 2 * len(STRENGTHS) * bench.seconds(bench.scene.settings)
        with bench.job("Training at each strength", seconds):
            return regularisation_paths(X, y, STRENGTHS)

    return bench.shared("penalty paths", bench.data_key, work)

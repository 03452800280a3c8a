"""The features in order of how much they count."""

from dataclasses import replace

import numpy as np

from core import InputError, Settings, train
from core.diagnosis import GENTLE_L2
from core.inspection import feature_influence
from core.validation import solved_exactly

from .workbench import Workbench

MOST_ROWS = 5_000


def ranked_features(bench: Workbench) -> list[str]:
    """From a fit with a gentle penalty, which does not depend on the solver or the step.

    Without it, two features that nearly repeat each other get huge weights of opposite sign.
    """
    settings = replace(solved_exactly(Settings(degree=bench.scene.degree)), l2=GENTLE_L2)

    def work() -> list[str]:
        dataset = bench.dataset()
        X, y, _ = dataset.train
        rows = np.random.default_rng(0).choice(len(y), min(len(y), MOST_ROWS), replace=False)
        seconds = bench.seconds(settings) * len(rows) / len(y)
        with bench.job("Ranking the features", seconds) as progress:
            model = train(X[rows], y[rows], settings, dataset.columns, progress).model
        influence = feature_influence(model, X[rows])
        return [dataset.columns[c].name for c in np.argsort(-influence) if influence[c] > 0]

    try:
        return bench.shared("ranking", (bench.data_key, settings), work)
    except InputError:  # too much work for this server, or too rare a class for a sample
        return []

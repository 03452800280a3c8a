"""What the threshold does, with only the three measures that a rare class calls for."""

from core.arrays import Floats
from core.curves import counts_at
from core.losses import log_odds
from core.metrics import always_guess
from data.modelling.dataset import Dataset

from ..confusion import confusion_table
from ..panel import Panel, readout, row, table
from ..threshold import THRESHOLDS, threshold_panels


def rare_event_panels(dataset: Dataset, scores: Floats, model: str) -> list[Panel]:
    histogram, all_counts, *_ = threshold_panels(dataset, scores, model)
    y = dataset.parts[dataset.judged_on].y
    counts = counts_at(y, scores, log_odds(THRESHOLDS))
    rows = [
        row([name], map(readout, (each.accuracy, each.recall, each.precision)), kind)
        for name, each, kind in (
            ("The model", counts, "lp-main"),
            ("Always guessing", always_guess(dataset.train.y, y), ""),
        )
    ]
    measures = table("metrics", ["", "Accuracy", "Recall", "Precision"], rows)
    board = [measures, confusion_table(counts, dataset)]
    return [histogram, all_counts._replace(board=board, caption="")]

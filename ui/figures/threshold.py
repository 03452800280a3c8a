"""Four panels that follow the threshold: scores by class, the counts, ROC and precision-recall."""

import numpy as np

from core import sigmoid
from core.arrays import Floats
from core.curves import average_precision, counts_at, roc_area, sweep
from core.losses import log_odds
from core.metrics import Confusion
from data.modelling.dataset import Dataset

from .confusion import LARGE, confusion_table
from .panel import Panel, Spec, line, moving, tag, trail
from .scoreboard import baseline_row, metrics_row, metrics_table
from .style import (
    ACCENT,
    CLASS_COLOURS,
    LONGEST,
    NEUTRAL,
    ROWS_NAMES,
    axis,
    curve,
    figure,
    label,
    short_names,
    shorten,
    written,
)

THRESHOLDS = np.arange(1, 100) / 100
MOST_CORNERS = 600
ROC_HOVER = "recall %{y:.3f} at false positive rate %{x:.3f}"
UNIT = (-0.03, 1.03)


def threshold_timeline(threshold: float) -> Spec:
    words = {"name": "Threshold", "before": "threshold ", "after": "", "digits": 2}
    start = int(np.abs(THRESHOLDS - threshold).argmin())
    return {"identity": str(threshold), "values": THRESHOLDS, "start": start, **words}


def threshold_panels(dataset: Dataset, scores: Floats, model: str) -> list[Panel]:
    """`model` is a sentence that says whose scores these are."""
    part, y = dataset.judged_on, dataset.parts[dataset.judged_on].y
    counts, whole = counts_at(y, scores, log_odds(THRESHOLDS)), sweep(y, scores)
    rows = [metrics_row([part.capitalize()], counts, "lp-main"), baseline_row(dataset)]
    board = [
        metrics_table("", rows),
        confusion_table(counts, dataset, LARGE),
    ]
    judged = f"{len(y):,} {ROWS_NAMES[part]}"
    return [
        _histogram(dataset, sigmoid(scores), judged),
        Panel("counts", [f"On the {judged}"], board=board, caption=model),
        _roc(whole, counts, judged),
        _precision(whole, counts, judged),
    ]


def _histogram(dataset: Dataset, probabilities: Floats, rows: str) -> Panel:
    """One class stands and the other hangs, each as a share of its own rows."""
    y, edges = dataset.parts[dataset.judged_on].y, np.linspace(0, 1, 26)
    traces: list[Spec] = []
    for positive, name in enumerate(short_names(dataset.question.class_names, 22)):
        counts = np.histogram(probabilities[y == positive], edges)[0]
        heights = counts / max(counts.sum(), 1) * (2 * positive - 1)
        look = {
            "name": label(name, LONGEST),
            "marker": {"color": CLASS_COLOURS[positive]},
            "width": 0.036,
            "showlegend": True,
        }
        hover = {"customdata": counts, "hovertemplate": "%{customdata} rows"}
        traces.append({"type": "bar", "x": edges[1:] - 0.02, "y": heights, **look, **hover})
    limits = (1.1 * traces[0]["y"].min() - 0.01, 1.1 * traces[1]["y"].max() + 0.01)
    x = axis(f"probability of {shorten(dataset.question.class_names[1], 30)}", (0, 1))
    y_axis = axis("share of its class", limits, showticklabels=False, showgrid=False)
    cut = line(moving(np.column_stack([THRESHOLDS] * 2)), np.array(limits))
    description = "A histogram of the predicted probabilities for each class."
    return Panel(
        "histogram",
        ["Probabilities by class ", tag("small", f"on the {rows}")],
        figure(traces, x, y_axis, 30, barmode="overlay"),
        description,
        [cut],
        over=True,
    )


def corners(counts: Confusion) -> Confusion:
    kept = np.unique(np.linspace(0, len(counts.rows) - 1, MOST_CORNERS).astype(int))
    return Confusion(*(count[kept] for count in counts))


def _roc(whole: Confusion, counts: Confusion, rows: str) -> Panel:
    drawn, area = corners(whole), written(roc_area(whole))
    hover = f"{ROC_HOVER}<extra></extra>"
    traces = [
        curve("", [0, 1], [0, 1], NEUTRAL, "dot", hoverinfo="skip"),
        curve("", drawn.false_alarm_rate, drawn.recall, ACCENT, hovertemplate=hover),
    ]
    return Panel(
        "roc",
        ["ROC curve ", tag("small", f"area {area} on the {rows}")],
        figure(traces, axis("false positive rate", UNIT), axis("recall", UNIT)),
        f"Recall against the false positive rate at every threshold. The area under it is {area}.",
        [trail(counts.false_alarm_rate, counts.recall, "ink", 0)],
        over=True,
    )


def _precision(whole: Confusion, counts: Confusion, rows: str) -> Panel:
    drawn, area = corners(whole), written(average_precision(whole))
    chance = float(whole.precision[-1])
    # With no row called positive there is no precision, so the first step starts level.
    heights = np.append(drawn.precision[1], drawn.precision[1:])
    hover = "precision %{y:.3f} at recall %{x:.3f}<extra></extra>"
    steps = curve("", drawn.recall, heights, ACCENT, hovertemplate=hover)
    steps["line"]["shape"] = "vh"
    traces = [curve("", [0, 1], [chance] * 2, NEUTRAL, "dot", hoverinfo="skip"), steps]
    return Panel(
        "precision-recall",
        ["Precision and recall ", tag("small", f"average precision {area} on the {rows}")],
        figure(traces, axis("recall", UNIT), axis("precision", UNIT)),
        f"Precision against recall at every threshold. The average precision is {area}.",
        [trail(counts.recall, counts.precision, "ink", 0)],
        over=True,
    )

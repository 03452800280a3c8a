"""The ROC curve of each of three or more classes, against all the others."""

from core.arrays import Floats
from core.curves import against_the_rest, sweep
from data.modelling.dataset import Dataset

from .panel import Panel, tag
from .style import (
    LONGEST,
    NEUTRAL,
    ROWS_NAMES,
    axis,
    class_colour,
    class_symbol,
    curve,
    figure,
    label,
    short_names,
)
from .threshold import ROC_HOVER, UNIT, corners


def class_roc_panel(dataset: Dataset, scores: Floats) -> Panel:
    y, odds = dataset.parts[dataset.judged_on].y, against_the_rest(scores)
    traces = [curve("", [0, 1], [0, 1], NEUTRAL, "dot", hoverinfo="skip")]
    for index, name in enumerate(short_names(dataset.question.class_names, 22)):
        is_it = y == index
        if is_it.all() or not is_it.any():
            continue
        drawn, colour = corners(sweep(is_it, odds[:, index])), class_colour(index)
        trace = curve(name, drawn.false_alarm_rate, drawn.recall, colour)
        # A few shapes along each curve tell the classes apart without colour.
        shapes = {"color": colour, "symbol": class_symbol(index), "size": 8, "maxdisplayed": 4}
        hover = f"{label(name, LONGEST)}: {ROC_HOVER}<extra></extra>"
        traces.append(trace | {"mode": "lines+markers", "marker": shapes, "hovertemplate": hover})
    return Panel(
        "class-roc",
        ["ROC curves ", tag("small", f"on the {len(y):,} {ROWS_NAMES[dataset.judged_on]}")],
        figure(traces, axis("false positive rate", UNIT), axis("recall", UNIT)),
        "For each class against the rest: recall against the false positive rate.",
        caption="Each class in turn is positive, and all the others are negative.",
    )

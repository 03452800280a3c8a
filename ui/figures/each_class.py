"""Each of three or more classes against all the others: its scores, and its ROC curve."""

import numpy as np

from core.arrays import Floats
from core.curves import against_the_rest, sweep
from core.report import Estimate, Report
from data.modelling.dataset import Dataset
from data.phrases import named

from .confusion import class_heading
from .panel import Panel, Spec, table, tag
from .scoreboard import METRICS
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
    written,
    written_interval,
)
from .threshold import ROC_HOVER, UNIT, corners


def class_scores_panel(dataset: Dataset, judged: Report) -> Panel:
    names, rows = dataset.question.class_names, ROWS_NAMES[dataset.judged_on]
    pairs = enumerate(zip(short_names(names, 16), judged.each_class, strict=True))
    body = [
        tag("tr", class_heading(names, index, name, "row"), *map(_with_interval, each.values()))
        for index, (name, each) in pairs
    ]
    header = ["Class", *(METRICS.get(name, "AUC") for name in judged.each_class[0])]
    return Panel(
        "class-scores",
        ["Each class against the rest ", tag("small", f"on the {rows}, with 95% intervals")],
        board=[table("each-class", header, body)],
        caption=_about_undefined(short_names(names, 40), judged, rows),
    )


def _with_interval(estimate: Estimate) -> Spec:
    value, low, high = estimate
    if np.isnan(value):
        return tag("td", written(value))
    return tag("td", tag("b", written(value)), " ", tag("small", written_interval(low, high)))


def _about_undefined(names: list[str], judged: Report, rows: str) -> str:
    def lacking(figure: str) -> str:
        pairs = zip(names, judged.each_class, strict=True)
        return named([name for name, each in pairs if np.isnan(each[figure].value)])

    sentences = ["In a macro average, an undefined precision or recall counts as 0."]
    if never_predicted := lacking("precision"):
        sentences.append(
            f"Precision is undefined where a class is never predicted: {never_predicted}."
        )
    if absent := lacking("recall"):
        sentences.append(f"Recall and AUC are undefined where a class has no {rows}: {absent}.")
    return " ".join(sentences)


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

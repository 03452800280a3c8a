"""One case's scores through softmax: two classes, where it is the sigmoid, and then three."""

import numpy as np

from core import losses, sigmoid
from core.arrays import Floats
from core.softmax import log_loss, softmax

from ..panel import Content, Panel, Spec, line, moving, readout, row, swatch, table, tag, trail
from ..style import NEUTRAL, axis, class_colour, curve, figure, markers

NAMES, DASHES = ("A", "B", "C"), ("dash", "solid", "dot")
REAL = 1  # the case's real class is B, whose score the slider moves
SCORE_A, SCORE_C, ASKED_ABOUT = 1.0, 2.0, 3.0
SCORES_B = np.arange(-4, 6.1, 0.5)
DRAWN = np.linspace(SCORES_B[0] - 0.3, SCORES_B[-1] + 0.3, 107)


def score_timeline() -> Spec:
    words = {"name": "Score of B", "before": "score of B: ", "after": "", "digits": 1}
    start = SCORES_B.tolist().index(ASKED_ABOUT)
    return {"identity": "scores", "values": SCORES_B, "start": start, **words}


def _scores(of_b: Floats, classes: int) -> Floats:
    return np.column_stack(np.broadcast_arrays(SCORE_A, of_b, SCORE_C)[:classes])


def two_scores_panel() -> Panel:
    """The scores of the question."""
    scores = [SCORE_A, ASKED_ABOUT]
    bars = {"type": "bar", "x": [0, 1], "y": scores, "width": 0.4, "hoverinfo": "skip"}
    bars |= {"marker": {"color": [class_colour(0), class_colour(1)]}}
    bars |= {"text": [f"score {score:g}" for score in scores], "textposition": "outside"}
    x = axis("", (-0.7, 1.7), showgrid=False, tickvals=[0, 1], ticktext=["class A", "class B"])
    return Panel(
        "two-scores",
        ["The scores of one case"],
        figure([bars], x, axis("score z", (0, ASKED_ABOUT + 0.6), dtick=1)),
        f"Class A has score {SCORE_A:g}, and class B has score {ASKED_ABOUT:g}.",
    )


def two_classes_panel() -> Panel:
    difference = SCORES_B - SCORE_A
    p = sigmoid(difference)
    _, slope = losses.log_loss(difference, np.ones(len(difference)))
    ring = {"color": NEUTRAL, "size": 9, "symbol": "circle-open", "line": {"width": 1.5}}
    rings = markers("sigmoid of B − A", SCORES_B, p, ring, hoverinfo="skip")
    numbers: list[Content] = [readout(difference, 1), "", _bold(p), "1", _bold(slope)]
    return _softmax_panel("Softmax of two classes", 2, [rings], row(["Sigmoid of B − A"], numbers))


def three_classes_panel() -> Panel:
    return _softmax_panel("Softmax of three classes", 3, [])


def _bold(values: Floats) -> Spec:
    return tag("b", readout(values))


def _softmax_panel(title: str, classes: int, more: list[Spec], *last_rows: Spec) -> Panel:
    z, y = _scores(SCORES_B, classes), np.eye(classes)[REAL]
    p, smooth = softmax(z), softmax(_scores(DRAWN, classes))
    _, slope = log_loss(z, np.broadcast_to(y, z.shape))
    upright = moving(np.column_stack([SCORES_B] * 2))
    traces, layers, rows = [], [line(upright, np.array([0.0, 1]), NEUTRAL, 1)], []
    for index, name in enumerate(NAMES[:classes]):
        colour, number = class_colour(index), _bold if index == REAL else readout
        hover = f"probability of {name}: %{{y:.3f}}<extra></extra>"
        traces.append(
            curve(name, DRAWN, smooth[:, index], colour, DASHES[index], hovertemplate=hover)
        )
        layers.append(trail(SCORES_B, p[:, index], colour, 0))
        cells: list[Content] = [readout(z[:, index], 1), readout(np.exp(z[:, index]), 2)]
        cells += [number(p[:, index]), f"{y[index]:g}", number(slope[:, index])]
        rows.append(row([swatch(colour), f"Class {name}"], cells))
    header: list[Content] = ["", "z", tag("span", "e", tag("sup", "z")), "p", "y", "p − y"]
    axes = axis("score of B", (DRAWN[0], DRAWN[-1]), dtick=2), axis("probability p", (-0.03, 1.03))
    return Panel(
        f"softmax-of-{classes}",
        [title],
        figure([*traces, *more], *axes),
        "The probability that softmax gives to each class, against the score of B.",
        layers,
        board=[table("softmax", header, [*rows, *last_rows])],
        over=True,
    )

"""What one more hour of study does to the probability of passing, and to the odds."""

import numpy as np

from core import Model
from core.arrays import Floats
from core.odds import Chance, chance_at, times_larger

from ..panel import Panel, Spec, line, moving, readout, row, table, tag, trail
from ..style import ACCENT, NEUTRAL, axis, curve, figure, markers

HOURS, ASKED_ABOUT = np.arange(1.0, 9), 4
DRAWN = np.linspace(HOURS[0] - 0.5, HOURS[-1] + 0.3, 80)
BEFORE, AFTER = HOURS[:-1], HOURS[1:]


def hours_timeline() -> Spec:
    words = {"name": "Hours studied", "before": "from hour ", "after": " to the next", "digits": 0}
    return {"identity": "hours", "values": BEFORE, "start": ASKED_ABOUT - 1, **words}


def _chance(model: Model, hours: Floats) -> Chance:
    return chance_at(model.scores(hours[:, None]))


def _hours_axis() -> Spec:
    return axis("hours studied", (DRAWN[0], DRAWN[-1]), dtick=1)


def question_panel(model: Model) -> Panel:
    """The probability that the question gives, and a line where its answer lies."""
    known = _chance(model, np.array([ASKED_ABOUT])).probability
    words = {"mode": "markers+text", "text": [f"{known[0]:.3f}"], "textposition": "middle left"}
    traces = [
        markers("", [ASKED_ABOUT], known, {"color": ACCENT, "size": 14}, hoverinfo="skip", **words),
        curve("the answer is on this line", [ASKED_ABOUT + 1] * 2, [0, 1], ACCENT, "dot"),
    ]
    return Panel(
        "probability",
        ["The probability of passing"],
        figure(traces, _hours_axis(), axis("probability", (0, 1))),
        f"After {ASKED_ABOUT} hours the probability is {known[0]:.3f}.",
    )


def odds_ratio_panels(model: Model) -> list[Panel]:
    whole, smooth = _chance(model, HOURS), _chance(model, DRAWN)
    measures = {"Probability": whole.probability, "Odds": whole.odds}
    body = [
        row([name], [readout(v[:-1]), readout(v[1:]), tag("b", "× ", readout(times_larger(v), 2))])
        for name, v in measures.items()
    ]
    header = ["", "Before", "One more hour", "Ratio"]
    return [
        _rise("probability", whole.probability, smooth.probability, 1.0),
        _rise("odds", whole.odds, smooth.odds, float(smooth.odds.max())),
        Panel("ratios", ["What one more hour does"], board=[table("ratios", header, body)]),
    ]


def _rise(name: str, values: Floats, smooth: Floats, top: float) -> Panel:
    """A curve, with a bar up to it at each of the two hours."""
    layers = []
    for hours, heights, colour in ((BEFORE, values[:-1], NEUTRAL), (AFTER, values[1:], ACCENT)):
        up = np.column_stack([np.full(len(heights), -top), heights])
        layers.append(line(moving(np.column_stack([hours] * 2)), moving(up), colour, 8))
        layers.append(trail(hours, heights, colour, 0))
    hover = f"{name} %{{y:.3f}} after %{{x:.1f}} hours<extra></extra>"
    traces = [curve("", DRAWN, smooth, NEUTRAL, hovertemplate=hover)]
    return Panel(
        name,
        [f"The {name} of passing"],
        figure(traces, _hours_axis(), axis(name, (0, top))),
        f"The {name} of passing against the hours studied.",
        layers,
        over=True,
    )

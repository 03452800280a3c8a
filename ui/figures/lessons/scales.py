"""One chance on three linked scales: probability, odds and log-odds."""

from typing import NamedTuple

import numpy as np

from core import sigmoid
from core.arrays import Floats
from core.odds import chance_of_winning

from ..panel import Content, Panel, Spec, line, moving, readout, tag, trail
from ..style import ACCENT, CLASS_COLOURS, CLASS_SYMBOLS, NEUTRAL, axis, curve, figure, markers

GAMES, ASKED_ABOUT = 13, 5
WINS = np.arange(1.0, GAMES)
CHANCES = chance_of_winning(WINS, GAMES - WINS)
GAMES_HEIGHT, OUT_OF_SIGHT = 2.8, 100.0


class Scale(NamedTuple):
    name: str
    height: float
    ticks: Floats

    def place(self, values: Floats) -> Floats:
        """Every scale runs across the plot from 0 to 1."""
        return np.interp(values, self.ticks[[0, -1]], (0, 1))


SCALES = (
    Scale("Probability", 2, np.linspace(0, 1, 5)),
    Scale("Odds", 1, np.array([0.0, 1, 2, 4, 6, 8, 10, 12])),
    Scale("Log-odds", 0, np.arange(-3.0, 4)),
)


def wins_timeline() -> Spec:
    words = {"name": "Wins", "before": "wins: ", "after": f" of {GAMES}", "digits": 0}
    return {"identity": "wins", "values": WINS, "start": ASKED_ABOUT - 1, **words}


def empty_scales_panel() -> Panel:
    """The games of the question, with nothing marked on the scales."""
    title = [f"{ASKED_ABOUT} wins and {GAMES - ASKED_ABOUT} losses"]
    games = _games(np.array([ASKED_ABOUT]))
    return Panel("scales", title, _rulers([]), "Three empty scales.", games)


def scales_panel() -> Panel:
    pairs = zip(SCALES, CHANCES, strict=True)
    places = np.column_stack([scale.place(values) for scale, values in pairs])
    heights = np.array([scale.height for scale in SCALES], float)
    links = [curve("", each, heights, NEUTRAL, opacity=0.22, hoverinfo="skip") for each in places]
    marks = [
        trail(across, np.full(len(WINS), height), ACCENT, 0)
        for across, height in zip(places.T, heights, strict=True)
    ]
    return Panel(
        "scales",
        ["One chance on three scales"],
        _rulers(links),
        "A line joins each probability to its odds and its log-odds.",
        [*_games(WINS), line(moving(places), heights, ACCENT, 4), *marks],
        board=[_sums()],
        over=True,
    )


def _sums() -> Spec:
    wins, odds = readout(WINS, 0), readout(CHANCES.odds)
    workings: list[list[Content]] = [
        [wins, f" / {GAMES}"],
        [wins, " / ", readout(GAMES - WINS, 0)],
        ["log ", odds],
    ]
    cards = (
        tag("p", tag("small", scale.name), *working, " = ", tag("b", readout(values)))
        for scale, working, values in zip(SCALES, workings, CHANCES, strict=True)
    )
    return tag("div", *cards, class_="lp-sums")


def _games(wins: Floats) -> list[Spec]:
    is_won = np.arange(GAMES) < wins[:, None]
    return [
        {
            "kind": "dots",
            "x": np.linspace(0, 1, GAMES),
            "y": moving(np.where(is_won == won, GAMES_HEIGHT, OUT_OF_SIGHT)),
            "colour": CLASS_COLOURS[won],
            "symbol": CLASS_SYMBOLS[won],
            "size": 15,
        }
        for won in (False, True)
    ]


def _rulers(behind: list[Spec]) -> Spec:
    keys = [
        markers(name, [None], [None], {"color": CLASS_COLOURS[won], "symbol": CLASS_SYMBOLS[won]})
        for won, name in ((True, "won"), (False, "lost"))
    ]
    names = {
        "tickvals": [GAMES_HEIGHT, *(scale.height for scale in SCALES)],
        "ticktext": ["Games", *(scale.name for scale in SCALES)],
    }
    x = axis("", (-0.05, 1.05), visible=False)
    y = axis("", (-0.3, 3.05), showgrid=False, **names)
    return figure([*behind, *map(_ruler, SCALES), *keys], x, y, left=72)


def _ruler(scale: Scale) -> Spec:
    heights = np.full(len(scale.ticks), scale.height)
    return curve("", scale.place(scale.ticks), heights, NEUTRAL, hoverinfo="skip") | {
        "mode": "lines+markers+text",
        "marker": {"symbol": "line-ns-open", "size": 12, "line": {"width": 2}},
        "text": [f"{tick:g}".replace("-", "−") for tick in scale.ticks],
        "textposition": "bottom center",
    }


def sigmoid_panel() -> Panel:
    z, (probability, _, log_odds) = np.linspace(-5, 5, 101), CHANCES
    across = np.column_stack([log_odds, log_odds, np.full(len(WINS), z[0])])
    up = np.column_stack([np.zeros(len(WINS)), probability, probability])
    hover = "log-odds %{x:.1f} is probability %{y:.3f}<extra></extra>"
    axes = axis("log-odds z", (z[0], z[-1])), axis("probability p", (0, 1.02))
    return Panel(
        "sigmoid",
        ["The sigmoid"],
        figure([curve("", z, sigmoid(z), NEUTRAL, hovertemplate=hover)], *axes),
        "The sigmoid is an S-curve from log-odds to probability.",
        [line(moving(across), moving(up), ACCENT), trail(log_odds, probability, ACCENT, 0)],
        over=True,
    )

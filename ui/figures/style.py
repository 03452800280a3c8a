"""The look that all figures share. They are plain dicts in Plotly's schema, which cost nothing to
build; a test puts each one through Plotly's own validation."""

import html
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, takewhile
from typing import Any

import numpy as np

from core.arrays import Floats
from core.losses import LOSSES

from .panel import Spec

# The first colours are the easiest to tell apart with any colour vision. Shapes differ as well.
_CLASS_LOOKS = (
    ("#2f7ed8", "circle"),
    ("#e67e00", "triangle-up"),
    ("#00b893", "square"),
    ("#b4295c", "diamond"),
    ("#32c1fe", "triangle-down"),
    ("#a36600", "cross"),
    ("#fd87d3", "x"),
    ("#7646c0", "star"),
    ("#cfb40a", "hourglass"),
    ("#426a91", "bowtie"),
)
CLASS_COLOURS, CLASS_SYMBOLS = zip(*_CLASS_LOOKS[:2], strict=True)  # negative, positive
LOSS_COLOURS = dict(zip(LOSSES, cycle(("#009e73", "#c4479b", "#b5533c"))))
ROWS_NAMES = {"train": "training rows", "test": "test rows"}
LONGEST = 200  # characters of a name that is meant to be shown whole
ACCENT, NEUTRAL, GRID, CLEAR = "#6d63f0", "#8a8f9e", "rgba(138,143,158,0.16)", "rgba(0,0,0,0)"


def class_colour(index: int) -> str:
    return _CLASS_LOOKS[index][0]


def class_symbol(index: int) -> str:
    return _CLASS_LOOKS[index][1]


def channels(colour: str) -> list[int]:
    """Red, green and blue."""
    return list(bytes.fromhex(colour[1:]))


def shorten(text: str, most: int) -> str:
    """Keeps both ends. In "column = level", the column gives way first."""
    if len(text) <= most:
        return text
    column, equals, level = text.partition(" = ")
    if level and most >= 16:
        level = shorten(level, most - len(equals) - min(len(column), 6))
        return shorten(column, most - len(equals) - len(level)) + equals + level
    tail = most // 3
    return f"{text[: most - 1 - tail]}…{text[len(text) - tail :]}"


def short_names(names: Sequence[str], most: int) -> list[str]:
    """Names that differ still differ once they are shortened."""
    short = {name: shorten(name, most) for name in names}
    for _ in range(3):
        for alike in _clashes(short):
            shared = _shared_start(alike)
            start = max(shared.rfind(" ") + 1, len(shared) - 2)  # at a word, if one is near
            short |= {name: shorten(f"…{name[start:]}", most) for name in alike}
    short |= {name: name for alike in _clashes(short) for name in alike}
    return [short[name] for name in names]


def _shared_start(names: list[str]) -> str:
    columns = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in columns)


def _clashes(short: dict[str, str]) -> list[list[str]]:
    sharing = defaultdict(list)
    for name, cut in short.items():
        sharing[cut].append(name)
    return [names for names in sharing.values() if len(names) > 1]


def label(text: str, most: int = 60) -> str:
    """Users' text for Plotly, which would otherwise read tags and %{fields} in it."""
    return html.escape(shorten(text, most), quote=False).replace("%{", "&#37;{")


def written(value: float) -> str:
    return "undefined" if np.isnan(value) else f"{value:.3f}"


def written_interval(low: float, high: float) -> str:
    return f"{low:.2f} to {high:.2f}" if low <= high else "undefined"


def padded(values: Floats, share: float = 0.06) -> tuple[float, float]:
    low, high = float(np.min(values)), float(np.max(values))
    pad = (high - low) * share or max(abs(high) / 10, 0.5)
    return low - pad, high + pad


def axis(title: str, limits: tuple[float, float], **more: Any) -> Spec:
    """Fixed, like the margins, so that the canvas beneath knows where every value is."""
    heading = {"text": label(title), "standoff": 7}
    fixed = {"range": list(limits), "fixedrange": True, "automargin": False, "zeroline": False}
    return {"title": heading, "gridcolor": GRID, **fixed, **more}


def hidden_axis(limits: tuple[float, float]) -> Spec:
    return axis("", limits, visible=False)


def named_axis(title: str, names: Sequence[str], most: int = 16, downward: bool = False) -> Spec:
    """One band for each name."""
    ends = (-0.5, len(names) - 0.5)
    shown, short = range(0, len(names), 1 + len(names) // 26), short_names(names, most)
    ticks = {"tickvals": list(shown), "ticktext": [label(short[i], LONGEST) for i in shown]}
    return axis(title, (ends[1], ends[0]) if downward else ends, showgrid=False, **ticks)


def room_for(names: Spec) -> int:
    """The left margin that a named axis needs."""
    longest = max(len(html.unescape(text)) for text in names["ticktext"])
    return round(14 + 6.6 * min(longest, 32)) + 22 * bool(names["title"]["text"])


def figure(traces: Sequence[Spec], x: Spec, y: Spec, left: int = 56, **more: Any) -> Spec:
    bottom = 42 if x["title"]["text"] else 22
    layout = {
        "xaxis": x,
        "yaxis": y,
        "margin": {"l": left, "r": 12, "t": 8, "b": bottom, "autoexpand": False},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "showlegend": False,  # until it is saved as a picture
        "legend": {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"},
        "hovermode": "closest",
        "dragmode": False,
    }
    return {"data": list(traces), "layout": layout | more}


def curve(name: str, x: Any, y: Any, colour: str, dash: str = "solid", **more: Any) -> Spec:
    stroke = {"color": colour, "dash": dash, "width": 2}
    trace = {"type": "scatter", "mode": "lines", "name": label(name), "line": stroke}
    return trace | {"x": x, "y": y, "showlegend": bool(name), **more}


def markers(name: str, x: Any, y: Any, marker: Spec, **more: Any) -> Spec:
    trace = {"type": "scatter", "mode": "markers", "name": label(name, LONGEST), "marker": marker}
    return trace | {"x": x, "y": y, "showlegend": bool(name), **more}

"""Training and test error against the degree."""

from collections.abc import Mapping

import numpy as np

from core.arrays import Floats
from core.settings import RANGES

from ..panel import Panel, tag
from ..style import ACCENT, GRID, NEUTRAL, ROWS_NAMES, axis, curve, figure

DEGREES = np.arange(RANGES["degree"][0], RANGES["degree"][1] + 1, dtype=int)
LOOKS = {"train": (NEUTRAL, "solid"), "test": (ACCENT, "dot")}
LEAST_TOP = 0.4  # so that the curves, and not the axis, change with the penalty


def degrees_panel(errors: Mapping[str, Floats], degree: int) -> Panel:
    """`errors` has a rate for each of DEGREES, for "train" and "test"."""
    traces = []
    for part, rates in errors.items():
        colour, dash = LOOKS[part]
        hover = "error %{y:.0%} at degree %{x}"
        trace = curve(ROWS_NAMES[part], DEGREES, rates, colour, dash, hovertemplate=hover)
        trace["line"]["width"] = 3
        texts = [f"{r:.0%}" if d == degree else "" for d, r in zip(DEGREES, rates, strict=True)]
        dots = {
            "mode": "markers+text",
            "marker": {"color": colour, "size": 9},
            "text": texts,
            "textposition": "top center" if part == "test" else "bottom center",
            "showlegend": False,
        }
        traces += [trace, trace | dots]
    top = max(LEAST_TOP, *(1.15 * float(rates.max()) for rates in errors.values()))
    chosen = {"type": "rect", "x0": degree - 0.4, "x1": degree + 0.4, "y0": 0, "y1": 1}
    chosen |= {"yref": "paper", "fillcolor": GRID, "line": {"width": 0}, "layer": "below"}
    x = axis("degree", (DEGREES[0] - 0.5, DEGREES[-1] + 0.5), dtick=1, showgrid=False)
    y = axis("rows predicted wrongly", (-0.08 * top, top), tickformat=".0%", dtick=0.1)
    now = " and ".join(
        f"{rates[degree - DEGREES[0]]:.0%} on the {ROWS_NAMES[part]}"
        for part, rates in errors.items()
    )
    return Panel(
        "degrees",
        ["Error ", tag("small", "after training")],
        figure(traces, x, y, shapes=[chosen]),
        f"The error at each degree. At degree {degree} it is {now}.",
    )

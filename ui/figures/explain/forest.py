"""The forest plot: the odds ratios of the table, in its order and its units."""

import numpy as np

from core.arrays import Floats
from data.explaining.ratios import Ratio, written_ratio
from ui.figures.panel import Panel, tag
from ui.figures.stills import DOT, MOST_ROWS, largest, whiskers
from ui.figures.style import (
    LONGEST,
    NEUTRAL,
    axis,
    curve,
    figure,
    label,
    markers,
    named_axis,
    padded,
    room_for,
)

FURTHEST = 200  # log-odds


def forest_panel(ratios: list[Ratio], decimals: int) -> Panel:
    fitted = [ratio for ratio in ratios if ratio.factors and not np.isnan(ratio.coefficient)]
    known = [ratio for ratio in fitted if not ratio.mark]
    shown = [known[i] for i in sorted(largest(np.array([ratio.coefficient for ratio in known])))]
    ends = np.array([(r.low, r.coefficient, r.high) for r in shown]).reshape(-1, 3).T
    low, effects, high = np.clip(ends, -FURTHEST, FURTHEST)
    names = [_name(ratio) for ratio in shown]
    hover = {
        "customdata": [written_ratio(ratio.coefficient, decimals) for ratio in shown],
        "text": [label(name, LONGEST) for name in names],
        "hovertemplate": "%{text}<br>odds ratio %{customdata}<extra></extra>",
    }
    dots, about = markers("", effects, np.arange(len(shown)), DOT, **hover), []
    if not np.isnan(low).all():
        dots["error_x"] = whiskers(effects, low, high)
        about.append("with 95% intervals")
    if len(shown) < len(known):
        about.append(f"the largest {len(shown)} of {len(known)}")
    limits = padded(np.append(ends[np.isfinite(ends)].clip(-FURTHEST, FURTHEST), [-0.2, 0.2]))
    marks = _round_ratios(*limits)
    ticks = {"tickvals": np.log(marks).tolist(), "ticktext": [f"{mark:g}" for mark in marks]}
    x = axis("odds ratio", limits, tickangle=0, **ticks)
    y = named_axis("", names or [""], 32, downward=True)
    no_effect = curve("", [0, 0], [-1, MOST_ROWS], NEUTRAL, "dot", hoverinfo="skip")
    caption = "Right of the dotted line the odds are higher, and left of it they are lower."
    if len(known) < len(fitted):
        caption += " Rows with † or ‡ in the table cannot be read by themselves, and are not drawn."
    if np.isinf(ends).any():
        caption += " An interval that leaves the chart has no end on that side."
    return Panel(
        "forest",
        ["Adjusted odds ratios ", tag("small", ", ".join(about))],
        figure([no_effect, dots], x, y, room_for(y)),
        "A forest plot of the odds ratios in the table.",
        caption=caption,
    )


def _name(ratio: Ratio) -> str:
    return f"{ratio.rival}: {ratio.label}" if ratio.rival else ratio.label


def _round_ratios(low: float, high: float) -> Floats:
    if high - low < 1.5:
        return np.array([0.3, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3])
    if high - low < 4:
        return np.outer(10.0 ** np.arange(-3, 3), [1, 2, 5]).ravel()
    return 10.0 ** (np.arange(-8, 9) * np.ceil((high - low) / 12))

"""The pictures of "Can it be trusted?": VIF, Cook's distance and partial residuals."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Indices
from core.trust.linearity import PartialResiduals
from core.trust.overlap import Overlap
from data.explaining.trust.influence import HIGH_DISTANCE, LISTED, Influence
from data.explaining.trust.overlap import HIGH_VIF, written_vif
from data.phrases import counted

from ..panel import Panel, tag
from ..stills import DOT, whiskers
from ..style import (
    ACCENT,
    CLASS_COLOURS,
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

WARNING = CLASS_COLOURS[1]
START = -0.08  # a little below log(1), so that a VIF of 1 has a bar too
MOST_BARS, MOST_DOTS = 12, 2_000


def vif_panel(overlap: Overlap, names: Sequence[str]) -> Panel:
    shown = list(overlap.factors)[:MOST_BARS]
    factors = np.array([overlap.factors[column] for column in shown])
    lengths, limit = np.log10(factors), np.log10(HIGH_VIF)
    bars = {
        "type": "bar",
        "orientation": "h",
        "base": START,
        "x": lengths - START,
        "y": np.arange(len(shown)),
        "width": min(0.62, 0.1 * len(shown)),
        "marker": {"color": [WARNING if factor > HIGH_VIF else ACCENT for factor in factors]},
        "text": list(map(written_vif, factors)),
        "textposition": "outside",
        "constraintext": "none",
        "customdata": [label(names[column], LONGEST) for column in shown],
        "hovertemplate": "%{customdata}<br>VIF %{text}<extra></extra>",
    }
    line = curve(
        f"high: above {HIGH_VIF}", [limit] * 2, [-1, MOST_BARS], NEUTRAL, "dot", hoverinfo="skip"
    )
    end = 1.12 * max(lengths.max(), limit)
    ticks = (
        [1, 2, 5, 10, 20] if end < 1.7 else [10**power for power in range(0, 12, 1 + int(end) // 6)]
    )
    marks = {"tickvals": np.log10(ticks).tolist(), "ticktext": [f"{tick:,}" for tick in ticks]}
    y = named_axis("", [names[column] for column in shown], 28, downward=True)
    y["ticklabelstandoff"] = 4
    count = len(overlap.factors)
    return Panel(
        "vif",
        [
            "VIF of each feature ",
            tag("small", f"the largest {MOST_BARS} of {count}" if count > MOST_BARS else ""),
        ],
        figure([bars, line], axis("VIF (log scale)", (START, end), **marks), y, room_for(y)),
        f"The largest VIF is {written_vif(factors[0])}, for {names[shown[0]]}.",
    )


def influence_panel(influence: Influence) -> Panel:
    shown = influence.largest(MOST_DOTS)
    lines, distances = influence.lines[shown], influence.distances[shown]
    hover = {"hovertemplate": "line %{x:d}<br>Cook's distance %{y:.3~g}<extra></extra>"}
    colours = [WARNING if each in influence.flagged else ACCENT for each in shown[:LISTED]]
    across, top = padded(influence.lines.astype(float), 0.04), 1.15 * distances.max(initial=1e-6)
    texts = _line_labels(lines[:LISTED], distances[:LISTED], (across[1] - across[0]) / 8, top / 14)
    rest = {"color": ACCENT, "size": 5, "opacity": 0.45}
    traces = [
        markers("", lines[LISTED:], distances[LISTED:], rest, **hover),
        markers("", lines[:LISTED], distances[:LISTED], DOT | {"color": colours}, **hover)
        | {"mode": "markers+text", "text": texts, "textposition": "top center"},
    ]
    about = f"high is above {HIGH_DISTANCE}"
    if top > HIGH_DISTANCE:
        traces.append(curve("", across, [HIGH_DISTANCE] * 2, NEUTRAL, "dot", hoverinfo="skip"))
    if len(shown) == MOST_DOTS < len(influence.lines):
        about += f"; the largest {MOST_DOTS:,} of {len(influence.lines):,}"
    caption = influence.note
    if alone := int(np.isnan(influence.distances).sum()):
        caption += (
            f" There is no distance for {counted(alone, influence.unit)}, without which some "
            "coefficient could not be estimated."
        )
    title = (
        "line in the file" if influence.unit == "row" else "the subject's first line in the file"
    )
    y = axis("Cook's distance", (-0.03 * top, top), exponentformat="none")
    return Panel(
        "influence",
        [f"Influence of each {influence.unit} ", tag("small", about)],
        figure(traces, axis(title, across, tickformat="d"), y, 64),
        f"Cook's distance against the {title}. The table lists the largest.",
        caption=caption.strip(),
    )


def _line_labels(lines: Indices, distances: Floats, width: float, height: float) -> list[str]:
    """The largest come first. A label that would run into a larger one's dot is left out."""
    is_near = (abs(lines[:, None] - lines) < width) & (abs(distances[:, None] - distances) < height)
    return ["" if is_near[place, :place].any() else str(line) for place, line in enumerate(lines)]


def linearity_panel(found: PartialResiduals, name: str, event: str) -> Panel:
    low, high = found.log_odds - found.margins, found.log_odds + found.margins
    dots = markers(
        "the data, with 95% intervals",
        found.places,
        found.log_odds,
        DOT,
        error_y=whiskers(found.log_odds, low, high),
        customdata=found.rows,
        hovertemplate="%{customdata:,} cases near %{x:.4~g}<br>log-odds %{y:.2f}<extra></extra>",
    )
    model = curve("the model", found.grid, found.curve, NEUTRAL, hoverinfo="skip")
    axes = axis(name, padded(found.grid)), axis("log-odds", padded(np.r_[low, high, found.curve]))
    return Panel(
        "linearity",
        [f"Log-odds {event} ", tag("small", "adjusted for the other features")],
        figure([model, dots], *axes),
        f"Partial residuals in {len(found.places)} bands of {name}, beside the model's log-odds.",
    )

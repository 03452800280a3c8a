"""The prediction for one case: each class's probability, and what each feature adds."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats

from .panel import Panel, Spec, tag
from .stills import largest
from .style import (
    ACCENT,
    CLASS_COLOURS,
    LONGEST,
    NEUTRAL,
    axis,
    class_colour,
    figure,
    label,
    markers,
    named_axis,
    room_for,
    short_names,
)

GAP = 10  # pixels


def _bars(names: Sequence[str], lengths: Floats, colours: list[str], hover: str) -> Spec:
    return {
        "type": "bar",
        "orientation": "h",
        "x": lengths,
        "y": np.arange(len(names)),
        "width": 0.6,
        "marker": {"color": colours},
        "customdata": [label(name, LONGEST) for name in names],
        "hovertemplate": f"%{{customdata}}: %{{x:{hover}}}<extra></extra>",
    }


def probabilities_panel(names: Sequence[str], probabilities: Floats) -> Panel:
    colours = list(map(class_colour, range(len(names))))
    bars = _bars(names, probabilities, colours, ".4~%") | {
        "text": [f"{p:.1%}" for p in probabilities],
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
    }
    x = axis("probability", (0, 1.4), tickvals=[0, 0.5, 1], tickformat=".0%")
    x |= {"zeroline": True, "zerolinecolor": NEUTRAL}
    y = named_axis("", names, 12, downward=True)
    y |= {"ticklabelstandoff": GAP, "tickfont": {"weight": 700}}  # or "5" and "0.0%" read as one
    return Panel(
        "probabilities",
        ["Each class's probability"],
        figure([bars], x, y, room_for(y) + GAP),
        ", ".join(f"{name} {p:.1%}" for name, p in zip(names, probabilities, strict=True)),
    )


def contributions_panel(
    names: list[str], added: Floats, sides: dict[int, str] | None = None
) -> Panel:
    """With several classes, `sides` has the code and name of the one below 0, then above 0."""
    shown = largest(added)
    names_shown = [names[index] for index in shown]
    below, above = map(class_colour, sides) if sides else CLASS_COLOURS
    colours = [above if value > 0 else below for value in added[shown]]
    keys = _keys(sides) if sides else []
    reach = max(1.1 * float(np.abs(added[shown]).max(initial=0)), 1.0)
    x = axis(
        "change in log-odds from the typical row",
        (-reach, reach),
        zeroline=True,
        zerolinecolor=NEUTRAL,
    )
    y = named_axis("", names_shown or [""], 18 if sides else 26, downward=True)
    which = f"the largest {len(shown)} of {len(names)}" if len(shown) < len(names) else ""
    return Panel(
        "contributions",
        ["What each feature adds ", tag("small", which)],
        figure([_bars(names_shown, added[shown], colours, "+.3f"), *keys], x, y, room_for(y)),
        ", ".join(f"{names[index]} {added[index]:+.2f}" for index in shown),
    )


def _keys(sides: dict[int, str]) -> list[Spec]:
    return [
        markers(f"favours {name}", [None], [None], {"color": class_colour(code)})
        for code, name in zip(sides, short_names(list(sides.values()), 16), strict=True)
    ]


def pixels_picture(ink: Floats, darkest: float) -> str:
    """An SVG of one case whose features are pixels."""
    squares = "".join(
        f'<rect x="{column}" y="{row}" width="1" height="1" opacity="{0.06 + 0.94 * share:.2f}"/>'
        for (row, column), share in np.ndenumerate(np.clip(ink / darkest, 0, 1))
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {ink.shape[1]} {ink.shape[0]}" '
        f'fill="{ACCENT}" shape-rendering="crispEdges">{squares}</svg>'
    )

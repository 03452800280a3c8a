"""The weights against the strength of regularisation, and that strength as others write it."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.sweeps import scikit_learn_c, strength_on_the_sum

from ..panel import Panel, Spec, line, moving, readout, row, table, tag, trail
from ..style import NEUTRAL, axis, curve, figure, padded

STRENGTHS = np.append(np.outer([0.001, 0.01, 0.1, 1], [1, 2, 3, 4, 5, 7]), 10).round(3)
PLACES = np.log10(STRENGTHS)
COLOURS = ("#2f7ed8", "#e67e00", "#009e73", "#c4479b", "#8c6bd8", "#b5533c")


def strength_timeline(strength: float) -> Spec:
    words = {"name": "Strength", "before": "strength λ = ", "after": "", "digits": 3}
    start = int(np.abs(STRENGTHS - strength).argmin())
    return {"identity": str(strength), "values": STRENGTHS, "start": start, **words}


def path_panel(penalty: str, weights: Floats, names: Sequence[str], extent: Floats) -> Panel:
    """`weights` has a row for each of STRENGTHS. The axis has room for all of `extent`."""
    hover: Spec = {"customdata": STRENGTHS, "hovertemplate": "%{y:.4f} at λ = %{customdata}"}
    paths = list(zip(names, weights.T, COLOURS, strict=True))
    traces = [curve(name, PLACES, path, colour, **hover) for name, path, colour in paths]
    decades = [0.001, 0.01, 0.1, 1, 10]
    ticks = {"tickvals": np.log10(decades).tolist(), "ticktext": list(map(str, decades))}
    limits = padded(extent)
    x = axis("strength λ", padded(PLACES, 0.04), **ticks)
    y = axis("standardised weight", limits, zeroline=True, zerolinecolor=NEUTRAL)
    chosen = line(moving(np.column_stack([PLACES] * 2)), np.array(limits), width=1.5)
    left = readout(np.count_nonzero(weights, axis=1), 0)
    return Panel(
        f"path-{penalty}",
        [f"{penalty}: ", left, f" of {len(names)} weights are not 0"],
        figure(traces, x, y, left=46),
        f"The path of each weight toward 0 as the strength of {penalty} grows.",
        [chosen, *(trail(PLACES, path, colour, 0) for _, path, colour in paths)],
        over=True,
    )


def conventions_panel(rows: int) -> Panel:
    ways = {
        "This app, and glmnet in R": ("λ", STRENGTHS),
        "Courses that divide λ by n, as in λ/(2n) Σw²": (
            "their λ = n × λ",
            strength_on_the_sum(STRENGTHS, rows),
        ),
        "scikit-learn": ("C = 1 / (n × λ)", scikit_learn_c(STRENGTHS, rows)),
    }
    body = [
        row([where], [formula, tag("b", readout(values, 4, significant=True))])
        for where, (formula, values) in ways.items()
    ]
    return Panel(
        "conventions",
        ["The same strength elsewhere ", tag("small", f"for n = {rows:,} training rows")],
        board=[table("conventions", ["Where", "Written as", "Value"], body)],
    )

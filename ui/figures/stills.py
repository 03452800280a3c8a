"""Charts in which nothing moves: calibration and penalty."""

import numpy as np

from core.arrays import Floats
from core.curves import Calibration
from core.metrics import wilson_interval
from core.validation import PenaltySearch

from .panel import Panel, Spec, tag
from .style import (
    ACCENT,
    CLASS_COLOURS,
    NEUTRAL,
    axis,
    curve,
    figure,
    label,
    markers,
    padded,
)
from .threshold import UNIT

MOST_ROWS = 16
DOT = {"color": ACCENT, "size": 9}


def whiskers(values: Floats, low: Floats, high: Floats) -> Spec:
    return {"array": high - values, "arrayminus": values - low, "color": ACCENT, "thickness": 1.5}


def calibration_panel(
    bins: Calibration, rows: str, event: str = "positive", of: str = "predicted probability"
) -> Panel:
    """`event` is what a row is if it counts as a yes, and `of` names its probability."""
    share = f"share that was {event}"
    low, high = np.array(list(map(wilson_interval, bins.observed, bins.rows))).T
    hover = {
        "customdata": bins.rows,
        "hovertemplate": "%{customdata} rows, with mean probability %{x:.2f}<br>"
        f"{label(share)}: %{{y:.2f}}<extra></extra>",
    }
    traces = [
        curve("perfectly calibrated", [0, 1], [0, 1], NEUTRAL, "dot", hoverinfo="skip"),
        markers(
            "with 95% interval",
            bins.predicted,
            bins.observed,
            DOT,
            error_y=whiskers(bins.observed, low, high),
            **hover,
        ),
    ]
    axes = axis(of, UNIT), axis(share, UNIT)
    description = f"The {share} in each band of {of}."
    return Panel(
        "calibration",
        ["Calibration ", tag("small", f"on the {bins.rows.sum():,.0f} {rows}")],
        figure(traces, *axes),
        description,
    )


def penalty_panel(search: PenaltySearch, name: str) -> Panel:
    places, mean = np.log10(search.strengths), search.log_loss.mean(axis=1)
    spread = whiskers(mean, search.log_loss.min(axis=1), search.log_loss.max(axis=1))
    hover = {
        "customdata": search.strengths,
        "hovertemplate": "mean log-loss %{y:.4f} at strength %{customdata}<extra></extra>",
    }
    ring = {"color": CLASS_COLOURS[1], "size": 18, "symbol": "circle-open", "line": {"width": 2}}
    traces = [
        markers("mean and range", places, mean, DOT, error_y=spread, **hover),
        markers("best", [places[mean.argmin()]], [mean.min()], ring, hoverinfo="skip"),
    ]
    ticks = {
        "tickvals": places[::2].tolist(),
        "ticktext": [f"{s:g}" for s in search.strengths[::2]],
    }
    limits = padded(np.minimum(search.log_loss, 4 * mean.min() + 0.2), 0.1)
    axes = axis(f"{name} strength", padded(places), **ticks), axis("held-out log-loss", limits)
    description = f"Cross-validated log-loss for each {name} strength. The best is {search.best:g}."
    return Panel(
        "penalty",
        [
            f"{name} penalty ",
            tag("small", f"on {search.log_loss.shape[1]} folds of the training rows"),
        ],
        figure(traces, *axes),
        description,
    )


def largest(values: Floats) -> list[int]:
    order = np.argsort(-np.abs(values), kind="stable")
    return [index for index in order.tolist() if not np.isnan(values[index])][:MOST_ROWS]

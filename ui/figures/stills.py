"""Charts in which nothing moves: calibration, penalty and forest plot."""

import numpy as np

from core.arrays import Floats
from core.curves import Calibration
from core.metrics import wilson_interval
from core.validation import PenaltySearch
from data.explaining.coefficients import Coefficients

from .panel import Panel, Spec, tag
from .style import (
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
from .threshold import UNIT

MOST_ROWS = 16
DOT = {"color": ACCENT, "size": 9}


def _whiskers(values: Floats, low: Floats, high: Floats) -> Spec:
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
            error_y=_whiskers(bins.observed, low, high),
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
    spread = _whiskers(mean, search.log_loss.min(axis=1), search.log_loss.max(axis=1))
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


def forest_panel(coefficients: Coefficients, has_intercept: bool) -> Panel:
    first = int(has_intercept)
    table, changes = coefficients.table.iloc[first:], coefficients.typical_changes[first:]
    shown = largest(table["coefficient"].to_numpy() * changes)
    names = (
        ["95% low", "coefficient", "95% high"] if coefficients.inference else ["coefficient"] * 3
    )
    ends = (table[names].to_numpy().T * changes)[:, shown]
    low, effects, high = np.clip(ends, -200, 200)
    terms = table["term"].iloc[shown].tolist()
    hover = {
        "customdata": np.exp(effects),
        "text": [label(term, LONGEST) for term in terms],
        "hovertemplate": "%{text}<br>odds × %{customdata:.4~g}<extra></extra>",
    }
    dots = markers("", effects, np.arange(len(shown)), DOT, **hover)
    dots |= {"error_x": _whiskers(effects, low, high)} if coefficients.inference else {}
    limits = padded(np.append(ends[np.isfinite(ends)].clip(-200, 200), [-0.2, 0.2]))
    ratios = _round_ratios(*limits)
    ticks = {"tickvals": np.log(ratios).tolist(), "ticktext": [f"{ratio:g}" for ratio in ratios]}
    x = axis("odds ratio", limits, tickangle=0, **ticks)
    y = named_axis("", terms or [""], 32, downward=True)
    no_effect = curve("", [0, 0], [-1, MOST_ROWS], NEUTRAL, "dot", hoverinfo="skip")
    about = ["with 95% intervals"] if coefficients.inference else []
    if len(shown) < len(table):
        about.append(f"the largest {len(shown)} of {len(table)}")
    caption = (
        f"Fitted on all {coefficients.used.cases:,} complete cases, as the table is. For a number, "
        "the ratio here is for one standard deviation (without any huge values), and in the "
        "table for one unit. For a "
        "level, it is against the reference level."
    )
    if np.isinf(ends).any():
        caption += " An interval that leaves the chart has no end on that side."
    return Panel(
        "forest",
        ["Odds ratios ", tag("small", ", ".join(about))],
        figure([no_effect, dots], x, y, room_for(y)),
        "A forest plot of the odds ratios, each for a level or for one standard deviation.",
        caption=caption,
    )


def _round_ratios(low: float, high: float) -> Floats:
    if high - low < 1.5:
        return np.array([0.3, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3])
    if high - low < 6:
        return np.outer(10.0 ** np.arange(-3, 3), [1, 2, 5]).ravel()
    return 10.0 ** (np.arange(-8, 9) * np.ceil((high - low) / 18))

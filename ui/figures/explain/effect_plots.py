"""The model's probability against one feature, beside the rates that were observed."""

import textwrap

import numpy as np

from core.arrays import Floats
from core.effects import Band
from data.explaining.effect_plot import EffectPlot
from data.phrases import listed

from ..panel import Panel, Spec, tag
from ..style import (
    ACCENT,
    CLEAR,
    LONGEST,
    axis,
    channels,
    class_colour,
    class_symbol,
    curve,
    figure,
    label,
    markers,
    named_axis,
    padded,
    short_names,
    shorten,
)

COUNT_ROW = 0.065  # the height of a row of counts under the plot, as a share of its axis
HELD_IN_CAPTION = 3
LETTERS_ACROSS = 64
SOLID = {"opacity": 1, "line": {"width": 0}}


def effect_panels(plot: EffectPlot) -> list[Panel]:
    return [_model_panel(plot), _observed_panel(plot)]


def _looks(plot: EffectPlot) -> list[tuple[str, str, str, float]]:
    """Each line's name, colour and symbol, and how far it steps aside at a level."""
    if not plot.second:
        return [("", ACCENT, "circle", 0.0)]
    count = len(plot.lines)
    step = min(0.1, 0.6 / count) if plot.levels else 0.0
    return [
        (name, class_colour(place), class_symbol(place), (place - (count - 1) / 2) * step)
        for place, name in enumerate(short_names(plot.lines, 24))
    ]


def _figure(plot: EffectPlot, traces: list[Spec], y_title: str) -> Spec:
    """Both plots have the same axes, so that they can be compared by eye."""
    x, below = axis(plot.feature, padded(plot.places, 0.04)), 0
    if plot.levels:
        x, below = _level_axis(plot.feature, plot.levels)
    top = _top(plot)
    ticks = {"tickvals": np.linspace(0, top, 5).tolist(), "tickformat": ".0%"}
    y = axis(y_title, (-top * COUNT_ROW * (len(plot.lines) + 0.9), top * 1.04), **ticks)
    chart = figure(traces, x, y, 62)
    chart["layout"]["margin"]["b"] += below
    return chart


def _level_axis(feature: str, levels: list[str]) -> tuple[Spec, int]:
    """With the extra room that it needs. Names stand on one or two lines, or else at a slant."""
    x, width = named_axis(feature, levels, 18), LETTERS_ACROSS // len(levels)
    names = [textwrap.wrap(name, width, break_long_words=False) for name in levels]
    if any(len(lines) > 2 or max(map(len, lines), default=0) > width for lines in names):
        return x | {"tickangle": -35, "ticklabeloverflow": "allow"}, 4 * min(
            max(map(len, levels)), 18
        )
    ticks = ["<br>".join(map(label, lines)) for lines in names]
    return x | {"tickangle": 0, "ticktext": ticks}, 16 * (max(map(len, names)) - 1)


def _top(plot: EffectPlot) -> float:
    """A rare event would be a flat line on an axis that goes to 100%."""
    drawn = np.append(plot.bands, plot.observed.rates)
    return next(top for top in (0.04, 0.08, 0.2, 0.4, 0.6, 1) if not (drawn > top).any())


def _key(plot: EffectPlot) -> list[Spec]:
    return [tag("b", f"{shorten(plot.second, 30)}:")] if plot.second else []


def _model_panel(plot: EffectPlot) -> Panel:
    has_band = any(np.isfinite(band.low).any() for band in plot.bands)
    shades, lines = [], []
    for (name, colour, symbol, aside), band in zip(_looks(plot), plot.bands, strict=True):
        hover = _hover(plot, band, name, has_band)
        if plot.levels:
            dot = {"color": colour, "symbol": symbol, "size": 11}
            trace = markers(name, plot.places + aside, band.probability, dot, **hover)
            if has_band:
                reach = {
                    "array": band.high - band.probability,
                    "arrayminus": band.probability - band.low,
                }
                trace["error_y"] = reach | {"color": colour, "thickness": 2, "width": 5}
            lines.append(trace | _joined(colour))
        else:
            lines.append(curve(name, plot.places, band.probability, colour, **hover))
            if has_band:
                shades.append(_shade(plot.places, band, colour))
    about = f"that {plot.event}"
    if has_band:
        about += ", with 95% intervals" if plot.levels else ", with a 95% band"
    return Panel(
        "effect",
        ["Probability ", tag("small", about)],
        _figure(plot, [*shades, *lines], "the model's probability"),
        f"The model's probability that {plot.event}, against {plot.feature}.",
        caption=" ".join([_where_held(plot), *plot.model_notes]),
        colour_key=_key(plot),
    )


def _joined(colour: str) -> Spec:
    return {"mode": "lines+markers", "line": {"color": colour, "width": 1, "dash": "dot"}}


def _where_held(plot: EffectPlot) -> str:
    if not plot.held:
        return "The model has no other features."
    values = listed((shorten(each, 40) for each in plot.held), len(plot.held), HELD_IN_CAPTION)
    return f"Other features are held at typical values: {values}."


def _shade(places: Floats, band: Band, colour: str) -> Spec:
    known = np.isfinite(band.low)
    x = np.append(places[known], places[known][::-1])
    y = np.append(band.low[known], band.high[known][::-1])
    fill = {"fill": "toself", "fillcolor": "rgba({},{},{},0.18)".format(*channels(colour))}
    return curve("", x, y, CLEAR, hoverinfo="skip", **fill)


def _place_names(plot: EffectPlot, name: str, places: Floats) -> list[str]:
    names = plot.levels or [f"{place:,.5g}" for place in places]
    second = f"<br>{label(plot.second)} = {label(name)}" if plot.second else ""
    return [f"{label(plot.feature)} = {label(each, LONGEST)}{second}" for each in names]


def _hover(plot: EffectPlot, band: Band, name: str, has_band: bool) -> Spec:
    interval = " (%{customdata[0]:.1%} to %{customdata[1]:.1%})" if has_band else ""
    return {
        "text": _place_names(plot, name, plot.places),
        "customdata": np.column_stack([band.low, band.high]),
        "hovertemplate": f"%{{text}}<br>probability %{{y:.1%}}{interval}<extra></extra>",
    }


def _observed_panel(plot: EffectPlot) -> Panel:
    observed, traces = plot.observed, []
    for line, (name, colour, symbol, aside) in enumerate(_looks(plot)):
        places, rows = observed.places[line], observed.rows[line]
        dot = {
            "color": colour,
            "symbol": symbol,
            "size": 5 + 9 * np.sqrt(rows / observed.rows.max()),
        }
        hover = {
            "text": _place_names(plot, name, places),
            "customdata": rows,
            "hovertemplate": "%{text}<br>%{y:.1%} of %{customdata:,} cases<extra></extra>",
        }
        rates = markers(name, places + aside, observed.rates[line], dot | SOLID, **hover)
        traces += [rates | _joined(colour), _counts(plot, line, colour)]
    grouping = "" if plot.levels else "Each dot is a group of cases with similar values. "
    caption = (
        f"{grouping}The numbers below count the cases. Other features are not held equal here."
    )
    return Panel(
        "observed",
        ["Observed ", tag("small", f"share of cases in which {plot.event}")],
        _figure(plot, traces, "observed share"),
        f"The share of cases in which {plot.event}, against {plot.feature}.",
        caption=" ".join([caption, *plot.observed_notes]),
        colour_key=_key(plot),
    )


def _counts(plot: EffectPlot, line: int, colour: str) -> Spec:
    """A count that would be written over the one before it is left to its dot's hover label."""
    places, rows = plot.observed.middles, plot.observed.rows[line]
    letter, free_from = np.ptp(plot.places) / 70, -np.inf
    x, texts = [], []
    for place, count in zip(places[rows > 0].tolist(), rows[rows > 0].tolist(), strict=True):
        half = letter * len(text := f"{count:,}") / 2
        if place - half >= free_from:
            x.append(place)
            texts.append(text)
            free_from = place + half + letter / 3
    y = [-_top(plot) * COUNT_ROW * (line + 1.2)] * len(x)
    words = {"mode": "text", "text": texts, "textfont": {"color": colour, "size": 12}}
    return {"type": "scatter", "x": x, "y": y, "hoverinfo": "skip", "showlegend": False, **words}

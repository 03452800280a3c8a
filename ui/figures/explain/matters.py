"""The features ranked, as a picture of their effects and as sentences."""

import html
from typing import NamedTuple

import numpy as np

from data.explaining.matters import Contrast, Matters, in_words, points
from data.phrases import counted

from ..panel import Panel, Spec, tag
from ..style import (
    CLASS_COLOURS,
    GRID,
    LONGEST,
    NEUTRAL,
    axis,
    curve,
    figure,
    label,
    markers,
    padded,
    short_names,
    shorten,
)

LOWER, HIGHER = CLASS_COLOURS
LONGEST_NAME, LONGEST_LABEL = 24, 44
FEWEST_ROWS = 6  # so that one or two do not float apart
KINDS = {"lower": LOWER, "higher": HIGHER, "may be due to chance": NEUTRAL}


class Bar(NamedTuple):
    row: int
    feature: str
    contrast: Contrast


def matters_panels(matters: Matters) -> list[Panel]:
    return [_picture(matters), _words(matters)] if matters.top else [_words(matters)]


def _kind(contrast: Contrast) -> str:
    if contrast.may_be_chance:
        return "may be due to chance"
    return "higher" if contrast.effect.mean > 0 else "lower"


def _ends(contrast: Contrast) -> tuple[float, ...]:
    effect = contrast.effect
    return effect.mean, *effect.interval, *(effect.spread if effect.goes_both_ways else ())


def _layout(matters: Matters) -> tuple[list[str], list[Bar], list[int]]:
    """The label of each row of the picture, the bars, and the rows at which a feature begins."""
    ticks: list[str] = []
    bars, starts = [], []
    names = short_names([rank.name for rank, _ in matters.top], LONGEST_NAME)
    for name, (rank, contrasts) in zip(names, matters.top, strict=True):
        starts.append(len(ticks))
        bold, room = f"<b>{label(name)}</b>  ", LONGEST_LABEL - len(name)
        if len(contrasts) == 1:
            bars.append(Bar(len(ticks), rank.name, contrasts[0]))
            ticks.append(bold + label(contrasts[0].label, room))
            continue
        ticks.append(bold + label(f"vs {contrasts[0].reference}", room))
        levels = short_names([each.level for each in contrasts], LONGEST_LABEL)
        for level, contrast in zip(levels, contrasts, strict=True):
            bars.append(Bar(len(ticks), rank.name, contrast))
            ticks.append(label(level))
    return ticks, bars, starts


def _picture(matters: Matters) -> Panel:
    ticks, bars, starts = _layout(matters)
    spare = max(FEWEST_ROWS - len(ticks), 0) / 2
    rows = (len(ticks) - 0.5 + spare, -0.5 - spare)
    traces = [curve("", [0, 0], rows, NEUTRAL, "dot", hoverinfo="skip"), *_spreads(bars)]
    for kind in KINDS:
        if chosen := [bar for bar in bars if _kind(bar.contrast) == kind]:
            traces.append(_dots(kind, chosen, matters.has_intervals))
    ends = np.array([end for bar in bars for end in _ends(bar.contrast)])
    limits = padded(100 * np.append(ends[np.isfinite(ends)].clip(-1, 1), 0))
    x = axis("change in probability (percentage points)", limits)
    y = axis("", rows, showgrid=False, tickvals=list(range(len(ticks))), ticktext=ticks)
    longest = max(len(html.unescape(tick.replace("<b>", "").replace("</b>", ""))) for tick in ticks)
    on_right = {"xref": "paper", "x": 1, "xanchor": "right", "xshift": 46, "showarrow": False}
    numbers = [
        on_right | {"text": f"<b>{points(bar.contrast.effect.mean, '+')}</b>", "y": bar.row}
        for bar in bars
    ]
    rule = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "line": {"color": GRID, "width": 1}}
    rules = [rule | {"y0": row - 0.5, "y1": row - 0.5} for row in starts[1:]]
    chart = figure(traces, x, y, round(16 + 6.5 * longest), annotations=numbers, shapes=rules)
    chart["layout"]["margin"]["r"] = 48
    about = "average effects, with 95% intervals" if matters.has_intervals else "average effects"
    return Panel(
        "matters",
        ["What matters most ", tag("small", about)],
        chart,
        f"The features in order, each with its effect on the probability that {matters.event}.",
        caption=_caption(matters),
    )


def _dots(kind: str, bars: list[Bar], has_intervals: bool) -> Spec:
    effects = [bar.contrast.effect for bar in bars]
    means = 100 * np.array([effect.mean for effect in effects])
    symbol = "circle-open" if KINDS[kind] == NEUTRAL else "circle"
    texts = [_hover(bar.feature, bar.contrast) for bar in bars]
    dot = {"color": KINDS[kind], "size": 10, "symbol": symbol}
    hover = {"text": texts, "hovertemplate": "%{text}<extra></extra>"}
    dots = markers(kind, means, [bar.row for bar in bars], dot, **hover)
    if has_intervals:
        reach = 100 * np.array([effect.interval[1] for effect in effects]) - means
        dots["error_x"] = {"array": reach, "color": KINDS[kind], "thickness": 2, "width": 0}
    return dots


def _hover(name: str, contrast: Contrast) -> str:
    effect = contrast.effect
    lines = [f"{name}: {contrast.label}", f"{points(effect.mean, '+')} points"]
    if not np.isnan(effect.error):
        lines.append(f"95% interval: {' to '.join(points(end, '+') for end in effect.interval)}")
    lines.append(f"average of {counted(effect.rows, 'case')}")
    return "<br>".join(label(line, LONGEST) for line in lines)


def _spreads(bars: list[Bar]) -> list[Spec]:
    """Behind an average that hides rises and falls."""
    x: list[float | None] = []
    y: list[float | None] = []
    for row, _, contrast in bars:
        if contrast.effect.goes_both_ways:
            x += [*(100 * end for end in contrast.effect.spread), None]
            y += [row, row, None]
    band = curve(
        "higher in some cases, lower in others", x, y, "rgba(109,99,240,0.3)", hoverinfo="skip"
    )
    band["line"]["width"] = 12
    return [band] if x else []


def _caption(matters: Matters) -> str:
    ranks = matters.ranking.ranks
    parts = ["Ranked by how far the probability moves across each feature's values."]
    if any(rank.may_be_chance for rank in ranks):
        parts.append("Features that may be due to chance come last.")
    grey = (each.effect for _, shown in matters.top for each in shown if each.may_be_chance)
    if any(effect.interval[0] > 0 or effect.interval[1] < 0 for effect in grey):
        parts.append("A dot is also grey if its whole feature may be due to chance.")
    hidden = {"feature": len(ranks) - len(matters.top), "level": matters.hidden_levels}
    if rest := [counted(count, f"more {noun}") for noun, count in hidden.items() if count]:
        parts.append(f"Not shown: {' and '.join(rest)}.")
    return " ".join(parts)


def _words(matters: Matters) -> Panel:
    items = (
        tag("li", tag("b", shorten(name, 40)), tag("br"), text) for name, text in in_words(matters)
    )
    caution = (
        "Points are percentage points. Each effect holds with the other features equal. It is an "
        "association in this data, and may not be a cause."
    )
    board = [
        tag("p", f"About the probability that {matters.event}:"),
        tag("ol", *items),
        tag("p", caution, class_="lp-notice"),
        *(tag("p", note, class_="lp-note") for note in matters.ranking.notes),
    ]
    return Panel("matters-words", ["In words"], board=board if matters.top else board[3:])

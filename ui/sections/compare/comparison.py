"""Pinned runs: their curves in one chart, and a table of only what differs."""

import numpy as np
import pandas as pd
import streamlit as st

from core.losses import LOG_LOSS
from ui.figures.cost import cost_axis, cost_curve, step_axis
from ui.figures.measures import ERROR_RATE, MEASURE_NAMES
from ui.figures.panel import Panel
from ui.figures.style import LONGEST, ROWS_NAMES, figure, label
from ui.figures.threshold import THRESHOLDS
from ui.player.component import project
from ui.player.verdict import OUTCOME_NAMES
from ui.safe_text import as_typed
from ui.state.pin import LETTERS, Pin, nearest_threshold

from .differences import by_classes, curve_name, differences, group_name

COLOURS = ("#2f7ed8", "#e67e00", "#8a8f9e", "#8e5bd9", "#b5533c", "#2cb5c9")
LOOKS = dict(zip(LETTERS, [(c, dash) for dash in ("solid", "dash") for c in COLOURS], strict=True))


def show_comparison(pins: list[Pin], measure: str, threshold: float) -> None:
    """Runs with other classes have costs on another scale, so they never share a chart."""
    groups = sorted(by_classes(pins), key=lambda group: group[-1] is not pins[-1])  # newest first
    if len(groups) > 1:
        st.info(
            "These runs predict different classes, so each group has its own charts and table. "
            "Scores from different groups cannot show which settings are better."
        )
    for number, group in enumerate(groups):
        if len(groups) > 1:
            st.subheader(as_typed(group_name(group)), anchor=False)
        key = f"comparison-{number + 1}" if number else "comparison"
        _show_group(key, group, measure, float(THRESHOLDS[nearest_threshold(threshold)]))


def _show_group(key: str, pins: list[Pin], measure: str, threshold: float) -> None:
    differing, first = differences(pins), pins[0]
    parts = ["train", "test"] if any(pin.judged_on == "test" for pin in pins) else ["train"]
    project(
        key,
        "The pinned runs' curves.",
        [_curves(pins, differing, measure, part, threshold) for part in parts],
    )
    results = pd.DataFrame([_results(pin, first, threshold) for pin in pins], differing.index)
    notes, commonest = [f"Accuracy is at threshold {threshold:g}."], "more common"
    if first.classes:
        notes, commonest = (
            ["Each run predicts the class with the highest probability."],
            "most common",
        )
    if all(pin.rows_key == first.rows_key for pin in pins):
        results = results.drop(columns="Comparable")
        notes.append(
            f"All runs use the same rows. Always guessing the {commonest} class has accuracy "
            f"{first.baseline:.3f} on the {ROWS_NAMES[first.judged_on]}."
        )
    else:
        st.warning(
            "Runs marked as not comparable use other data, another target or another split than "
            f"run {first.letter}. Their scores cannot show which settings are better."
        )
    st.dataframe(
        differing.join(results).rename_axis("Run"),
        height="content",
        alt="The settings that differ, and the results",
    )
    st.text(" ".join(["The table shows only the settings that differ.", *notes]))


def _results(pin: Pin, first: Pin, threshold: float) -> dict[str, str]:
    def last(measure: str, part: str) -> float:
        return float(pin.curve(measure, part, threshold)[-1])

    has_test, is_comparable = pin.judged_on == "test", pin.rows_key == first.rows_key
    gap = last(LOG_LOSS.name, pin.judged_on) - first.costs[LOG_LOSS.name, first.judged_on][-1]
    gap_heading = f"{first.judged_on.capitalize()} log-loss minus {first.letter}'s"
    return {
        "Comparable": "yes" if is_comparable else "not comparable",
        "Outcome": "fitted by hand" if pin.is_by_hand else OUTCOME_NAMES[pin.finding],
        "Steps": f"{pin.steps[-1]:,}",
        "Train log-loss": f"{last(LOG_LOSS.name, 'train'):.4g}",
        "Test log-loss": f"{last(LOG_LOSS.name, 'test'):.4g}" if has_test else "no test set",
        gap_heading: f"{gap:+z.4f}" if is_comparable and pin is not first else "",
        "Test accuracy": f"{1 - last(ERROR_RATE, 'test'):.3f}" if has_test else "no test set",
    }


def _curves(
    pins: list[Pin], differing: pd.DataFrame, measure: str, part: str, threshold: float
) -> Panel:
    traces, last = [], max(1, *(int(pin.steps[-1]) for pin in pins))
    for pin in (pin for pin in pins if part in pin.error_rates):
        name = f"{pin.letter}: by hand" if pin.is_by_hand else curve_name(pin.letter, differing)
        if pin.rows_key != pins[0].rows_key:
            name += " (not comparable)"
        steps, values = pin.steps, pin.curve(measure, part, threshold)
        if len(steps) == 1:  # a single point would not show, so it is a level line
            steps, values = np.array([0, last]), values.repeat(2)
        trace = cost_curve(name, steps, values, *LOOKS[pin.letter])
        trace["name"] = label(name, LONGEST)
        traces.append(trace)
    chart = figure(traces, step_axis(last), cost_axis([t["y"] for t in traces], 3), left=44)
    title = f"{MEASURE_NAMES[measure]} on the {ROWS_NAMES[part]}"
    if measure == ERROR_RATE and not pins[0].classes:
        title += f", at threshold {threshold:g}"
    return Panel(f"compare-{part}", [title], chart, f"{title}, at each step of each pinned run.")

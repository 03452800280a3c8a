"""Pinned runs: their curves in one chart, and a table of only what differs."""

from dataclasses import asdict

import pandas as pd
import streamlit as st

from core.losses import LOG_LOSS
from ui.figures.cost import cost_axis, cost_curve, step_axis
from ui.figures.measures import ERROR_RATE, MEASURE_NAMES
from ui.figures.panel import Panel
from ui.figures.style import ROWS_NAMES, figure
from ui.player.component import project
from ui.player.verdict import OUTCOME_NAMES
from ui.state.fields import FIELDS
from ui.state.pin import Pin

COLOURS = ("#2f7ed8", "#e67e00", "#8a8f9e", "#8e5bd9", "#b5533c", "#2cb5c9")
DASHES = ("solid", "dash")
SELF_EVIDENT = (FIELDS["solver"].label, FIELDS["loss"].label)  # in a legend, the value is enough


def _described(pin: Pin) -> dict[str, str]:
    described = dict(pin.about_data)
    for name, value in (asdict(pin.settings) | {"learning_rate": pin.rate}).items():
        field = FIELDS[name]
        if isinstance(value, tuple):
            text = f"by hand: {', '.join(f'{weight:.3g}' for weight in value[:3])}"
        elif isinstance(value, bool):
            text = "on" if value else "off"
        elif isinstance(value, float):
            text = f"{value:.3g}"
        else:
            text = "none" if value is None else field.labels.get(value, str(value))
        described[field.heading or field.label] = text
    return described


def differences(pins: list[Pin]) -> pd.DataFrame:
    settings = pd.DataFrame([_described(pin) for pin in pins], [pin.letter for pin in pins])
    return settings.loc[:, settings.nunique() > 1]


def show_comparison(pins: list[Pin], measure: str) -> None:
    differing, first = differences(pins), pins[0]
    parts = ["train", "test"] if any(pin.judged_on == "test" for pin in pins) else ["train"]
    project(
        "comparison",
        "The pinned runs' curves.",
        [_curves(pins, differing, measure, part) for part in parts],
    )
    results = pd.DataFrame([_results(pin, first) for pin in pins], differing.index)
    if all(pin.rows_key == first.rows_key for pin in pins):
        results = results.drop(columns="Comparable")
        st.caption(
            f"All on the same rows, where always guessing has accuracy {first.baseline:.3f}. "
            "Accuracy is at threshold 0.5."
        )
    else:
        st.warning(
            "Runs marked as not comparable use other data, another target or another split than "
            f"run {first.letter}, so their scores say nothing about the settings."
        )
    st.dataframe(
        differing.join(results).rename_axis("Run"),
        height="content",
        alt="The settings that differ, and the results",
    )


def _results(pin: Pin, first: Pin) -> dict[str, str]:
    def last(measure: str, part: str) -> float:
        return float(pin.curves[measure, part][-1])

    has_test, is_comparable = pin.judged_on == "test", pin.rows_key == first.rows_key
    gap = last(LOG_LOSS.name, pin.judged_on) - first.curves[LOG_LOSS.name, first.judged_on][-1]
    return {
        "Comparable": "yes" if is_comparable else "not comparable",
        "Outcome": OUTCOME_NAMES[pin.finding],
        "Steps": f"{pin.steps[-1]:,}",
        "Train log-loss": f"{last(LOG_LOSS.name, 'train'):.4g}",
        "Test log-loss": f"{last(LOG_LOSS.name, 'test'):.4g}" if has_test else "no test set",
        f"Log-loss less {first.letter}'s": f"{gap:+z.4f}"
        if is_comparable and pin is not first
        else "",
        "Test accuracy": f"{1 - last(ERROR_RATE, 'test'):.3f}" if has_test else "no test set",
    }


def _curves(pins: list[Pin], differing: pd.DataFrame, measure: str, part: str) -> Panel:
    traces = []
    for index, pin in enumerate(pins):
        if (measure, part) in pin.curves:
            mark = "" if pin.rows_key == pins[0].rows_key else " (not comparable)"
            own = [(k, v) for k, v in differing.iloc[index].items() if v != "none"][:2]
            name = f"{pin.letter}{mark}: " + ", ".join(
                v if k in SELF_EVIDENT else f"{k} {v}" for k, v in own
            )
            name = name.removesuffix(": ")
            look = COLOURS[index % len(COLOURS)], DASHES[index // len(COLOURS)]
            traces.append(cost_curve(name, pin.steps, pin.curves[measure, part], *look))
    x, y = (
        step_axis(max(int(pin.steps[-1]) for pin in pins)),
        cost_axis([t["y"] for t in traces], 3),
    )
    chart = figure(traces, x, y, left=44)

    title = f"{MEASURE_NAMES[measure]} on the {ROWS_NAMES[part]}"
    return Panel(f"compare-{part}", [title], chart, f"{title} at each step, for each pinned run.")

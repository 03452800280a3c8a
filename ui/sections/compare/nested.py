"""Is the larger of two pinned models really better? Their likelihood-ratio test."""

import math

import streamlit as st

from data.explaining.feature_tests import written_test
from data.explaining.nested_models import Nested
from data.explaining.paper import SIGNIFICANT
from data.phrases import counted
from ui.compute.nested_pins import model_of, nested_pins
from ui.compute.workbench import Workbench
from ui.figures.glossary import help_for
from ui.state.pin import Pin


def show_nested_test(bench: Workbench, pins: list[Pin]) -> None:
    if len(pins) < 2:
        return
    others = [pin for pin in pins if model_of(pin) != model_of(pins[-1])]
    if not others:
        st.caption("These runs have the same terms, so there is no likelihood-ratio test.")
        return
    with st.container(border=True, gap="xsmall", key="nested-test"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                "**Is the larger model better?**",
                help=help_for("Nested models, likelihood-ratio test"),
                width="content",
            )
            pair = [others[-1], pins[-1]]
            if len(pins) > 2:
                pair = [_choose("One run", pins, pair[0]), _choose("The other run", pins, pair[1])]
        found = nested_pins(bench, *pair)
        if isinstance(found, str):
            st.text(f"There is no test of {pair[0].letter} against {pair[1].letter}. {found}")
        else:
            st.text(_result(found))
            st.caption(" ".join([_rows(found), *found.remarks]))


def _choose(label: str, pins: list[Pin], usual: Pin) -> Pin:
    by_name = {f"Run {pin.letter}": pin for pin in pins}
    place = list(by_name).index(f"Run {usual.letter}")
    return by_name[st.selectbox(label, by_name, place, label_visibility="collapsed", width=110)]


def _result(found: Nested) -> str:
    smaller, larger, name, test = found[:4]
    if math.isnan(test.statistic):
        return f"There are too few subjects to test {smaller} against {larger}."
    verdict = f"{larger} fits clearly better than {smaller}."
    if test.p_value > SIGNIFICANT:
        verdict = f"What {larger} gains over {smaller} may be due to chance."
    return f"{verdict} {name}: {written_test(test)}."


def _rows(found: Nested) -> str:
    sentence = (
        f"{found.smaller} is nested in {found.larger}. For this test, both are solved exactly on "
        f"the same {counted(found.cases, 'case')}, training and test rows together."
    )
    if found.incomplete:
        sentence += f" Left out of both: {found.incomplete:,} with a missing cell in either model."
    return sentence

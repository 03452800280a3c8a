"""Does a feature matter? A test for each, and the measures of the whole model."""

import streamlit as st

from data.explaining.feature_tests import findings, measures, table_of_tests, why_no_aic
from data.phrases import bulleted
from ui.compute.feature_tests import feature_tests_of
from ui.compute.studies import study_of
from ui.compute.workbench import Workbench
from ui.figures.glossary import help_for
from ui.sections.shared.paper import copy_table_button, show_table


def show_tests(bench: Workbench) -> None:
    study = study_of(bench)[0]
    if (inference := study.inference) is None:
        st.text(
            "The tests need a model that has p-values. The note above says why this one has none."
        )
        return
    tests = feature_tests_of(bench, inference)
    table = table_of_tests(study, inference, tests)
    words, numbers = st.columns([5, 6], gap="large")
    with words:
        st.markdown("**Does a feature matter?**", help=help_for("Likelihood-ratio test, p-value"))
        st.text(bulleted(findings(tests)))
        st.caption(
            "Each feature is tested with all the others in the model. A small p-value shows an "
            "association. It does not show a cause, or that the effect is large."
        )
        st.markdown("**How well does the whole model fit?**")
        with st.container(horizontal=True, gap="small", key="fit-measures"):
            for name, value in measures(inference).items():
                st.metric(name, value, help=help_for(name), width="content")
        st.caption(
            why_no_aic(inference) or "Of two models of the same rows, prefer the lower AIC or BIC."
        )
    with numbers:
        show_table(table)
        copy_table_button(table)

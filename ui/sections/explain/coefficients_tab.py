"""What goes with the outcome: a model of all complete rows, as a statistics program fits it."""

import math

import pandas as pd
import streamlit as st

from core.solvers import FIRTH
from data.explaining.coefficients import Coefficients, with_reference_rows
from data.phrases import bulleted
from ui.compute.fits import Fit
from ui.compute.studies import coefficients_of
from ui.compute.workbench import Workbench
from ui.figures.stills import forest_panel
from ui.player.component import project
from ui.safe_text import show_caption
from ui.sections.shared.download import coefficients_download

SMALLEST_P = 1e-300
LARGEST_RATIO = 1e15  # the table marks larger numbers as errors


def show_coefficients(bench: Workbench) -> None:
    coefficients, fit = coefficients_of(bench)
    st.text(coefficients.used.sentence)
    table = with_reference_rows(coefficients)
    st.dataframe(_for_reading(table), hide_index=True, placeholder="", alt="The coefficients")
    show_caption(_footnote(coefficients, fit))
    coefficients_download(coefficients, fit)
    if fit.model.is_softmax:
        return
    chart, words = st.columns(2, gap="medium")
    with chart:
        panel = forest_panel(coefficients, fit.model.settings.intercept)
        project("forest", "The odds ratios.", [panel], "row lp-tall")
    words.subheader("In words", anchor=False)
    words.text(bulleted(coefficients.sentences))
    words.caption(
        "Each holds with the other features equal. These are associations in this data, not causes."
    )


def _for_reading(table: pd.DataFrame) -> "pd.io.formats.style.Styler":
    """The cells stay numbers, so that they sort as numbers."""
    redundant = table["coefficient"].isna()
    table = table.assign(term=table["term"].mask(redundant, table["term"] + " (redundant)"))
    ratios = [name for name in table.columns if "odds ratio" in name]
    table[ratios] = table[ratios].clip(upper=LARGEST_RATIO)
    formats = {
        name: _ratio if name in ratios else _p_value if name == "p-value" else "{:.5g}"
        for name in table.select_dtypes("number")
    }
    return table.style.format(formats, na_rep="")  # type: ignore[arg-type]


def _ratio(ratio: float) -> str:
    """Near 1, the digits that matter are those of the distance from 1."""
    if ratio >= LARGEST_RATIO:
        return f"> {LARGEST_RATIO:g}"
    distance = abs(ratio - 1)
    if not 1e-12 < distance < 0.1:
        return f"{ratio:.4g}"
    return f"{ratio:.{2 - math.floor(math.log10(distance))}f}"


def _p_value(p: float) -> str:
    return f"{p:.3g}" if p > SMALLEST_P else f"< {SMALLEST_P:g}"


def _footnote(coefficients: Coefficients, fit: Fit) -> str:
    units = "A coefficient is the change in log-odds for one unit, in the file's own units."
    inference, subjects = coefficients.inference, coefficients.used.subjects
    if inference is None:
        return units
    if subjects is not None:
        caution = (
            " With fewer than about 30 subjects they can be too small." if subjects < 30 else ""
        )
        return f"{units} Standard errors are cluster-robust, for {subjects:,} subjects.{caution}"
    test = (
        f"likelihood ratio {inference.likelihood_ratio:,.2f} on {inference.extra_parameters} "
        f"degrees of freedom, with p-value {_p_value(inference.likelihood_ratio_p)}"
    )
    if fit.model.settings.solver == FIRTH.name:
        return (
            f"{units} Intervals and p-values come from the penalised profile likelihood, and "
            "standard errors from the Fisher information. Deviance "
            f"{inference.deviance:,.2f}; penalised {test}."
        )
    return (
        f"{units} Deviance {inference.deviance:,.2f} against {inference.null_deviance:,.2f} with "
        f"no features; AIC {inference.aic:,.2f}; {test}."
    )

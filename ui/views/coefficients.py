"""What the model says about each feature."""

import pandas as pd
import streamlit as st

from data.export.spreadsheet import to_csv
from data.modelling.coefficients import Coefficients, explain, with_reference_rows
from data.phrases import bulleted
from ui.figures.stills import forest_panel
from ui.finished import Fit
from ui.jobs import job, newton_seconds
from ui.player.component import project
from ui.session import change, remember
from ui.text import show_caption
from ui.views.download import download
from ui.workbench import Workbench

SMALLEST_P = 1e-300


def coefficients_of(bench: Workbench, fit: Fit) -> Coefficients:
    def work() -> Coefficients:
        with job(
            "Working out the standard errors", newton_seconds(*bench.size(fit.model.settings))
        ):
            return explain(fit.model, bench.dataset())

    return remember("coefficients", (bench.data_key, fit.model.settings), work)


def coefficients_download(coefficients: Coefficients) -> None:
    def make() -> bytes:
        return to_csv(with_reference_rows(coefficients))

    download("Coefficients (CSV)", "coefficients.csv", make, "The table, with every digit.")


def show_coefficients(bench: Workbench, fit: Fit) -> None:
    coefficients = coefficients_of(bench, fit)
    table = _for_reading(with_reference_rows(coefficients))
    st.dataframe(table, hide_index=True, alt="The coefficients")
    show_caption(_footnote(coefficients, fit))
    with st.container(horizontal=True):
        coefficients_download(coefficients)
        if fit.was_separated and bench.scene["solver"] != "firth":
            st.button(
                "Use Firth's fit, which has intervals", on_click=change, kwargs={"solver": "firth"}
            )
    chart, words = st.columns(2, gap="medium")
    with chart:
        project(
            "forest",
            "The odds ratios.",
            [forest_panel(coefficients, fit.model.settings.intercept)],
            "row lp-tall",
        )
    words.subheader("In words", anchor=False)
    words.text(bulleted(coefficients.sentences))
    words.caption(
        "Each holds with the other features equal. These are associations in this data, not causes."
    )


def _for_reading(table: pd.DataFrame) -> pd.DataFrame:
    shown = table.set_index("term").map(lambda value: "" if pd.isna(value) else f"{value:.5g}")
    shown.loc[table["coefficient"].isna().to_numpy(), "coefficient"] = "redundant"
    if "p-value" in table:
        shown["p-value"] = [
            "" if pd.isna(p) else f"{p:.3g}" if p > SMALLEST_P else f"< {SMALLEST_P:g}"
            for p in table["p-value"]
        ]
        for name, low, high in (
            ("95% interval", "95% low", "95% high"),
            ("its 95% interval", "odds ratio low", "odds ratio high"),
        ):
            ends = zip(table[low], table[high], strict=True)
            shown[low] = ["" if pd.isna(a) else f"{a:.4g} to {b:.4g}" for a, b in ends]
            shown = shown.drop(columns=high).rename(columns={low: name})
    return shown.reset_index()


def _footnote(coefficients: Coefficients, fit: Fit) -> str:
    units, inference = (
        "Coefficients are log-odds for one unit of the file's own.",
        coefficients.inference,
    )
    if inference is None:
        return f"{units} There are no intervals or p-values here. {coefficients.why_no_inference}"
    if fit.model.settings.solver == "firth":
        return (
            f"{units} Intervals are Wald's, around Firth's estimates. Deviance "
            f"{inference.deviance:,.2f}."
        )
    return (
        f"{units} Deviance {inference.deviance:,.2f} against {inference.null_deviance:,.2f} with "
        "no features; "
        f"AIC {inference.aic:,.2f}; likelihood ratio {inference.likelihood_ratio:,.2f} on "
        f"{inference.extra_parameters} degrees of freedom, p = "
        f"{max(inference.likelihood_ratio_p, SMALLEST_P):.3g}."
    )

"""Buttons whose files are made only once they are clicked."""

from collections.abc import Callable

import streamlit as st

from data.explaining.coefficients import Coefficients, for_download
from data.export.spreadsheet import to_csv
from ui.compute.fits import Fit, describe_cost


def download(label: str, name: str, make: Callable[[], bytes | str], about: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(label, make, name, on_click="ignore", icon=":material/download:")
        st.text(about, width="stretch")


def coefficients_download(coefficients: Coefficients, fit: Fit) -> None:
    def make() -> bytes:
        return to_csv(for_download(coefficients, describe_cost(fit.model)))

    about = f"From the model of all {coefficients.used.cases:,} complete cases, without rounding."
    download("Coefficients (CSV)", "coefficients.csv", make, about)

"""Buttons whose files are made only once they are clicked."""

from collections.abc import Callable

import streamlit as st

from data.explaining.coefficients import Coefficients, for_download
from data.export.spreadsheet import to_csv
from ui.compute.fits import Fit, describe_cost


def download(label: str, name: str, make: Callable[[], bytes | str], about: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        _button(label, name, make)
        st.text(about, width="stretch")


def _button(label: str, name: str, make: Callable[[], bytes | str], tip: str | None = None) -> None:
    st.download_button(label, make, name, help=tip, on_click="ignore", icon=":material/download:")


def coefficients_download(coefficients: Coefficients, fit: Fit, is_compact: bool = False) -> None:
    """A compact button says what it gives only when it is pointed at."""

    def make() -> bytes:
        return to_csv(for_download(coefficients, describe_cost(fit.model)))

    about = (
        f"From the model of all {coefficients.used.cases:,} complete cases, without rounding, and "
        "per 1 of each number."
    )
    (_button if is_compact else download)("Coefficients (CSV)", "coefficients.csv", make, about)

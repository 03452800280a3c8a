"""The model as files: to keep, to load again, or to repeat in Python."""

import streamlit as st

from core import InputError
from data.export.recipe import recipe_archive
from data.export.scoring import Predictor, dump_predictor, load_predictor
from data.export.script import training_script
from data.phrases import listed, quoted
from ui.compute.fits import Fit, describe_cost
from ui.compute.studies import coefficients_of
from ui.compute.workbench import Workbench
from ui.controls.copy_button import copy_button
from ui.controls.uploader import file_box
from ui.safe_text import show_error
from ui.sections.shared.download import coefficients_download, download
from ui.sections.shared.notices import explaining_problems
from ui.state.tabs import Tab
from ui.state.visit import visit


def saved_model() -> Predictor | None:
    """The loader, and the model that it holds. A bad file leaves the one before it in place."""
    here = visit()
    with st.expander("Load a saved model"):
        explanation = f"A model.json from the {Tab.EXPORT.value} tab."
        upload = file_box("Model file", "model file", explanation, megabytes=20)
    with st.container(key="loaded"):
        if upload:
            try:
                here.loaded = upload.name, load_predictor(upload.raw)
            except InputError as error:
                show_error(f"{quoted(upload.name)} was not loaded. {error}")
        if not here.loaded:
            return None
        name, predictor = here.loaded
        with st.container(horizontal=True, vertical_alignment="center"):
            st.container(key="verdict").text(
                f"Saved model {quoted(name)}: {describe_cost(predictor.model)}. "
                f"{_what_it_predicts(predictor)}"
            )
            st.button("Use the Playground's model", on_click=setattr, args=(here, "loaded", None))
    return predictor


def _what_it_predicts(predictor: Predictor) -> str:
    target, names = quoted(predictor.target), predictor.class_names
    if predictor.model.is_softmax:
        return f"The classes of {target} are {listed(map(quoted, names), len(names))}."
    return f"Positive means {target} is {quoted(names[1])}."


def show_model_download(predictor: Predictor) -> None:
    about = (
        "You can load this file here later, or in Python. It holds the weights and each feature's "
        "name, levels and range. It holds no rows of your data."
    )
    download("Model (JSON)", "model.json", lambda: dump_predictor(predictor), about)


def show_training_downloads(bench: Workbench, fit: Fit) -> None:
    dataset, settings = bench.dataset(), fit.model.settings
    with explaining_problems():
        coefficients_download(*coefficients_of(bench))
    about = (
        "The cleaned table and the script below. The script trains the same model on the "
        "training rows, and saves the probabilities of all rows."
    )
    download(
        "Table and script (ZIP)", "training.zip", lambda: recipe_archive(dataset, settings), about
    )
    st.caption("To save any chart as a picture, press the arrow in its corner.")
    script = training_script(dataset, settings)
    copy_button("Copy the script", script)
    st.code(script, height=320)

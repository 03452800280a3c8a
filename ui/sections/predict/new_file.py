"""A new file, scored row by row."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core import InputError
from data.export.scoring import Predictor, Scored, dump_predictor, score_file
from data.export.spreadsheet import to_csv
from data.phrases import bulleted, counted, quoted
from ui.controls.uploader import file_box
from ui.hosting.uploads import admit, opening
from ui.safe_text import as_typed
from ui.sections.shared.download import download
from ui.sections.shared.reading_menus import PREVIEW_COLUMNS, PREVIEW_ROWS, reading_controls
from ui.state.visit import visit


def show_new_file(predictor: Predictor) -> None:
    here = visit()
    if arrived := file_box(
        "Upload a table to get a prediction for each row. It needs the model's features, in any "
        "order.",
        "new file",
    ):
        here.to_score = arrived
    if not (upload := here.to_score):
        return
    st.button(as_typed(f"Remove {quoted(upload.name)}"), on_click=_remove_file)

    def override(**changes: Any) -> None:
        upload.options = replace(upload.options, **changes)

    def work() -> Scored:
        with opening(upload, "Scoring the file"):
            scored = score_file(predictor, upload.raw, upload.name, upload.options)
            admit(upload, scored.cells)
        return scored

    settings = st.expander("How it is read")
    key = (upload.identity, upload.options, dump_predictor(replace(predictor, threshold=0.5)))
    try:
        scored = here.memory.remember("scored", key, work)
    except InputError as error:
        with settings:
            reading_controls(upload.options, error, override, "new ")
        raise
    with settings:
        reading_controls(upload.options, scored, override, "new ")
    _results(predictor, scored, upload.name)


def _remove_file() -> None:
    visit().to_score = None
    visit().memory.pop("scored", None)


def _results(predictor: Predictor, scored: Scored, name: str) -> None:
    table = scored.with_labels(predictor)
    positives = int((scored.probabilities >= predictor.threshold).sum())
    summary = (
        f"{quoted(name)}: {positives:,} of {counted(len(table), 'row')} are predicted to be "
        f"{quoted(predictor.class_names[1])} at threshold {predictor.threshold:g}. "
        f"Rows with a warning in the “flags” column: {int((scored.flags != '').sum()):,}."
    )
    download("Predictions (CSV)", "predictions.csv", lambda: to_csv(table), summary)
    if scored.notes:
        st.text(bulleted(scored.notes))
    answers_first = [*table.columns[-3:], *table.columns[:-3]][:PREVIEW_COLUMNS]
    st.dataframe(table.head(PREVIEW_ROWS)[answers_first], height=300, alt="The first predictions")

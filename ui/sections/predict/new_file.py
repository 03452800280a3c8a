"""A new file, scored row by row."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core import InputError
from core.arrays import Indices
from core.metrics import confusion_matrix
from data.export.actual import NO_CLASS
from data.export.scoring import Predictor, Scored, dump_predictor, score_file
from data.export.spreadsheet import to_csv
from data.phrases import bulleted, counted, listed, quoted
from ui.controls.uploader import file_box
from ui.figures.confusion import LARGE, confusion_grid
from ui.figures.panel import Panel
from ui.hosting.uploads import admit, opening
from ui.player.component import project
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
    predicted = scored.predicted(predictor)
    summary = (
        f"{quoted(name)}: {_count_predictions(predictor, predicted)}. "
        f"Rows with a warning in the “flags” column: {int((scored.flags != '').sum()):,}."
    )
    download("Predictions (CSV)", "predictions.csv", lambda: to_csv(table), summary)
    if scored.actual is not None:
        _compare(predictor, scored.actual, predicted)
    if scored.notes:
        st.text(bulleted(scored.notes))
    own, added = scored.cells.columns.tolist(), table.columns[scored.cells.shape[1] :].tolist()
    if predictor.model.is_softmax:  # so many probabilities would push the class out of sight
        added = added[predictor.model.classes :] + added[: predictor.model.classes]
    answers_first = [*added, *own][:PREVIEW_COLUMNS]
    st.dataframe(table.head(PREVIEW_ROWS)[answers_first], height=300, alt="The first predictions")


def _count_predictions(predictor: Predictor, predicted: Indices) -> str:
    names, rows = predictor.class_names, counted(len(predicted), "row")
    counts = [int((predicted == code).sum()) for code in range(len(names))]
    if predictor.model.is_softmax:
        each = [f"{quoted(name)} for {count:,}" for name, count in zip(names, counts, strict=True)]
        return f"of {rows}, the model predicts {listed(each, len(each), len(each))}"
    return (
        f"{counts[1]:,} of {rows} are predicted to be {quoted(names[1])} at threshold "
        f"{predictor.threshold:g}"
    )


def _compare(predictor: Predictor, actual: Indices, predicted: Indices) -> None:
    names, judged = predictor.class_names, (actual != NO_CLASS) & (predicted != NO_CLASS)
    actual, predicted = actual[judged], predicted[judged]
    if not len(actual):
        return
    right, is_known = int((actual == predicted).sum()), actual < len(names)
    st.text(
        f"The file has the column {quoted(predictor.target)}. The prediction is right for "
        f"{right:,} of the {counted(len(actual), 'row')} with a label and a prediction "
        f"({right / len(actual):.1%})."
    )
    if is_known.any():
        counts = confusion_matrix(actual[is_known], predicted[is_known], len(names))
        title = f"The {counted(int(counts.rows), 'row')} whose label is one of the model's classes"
        panel = Panel("new-file", [title], board=[confusion_grid(counts, names, LARGE)])
        with st.expander("Confusion matrix"):
            project("new-file-matrix", "The rows by actual and predicted class.", [panel], "snug")

"""The controls for the data: where it comes from, what is predicted, and how it is split."""

from contextlib import suppress
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core import InputError
from data.limits import limits
from data.modelling.question import Question
from data.modelling.target import MOST_CLASSES
from data.samples import SAMPLES
from ui.compute.workbench import Workbench
from ui.hosting.uploads import receive
from ui.state.scene import UPLOAD
from ui.state.visit import OWN, Upload, change, visit

from .training_controls import more_training, penalty, preparation
from .widgets import bind, choice, folded, pick, slider, whole_number

SPLIT_NAMES = {
    "stratified": "Random, class by class",
    "ordered": "First rows in order",
    "none": "No test set",
}
WHERE_IT_GOES = (
    "A CSV or other text table, or an .xlsx workbook. It may be in a .zip or .gz. "
    "The file goes to the computer that runs this app, and stays only in its memory, with your "
    "session. It is never saved, and no other visitor can see it."
)


def sidebar() -> None:
    with st.sidebar:
        picker = st.container()
        _uploader()  # first, because a new file changes everything else
        with picker:
            sample()
        scene = visit().scene
        with st.container(), suppress(InputError):  # the page says why there is no table
            if scene["sample"] != UPLOAD and SAMPLES[scene["sample"]].generate:
                slider("size", "Rows", "How many rows to generate.", 20)
                slider("noise", "Noise", "How much the classes overlap.", 0.05)
            bench = Workbench(scene)
            _question(bench.question(), list(bench.table().frame.columns))
        folded("Split", _split)
        folded("Preparation", preparation)
        folded("Penalty", penalty)
        folded("Batches and presets", more_training)


def sample() -> None:
    here = visit()
    names = {name: each.title for name, each in SAMPLES.items()}
    if here.upload and here.scene_key == OWN:
        names = {UPLOAD: here.upload.name} | names
    current = here.scene["sample"]
    credit = "Your own file." if current == UPLOAD else SAMPLES[current].credit
    choice(
        "sample",
        "Data",
        f"A sample, or the file that you uploaded. This one: {credit}",
        names,
        width=260,
    )


def table_uploader(label: str, key: str) -> UploadedFile | None:
    """It takes any type of file, so that one in another format is told how to become a CSV."""
    return st.file_uploader(label, key=key, max_upload_size=limits().megabytes, help=WHERE_IT_GOES)


def _uploader() -> None:
    file = table_uploader("Or upload your own table", "file")
    here = visit()
    here.incoming = new_upload(file) or here.incoming
    if here.incoming:  # it waits there if another change interrupts the reading
        receive(here.incoming)
        here.incoming = None


def new_upload(file: UploadedFile | None) -> Upload | None:
    """The file, the first time that it is seen. An uploader forgets it once it leaves the page."""
    seen = st.session_state.setdefault("files seen", set())
    if file is None or file.file_id in seen:
        return None
    seen.add(file.file_id)
    return Upload(file.name, file.getvalue(), file.file_id)


def _question(question: Question, columns: list[str]) -> None:
    names = {name: name for name in columns}
    pick("target", "Target", question.target, names, help="The column to predict.")
    _positive_class(question)
    st.multiselect(
        "Features",
        [name for name in columns if name != question.target],
        help="The columns to predict from. One shows the S-curve, and two the plane.",
        **bind("features", list(question.features)),
    )


def _positive_class(question: Question) -> None:
    explanation = "What the model gives the probability of. Everything else is the negative class."
    common: dict[str, Any] = {"help": explanation}
    if question.classes is None:
        st.number_input(
            "Positive at or above",
            format="%g",
            step=1.0,
            **bind("cut", question.cut),
            **common,
        )
    elif len(question.classes) == 2 and len(question.positive) == 1:
        names, (current,) = {label: label for label in question.classes}, question.positive
        pick(
            "positive class",
            "Positive class",
            current,
            names,
            lambda label: change(positive=(label,)),
            **common,
        )
    elif len(question.classes) <= MOST_CLASSES:
        binding = bind("positive", list(question.positive))
        st.multiselect("Positive classes", list(question.classes), **binding, **common)


def _split() -> None:
    explanation = "Test rows are held back from training, to show how the model does on new cases."
    choice("split", "Test rows", explanation, SPLIT_NAMES)
    if visit().scene["split"] != "none":
        slider("test_share", "Test share", "The share of the rows that is held back.", 0.05)
    if visit().scene["split"] == "stratified":
        whole_number("split_seed", "Split seed", "Another number draws other test rows.")

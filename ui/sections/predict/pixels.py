"""A case whose features are pixels: nobody types 64 numbers, so it can be taken from the data."""

import math
from typing import NamedTuple

import numpy as np
import streamlit as st

from core import Column
from core.arrays import Floats
from data.modelling.dataset import Dataset
from data.phrases import quoted
from data.samples import SAMPLES
from ui.compute.workbench import Workbench
from ui.figures.one_case import pixels_picture
from ui.state.visit import visit


class Pictures(NamedTuple):
    dataset: Dataset
    shape: tuple[int, int]


def pictures_in(bench: Workbench) -> Pictures | None:
    """Only while the features are all the pixels, in order and as numbers."""
    dataset, sample = bench.dataset(), SAMPLES.get(bench.scene.sample)
    if not sample or not sample.picture or dataset.incomplete_rows:
        return None
    pixels = bench.table().frame.columns[: math.prod(sample.picture)]
    is_whole = dataset.columns == tuple(map(Column, pixels))
    return Pictures(dataset, sample.picture) if is_whole else None


def show_pixels(pictures: Pictures, case: Floats) -> None:
    dataset, kind = pictures.dataset, pictures.dataset.judged_on
    X, y, lines = dataset.parts[kind]
    same = np.flatnonzero((case == X).all(axis=1))
    following = (same[-1] + 1) % len(X) if len(same) else 0
    values = dict(zip(dataset.question.features, X[following].tolist(), strict=True))
    word = "test" if kind == "test" else "training"
    about = "This picture shows the values below."
    if len(same):
        actual = quoted(dataset.question.class_names[int(y[same[0]])])
        about = f"This is the {word} row from line {lines[same[0]]:,}. Its class is {actual}."
    picture = pixels_picture(case.reshape(pictures.shape), dataset.train.X.max())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.image(picture, width=112, alt="The pixels of this case")
        with st.container():
            st.text(about)
            st.button(f"Take the next {word} row", on_click=visit().case.update, args=(values,))

"""Which controls the sidebar holds, and in what order."""

from contextlib import suppress

import streamlit as st

from core import InputError
from data.samples import SAMPLES
from ui.hosting.bench import visitor_bench
from ui.state.visit import visit

from .by_name import show_controls
from .course_menu import course_menu
from .data_controls import question_controls, sample_pictures
from .presets import show_presets
from .uploader import data_uploader
from .widgets import folded


def sidebar() -> None:
    with st.sidebar:
        picker = st.container()
        data_uploader()  # first, because a new file changes everything else
        with picker:
            sample_pictures()
            course_menu()
        scene = visit().scene
        with st.container(), suppress(InputError):  # the page says why there is no table
            if not scene.is_on_a_file and SAMPLES[scene.sample].generate:
                show_controls("size", "noise")
            bench = visitor_bench()
            question_controls(bench.question(), bench.table())
        folded("Split", _split)
        folded("Preparation", lambda: show_controls("standardize", "intercept", "degree"))
        folded("Regularisation", lambda: show_controls("l2", "l1", "balanced"))
        folded("Batches and presets", _batches_and_presets)


def _split() -> None:
    show_controls("split")
    if visit().scene.split != "none":
        show_controls("test_share")
    if visit().scene.split == "stratified":
        show_controls("split_seed")


def _batches_and_presets() -> None:
    show_controls("batch_size", "seed", "tolerance")
    show_presets()

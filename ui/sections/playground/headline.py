"""The data's question in plain words, and what logistic regression does about it."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from core import InputError
from data.modelling.question import Question
from data.phrases import quoted
from data.samples import SAMPLES
from ui.compute.workbench import Workbench
from ui.figures.glossary import help_for
from ui.hosting.bench import visitor_bench
from ui.safe_text import as_typed
from ui.state.scene import Scene


def show_question() -> None:
    question = "Logistic regression"
    with suppress(InputError):  # the player's place says why
        question = question_in_words(visitor_bench())
    st.title(as_typed(question), anchor=False)


def show_method(lessons: Path) -> None:
    bench = visitor_bench()
    with st.container(horizontal=True, vertical_alignment="center", key="method"):
        with suppress(InputError):
            method = method_in_words(bench.question(), bench.scene)
            st.text(method, help=help_for(method))
        if not bench.upload:
            st.page_link(lessons, label="New to this? Start with the lessons →")


def question_in_words(bench: Workbench) -> str:
    question = bench.question()
    if (
        not bench.upload
        and question.target == (sample := SAMPLES[bench.scene.sample]).choices.target
    ):
        if question.is_multiclass and sample.question_of_all:
            return sample.question_of_all
        if (question.positive or None, question.cut) == (
            sample.choices.positive,
            sample.choices.cut,
        ):
            return sample.question
    if question.is_multiclass:
        return (
            f"Can we tell the {len(question.several)} classes of {quoted(question.target)} apart?"
        )
    return f"Can we predict whether {question.event}?"


def method_in_words(question: Question, scene: Scene) -> str:
    count = len(question.features)
    if scene.is_race:
        return (
            "Two logistic regression models start from the same weights. One learns with log-loss "
            "and the other with MSE."
        )
    if question.is_multiclass:
        return (
            f"Logistic regression gives each row {len(question.several)} scores, one for each "
            "class. Softmax turns the scores into probabilities."
        )
    if count > 2:
        return (
            f"Logistic regression adds up {count} weighted features to give each row a score. "
            "An S-curve turns the score into a probability."
        )
    bent = {*scene.logs, *scene.squares} & {*question.features}
    is_paired = any({*pair} <= {*question.features} for pair in scene.interactions)
    is_curved = scene.degree > 1 or bent or is_paired
    shape, aim = ("a curved line" if is_curved else "a line"), "divide the two classes"
    if count == 1:
        shape, aim = "an S-curve", "fit the rows"
    return f"Logistic regression moves {shape}, step by step, to {aim} as well as it can."

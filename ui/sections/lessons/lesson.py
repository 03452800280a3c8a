"""A lesson from top to bottom: predict, try, then the explanation."""

import inspect
import textwrap
from collections.abc import Callable

import streamlit as st

from core.odds import chance_of_winning
from ui.compute.fits import current_fit
from ui.compute.scene_checks import set_aside_checks
from ui.controls.toolbar import chosen_controls
from ui.controls.widgets import bind
from ui.hosting.bench import visitor_bench
from ui.lessons.record import Lesson
from ui.player.on_page import show_player
from ui.player.show import make_show
from ui.sections.shared.notices import explaining_problems, show_checks
from ui.sections.shared.threshold_explorer import threshold_explorer
from ui.state.scene import Scene
from ui.state.visit import visit


def introduce(lesson: Lesson) -> None:
    predict, attempt = st.columns((5, 4), gap="medium")
    predict.markdown(f"**Predict.** {lesson.question}")

    def choose(answer: str) -> None:
        visit().answers[lesson.key] = lesson.answers.index(answer)

    predict.radio(
        "Your prediction",
        lesson.answers,
        None,
        horizontal=True,
        label_visibility="collapsed",
        **bind("answer", _answer(lesson), choose),
    )
    attempt.markdown(f"**Then try it.** {lesson.experiment}")


def _answer(lesson: Lesson) -> str | None:
    chosen = visit().answers.get(lesson.key)
    return None if chosen is None else lesson.answers[chosen]


def experiment(lesson: Lesson) -> None:
    scene = visit().scene
    waits = _answer(lesson) is None and scene.but(presenter=False) == lesson.scene
    with st.container(key="calculator"):
        if lesson.has_odds_calculator:
            _odds_calculator()
    controls = lesson.controls if scene.controls == Scene.controls else scene.controls
    chosen_controls(controls)
    with st.container(key="lesson-player"), explaining_problems():
        bench = visitor_bench()
        if lesson.has_threshold_explorer and not waits:
            threshold_explorer(bench, current_fit(bench))
        show = make_show(bench, controls)
        if _answer(lesson) is None:  # a remedy's name could give the answer away
            show = show._replace(button=None)
        show_player(show.waiting() if waits else show)
        show_checks(set_aside_checks(scene))


def explain(lesson: Lesson) -> None:
    with st.expander("**See why**", key=f"why {lesson.title}"):
        answer, right = _answer(lesson), lesson.answers[lesson.right]
        opening = (
            "You predicted it"
            if answer == right
            else "Not quite. The answer is"
            if answer
            else "The answer is"
        )
        (st.success if answer == right else st.info)(
            f"{opening}: **{right[0].lower()}{right[1:]}**."
        )
        st.markdown(lesson.explanation, width=820)
        for formula in lesson.formulas:
            st.latex(formula, width=820)
        st.markdown("**The engine's own code for this**")
        st.code("\n\n".join(map(_source_of, lesson.source)))


def _source_of(code: Callable[..., object]) -> str:
    function = getattr(code, "fget", code)  # a property keeps its function there
    return textwrap.dedent(inspect.getsource(function))


def _odds_calculator() -> None:
    with st.container(horizontal=True, border=True, vertical_alignment="center", gap="medium"):
        wins = st.number_input("Wins", 0, 1_000_000, 1, width=130, help="Games won.")
        losses = st.number_input("Losses", 0, 1_000_000, 6, width=130, help="Games lost.")
        if wins + losses == 0:
            st.write("Play at least one game.")
            return
        chance = chance_of_winning(wins, losses)
        for name, value in (
            ("Probability", chance.probability),
            ("Odds", chance.odds),
            ("Log-odds", chance.log_odds),
        ):
            st.metric(name, f"{value:.3f}".replace("inf", "∞").replace("-", "−"))

"""How does the model learn, and how do the two gradients differ?"""

import streamlit as st

from ui.controls.toolbar import chosen_controls, toolbar
from ui.frame import live_section, page
from ui.sections.playground.result import show_result
from ui.state.visit import visit


def render() -> None:
    scene = visit().scene
    with st.container(gap="xsmall"):
        chosen_controls(scene.controls) if scene.presenter else toolbar()
    live_section(show_result)


page(render)

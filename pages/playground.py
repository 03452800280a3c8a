"""How does the model learn, and how do the two gradients differ?"""

import streamlit as st

from ui.controls.toolbar import chosen_controls, page_menus, toolbar
from ui.frame import live_section, page
from ui.hosting.pages import page_file
from ui.sections.playground.headline import show_method, show_question
from ui.sections.playground.result import show_result
from ui.sections.share.menu import share_menu
from ui.state.visit import visit


def render() -> None:
    scene = visit().scene
    if scene.presenter:
        chosen_controls(scene.controls)
    else:
        with st.container(gap=None, key="headline"):
            with st.container(horizontal=True, vertical_alignment="center", key="question"):
                show_question()
                page_menus(share_menu)
            show_method(page_file("lessons"))
        toolbar()
    live_section(lambda: show_result(page_file("explain")))


page(render)

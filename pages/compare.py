"""Which of these runs is better, and by how much?"""

import streamlit as st

from ui.frame import page
from ui.hosting.bench import visitor_bench
from ui.sections.compare.comparison import show_comparison
from ui.sections.compare.nested import show_nested_test
from ui.sections.compare.pin_buttons import pin_buttons, remove_buttons
from ui.sections.share.menu import share_corner
from ui.state.visit import visit


def render() -> None:
    share_corner()
    measure = pin_buttons()
    if pins := visit().pins:
        show_comparison(pins, measure, visit().scene.in_effect.threshold)
        show_nested_test(visitor_bench(), pins)
        remove_buttons()
    else:
        st.info(
            "This page compares training runs side by side. To keep a run for it, press Pin on the "
            "Playground. Or press “Sweep the learning rate” above to get five runs at once."
        )


page(render)

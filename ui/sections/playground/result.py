"""The player, with a summary above it and beneath it the checks that affect what it shows."""

from pathlib import Path

import streamlit as st

from core import InputError
from data.modelling.check import Check
from data.modelling.chosen_terms import term_checks
from ui.compute.ranking import ranked_features
from ui.compute.scene_checks import checks_on_the_run, set_aside_checks
from ui.hosting.bench import visitor_bench
from ui.player.on_page import show_player
from ui.player.show import make_show
from ui.sections.shared.notices import show_checks
from ui.state.fields import PRESENTABLE

from .summary import show_summary


def show_result(explain: Path) -> None:
    bench = visitor_bench()
    controls = bench.scene.controls if bench.scene.presenter else PRESENTABLE
    terms = list(term_checks(bench.dataset().columns, bench.choices))
    try:
        show = make_show(bench, controls, is_overview=True)
    except InputError:
        show_checks(terms, "terms")  # they may be what makes training too long
        raise
    with st.container(key="summary-place"):  # always there, so that the player keeps its place
        show_checks(terms, "terms")
        if bench.upload and show.timeline and not bench.scene.presenter:
            show_summary(show.accuracy, ranked_features(bench), explain)
            show = show._replace(accuracy="")
    if show.timeline:  # it may still be on its way to that result
        show = show._replace(verdict=f"Result: {show.verdict}")
    show_player(show)
    offered = show.button.label if show.button else None
    checks = set_aside_checks(bench.scene)
    if not bench.scene.presenter:
        checks += checks_on_the_run(bench, show.run)
    show_checks(_without_button(check, offered) for check in checks)


def _without_button(check: Check, label: str | None) -> Check:
    """The verdict's button is not shown a second time."""
    remedies = {name: changes for name, changes in check.remedies.items() if name != label}
    return check._replace(remedies=remedies)

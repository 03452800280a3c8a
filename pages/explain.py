"""What goes with the outcome, how strongly, and how sure is that?"""

from ui.compute.studies import planned_terms
from ui.controls.widgets import open_tab
from ui.frame import page
from ui.hosting.bench import visitor_bench
from ui.sections.explain.build_tab import show_build
from ui.sections.explain.effects_tab import show_effects
from ui.sections.explain.heading import name_the_study
from ui.sections.explain.matters_tab import show_matters
from ui.sections.explain.odds_ratios_tab import show_odds_ratios
from ui.sections.explain.tests_tab import show_tests
from ui.sections.explain.trust_tab import show_trust
from ui.sections.share.menu import share_corner
from ui.sections.shared.notices import explaining_problems
from ui.state.tabs import Tab

SECTIONS = {
    Tab.MATTERS: show_matters,
    Tab.EFFECTS: show_effects,
    Tab.COEFFICIENTS: show_odds_ratios,
    Tab.TESTS: show_tests,
    Tab.TRUST: show_trust,
    Tab.BUILD: show_build,
}


def render() -> None:
    share_corner()
    bench = visitor_bench()
    tab, place = open_tab(SECTIONS)
    with place:
        if tab == Tab.BUILD:
            planned_terms(bench)  # without them, the reason is given once and nothing follows
            with explaining_problems():  # a model that cannot be fitted can still be changed
                name_the_study(bench)
        else:
            name_the_study(bench)
        SECTIONS[tab](bench)


page(render)

"""How well does the model predict rows that it has not seen?"""

from ui.controls.widgets import open_tab
from ui.frame import page
from ui.hosting.bench import visitor_bench
from ui.sections.evaluate.calibration_tab import show_calibration
from ui.sections.evaluate.mistakes_tab import show_mistakes
from ui.sections.evaluate.scores_tab import show_scores
from ui.sections.evaluate.threshold_tab import show_threshold
from ui.sections.evaluate.validation_tab import show_validation
from ui.sections.share.menu import share_corner
from ui.sections.shared.fit_line import name_the_fit
from ui.state.tabs import Tab

SECTIONS = {
    Tab.SCORES: show_scores,
    Tab.THRESHOLD: show_threshold,
    Tab.CALIBRATION: show_calibration,
    Tab.VALIDATION: show_validation,
    Tab.MISTAKES: show_mistakes,
}


def render() -> None:
    share_corner()
    tab, place = open_tab(SECTIONS)
    with place:
        bench = visitor_bench()
        SECTIONS[tab](bench, name_the_fit(bench))


page(render)

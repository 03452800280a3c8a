"""How good is the model, and what does it say about each feature?"""

from collections.abc import Callable

from ui.compute.fits import Fit
from ui.compute.workbench import Workbench
from ui.controls.widgets import open_tab
from ui.frame import page
from ui.hosting.bench import visitor_bench
from ui.sections.evaluate.calibration_tab import show_calibration
from ui.sections.evaluate.coefficients_tab import show_coefficients
from ui.sections.evaluate.mistakes_tab import show_mistakes
from ui.sections.evaluate.scores_tab import show_scores
from ui.sections.evaluate.threshold_tab import show_threshold
from ui.sections.evaluate.validation_tab import show_validation
from ui.sections.shared.fit_line import name_the_fit
from ui.state.tabs import Tab


def with_the_fit(show: Callable[[Workbench, Fit], None]) -> Callable[[Workbench], None]:
    return lambda bench: show(bench, name_the_fit(bench))


SECTIONS = {
    Tab.SCORES: with_the_fit(show_scores),
    Tab.THRESHOLD: with_the_fit(show_threshold),
    Tab.CALIBRATION: with_the_fit(show_calibration),
    Tab.VALIDATION: with_the_fit(show_validation),
    Tab.COEFFICIENTS: show_coefficients,
    Tab.MISTAKES: with_the_fit(show_mistakes),
}


def render() -> None:
    tab, place = open_tab(SECTIONS)
    with place:
        SECTIONS[tab](visitor_bench())


page(render)

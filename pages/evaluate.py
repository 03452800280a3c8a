"""How good is the model, and what does it say about each feature?"""

from ui.controls.bound import open_tab
from ui.navigation import page
from ui.session import visit
from ui.views.calibration import show_calibration
from ui.views.coefficients import show_coefficients
from ui.views.fit_line import name_the_fit
from ui.views.mistakes import show_mistakes
from ui.views.scores import show_scores
from ui.views.threshold import show_threshold
from ui.views.validation import show_validation
from ui.workbench import Workbench

TABS = {
    "scores": ("Scores", show_scores),
    "threshold": ("Threshold", show_threshold),
    "calibration": ("Calibration", show_calibration),
    "validation": ("Cross-validation", show_validation),
    "coefficients": ("Coefficients", show_coefficients),
    "mistakes": ("Worst mistakes", show_mistakes),
}


def render() -> None:
    bench = Workbench(visit().scene)
    fit = name_the_fit(bench)
    name, tab = open_tab({name: label for name, (label, _) in TABS.items()})
    with tab:
        TABS[name][1](bench, fit)


page(render)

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
    "scores": "Scores",
    "threshold": "Threshold",
    "calibration": "Calibration",
    "validation": "Cross-validation",
    "coefficients": "Coefficients",
    "mistakes": "Worst mistakes",
}
ON_THE_TRAINED_MODEL = {
    "scores": show_scores,
    "threshold": show_threshold,
    "calibration": show_calibration,
    "validation": show_validation,
    "mistakes": show_mistakes,
}


def render() -> None:
    bench = Workbench(visit().scene)
    name, tab = open_tab(TABS)
    with tab:
        if name in ON_THE_TRAINED_MODEL:
            ON_THE_TRAINED_MODEL[name](bench, name_the_fit(bench))
        else:
            show_coefficients(bench)


page(render)

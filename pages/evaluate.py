"""How good is the model, and what does it say about each feature?"""

from ui.compute.workbench import Workbench
from ui.controls.widgets import open_tab
from ui.frame import page
from ui.sections.evaluate.calibration_tab import show_calibration
from ui.sections.evaluate.coefficients_tab import show_coefficients
from ui.sections.evaluate.mistakes_tab import show_mistakes
from ui.sections.evaluate.scores_tab import show_scores
from ui.sections.evaluate.threshold_tab import show_threshold
from ui.sections.evaluate.validation_tab import show_validation
from ui.sections.shared.fit_line import name_the_fit
from ui.state.visit import visit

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

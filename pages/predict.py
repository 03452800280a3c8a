"""What about a new case or a new file? How do I take the model with me?"""

from data.export.scoring import predictor_for
from ui.controls.bound import open_tab
from ui.navigation import page
from ui.session import visit
from ui.views.fit_line import name_the_fit
from ui.views.new_file import show_new_file
from ui.views.take_away import saved_model, show_model_download, show_training_downloads
from ui.views.what_if import show_what_if
from ui.workbench import Workbench


def render() -> None:
    bench, fit = Workbench(visit().scene), None
    if not (predictor := saved_model()):
        fit = name_the_fit(bench)
        predictor = predictor_for(fit.model, bench.dataset(), bench.view.threshold, bench.table())
    name, tab = open_tab({"case": "One case", "file": "A new file", "export": "Take it away"})
    sections = {"case": show_what_if, "file": show_new_file, "export": show_model_download}
    with tab:
        sections[name](predictor)
        if fit and name == "export":
            show_training_downloads(bench, fit)


page(render)

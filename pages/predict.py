"""What about a new case or a new file? How do I take the model with me?"""

from data.export.scoring import predictor_for
from ui.controls.widgets import open_tab
from ui.frame import page
from ui.hosting.bench import visitor_bench
from ui.sections.predict.new_file import show_new_file
from ui.sections.predict.take_away import saved_model, show_model_download, show_training_downloads
from ui.sections.predict.what_if import show_what_if
from ui.sections.shared.fit_line import name_the_fit
from ui.state.tabs import Tab

SECTIONS = {Tab.CASE: show_what_if, Tab.FILE: show_new_file, Tab.EXPORT: show_model_download}


def render() -> None:
    bench, fit = visitor_bench(), None
    if not (predictor := saved_model()):
        fit = name_the_fit(bench)
        predictor = predictor_for(fit.model, bench.dataset(), bench.scene.threshold, bench.table())
    tab, place = open_tab(SECTIONS)
    with place:
        SECTIONS[tab](predictor)
        if fit and tab == Tab.EXPORT:
            show_training_downloads(bench, fit)


page(render)

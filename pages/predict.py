"""What about a new case or a new file? How do I take the model with me?"""

from data.export.scoring import predictor_for
from ui.controls.widgets import open_tab
from ui.frame import page
from ui.hosting.bench import visitor_bench
from ui.sections.predict.new_file import show_new_file
from ui.sections.predict.pixels import pictures_in
from ui.sections.predict.take_away import saved_model, show_model_download, show_training_downloads
from ui.sections.predict.what_if import show_what_if
from ui.sections.shared.fit_line import name_the_fit
from ui.state.tabs import Tab


def render() -> None:
    bench, fit = visitor_bench(), None
    if not (predictor := saved_model()):
        fit = name_the_fit(bench)
        predictor = predictor_for(fit.model, bench.dataset(), bench.scene.threshold, bench.table())
    tab, place = open_tab((Tab.CASE, Tab.FILE, Tab.EXPORT))
    with place:
        if tab == Tab.CASE:
            show_what_if(predictor, pictures_in(bench) if fit else None)
        elif tab == Tab.FILE:
            show_new_file(predictor)
        else:
            show_model_download(predictor)
            if fit:
                show_training_downloads(bench, fit)


page(render)

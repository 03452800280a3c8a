"""The table of odds ratios, with its plot and sentences. A Workbench is all that they need."""

from typing import NamedTuple

from data.explaining.crude import Crude, crude_fits
from data.explaining.paper import PaperTable
from data.explaining.ratio_sentences import ratio_sentences
from data.explaining.ratio_table import ratio_table, shared_decimals
from data.explaining.ratios import ratios_of
from ui.figures.explain.forest import forest_panel
from ui.figures.panel import Panel

from .estimates import newton_seconds
from .fits import describe_cost, optimum_settings
from .studies import coefficients_of, profile_seconds, study_key, study_of, units_in_use
from .workbench import Workbench


class OddsRatios(NamedTuple):
    table: PaperTable  # data.export.paper writes it as HTML
    forest: Panel
    sentences: list[str]


def odds_ratios_of(bench: Workbench) -> OddsRatios:
    (study, fit), units, crude = study_of(bench), units_in_use(bench), None
    ratios = ratios_of(study, coefficients_of(bench)[0].table, units)
    if bench.scene.crude:
        fits = _crude_fits(bench)
        crude = fits, ratios_of(study, fits.table, units)
    cost, decimals = describe_cost(fit.model), shared_decimals(ratios, crude)
    return OddsRatios(
        ratio_table(study, ratios, cost, crude, bench.scene.coefficients),
        forest_panel(ratios, decimals),
        ratio_sentences(study, ratios, units, decimals),
    )


def _crude_fits(bench: Workbench) -> Crude:
    """With the visitor's own cost, and not the penalty that a separated model is given."""
    study, settings = study_of(bench)[0], optimum_settings(bench.scene.settings)

    def work() -> Crude:
        rows, scores = study.used.cases, study.dataset.question.score_count
        sizes = [
            (width + settings.degree) * scores for width in study.model.preparation.terms.widths
        ]
        seconds = sum(
            3 * newton_seconds(rows, size) + profile_seconds(rows, size, settings) for size in sizes
        )
        with bench.job("Fitting each feature alone", seconds) as progress:
            return crude_fits(study, settings, progress)

    return bench.memory.remember("crude fits", study_key(bench), work)

"""Does a feature matter? A test for each whole feature, and the measures of the whole model."""

import math
from typing import NamedTuple

from core import Inference
from core.arrays import Progress
from core.nested import ChiSquared, drop_tests
from data.phrases import counted, named

from .paper import SIGNIFICANT, Line, PaperTable, about_subjects, p_equals, written_p
from .study import Study


class FeatureTests(NamedTuple):
    features: dict[str, ChiSquared]
    interactions: dict[str, ChiSquared]
    whole: ChiSquared


def feature_tests(study: Study, inference: Inference, progress: Progress | None) -> FeatureTests:
    model, (X, y, _) = study.model, study.dataset.train
    names, pairs = [column.name for column in model.columns], interactions_of(study)
    drops = [*({index} for index in range(len(names))), *map(set, pairs), set()]
    *tests, whole = drop_tests(model, inference, X, y, drops, progress)
    products = [f"{names[first]} × {names[second]}" for first, second in pairs]
    return FeatureTests(
        dict(zip(names, tests[: len(names)], strict=True)),
        dict(zip(products, tests[len(names) :], strict=True)),
        whole,
    )


def interactions_of(study: Study) -> list[tuple[int, int]]:
    """Those that the visitor chose, even where the degree would give them anyway."""
    columns = study.model.columns
    places = {column.name: index for index, column in enumerate(columns)}
    pairs = ((index, places[name]) for index, each in enumerate(columns) for name in each.times)
    return sorted({(min(pair), max(pair)) for pair in pairs})


def name_of_test(inference: Inference) -> str:
    if inference.is_robust:
        return "Cluster-robust Wald test"
    return "Penalised likelihood-ratio test" if inference.profile else "Likelihood-ratio test"


def why_this_test(study: Study) -> list[str]:
    if study.used.subjects is None:
        return []
    return [
        "A subject has several rows, so the likelihood-ratio test is not valid, and Wald's test "
        f"is used. {about_subjects(study.used.subjects)}"
    ]


def written_test(test: ChiSquared) -> str:
    degrees = f"{counted(test.degrees, 'degree')} of freedom"
    return f"chi-squared {test.statistic:,.2f} on {degrees}, {p_equals(test.p_value)}"


def table_of_tests(study: Study, inference: Inference, tests: FeatureTests) -> PaperTable:
    each = [*tests.features.items(), *tests.interactions.items(), ("Whole model", tests.whole)]
    how = "Each row compares the model with the same model without that feature"
    if any(len(source) > 1 for source in study.model.preparation.sources):
        how += ", its powers and its interactions"
    return PaperTable(
        f"{name_of_test(inference)} of each feature",
        ("Feature", "Chi-squared", "df", "p"),
        [Line(name, _cells(test)) for name, test in each],
        [
            study.used.sentence,
            f"{how}. The last row removes all features. df: degrees of freedom.",
            *why_this_test(study),
            " ".join(f"{name} = {value}." for name, value in measures(inference).items()),
        ],
    )


def _cells(test: ChiSquared) -> tuple[str, ...]:
    if not test.degrees:
        return "redundant", "0", ""
    statistic = "unknown" if math.isnan(test.statistic) else f"{test.statistic:,.2f}"
    return statistic, str(test.degrees), written_p(test.p_value)


def measures(inference: Inference) -> dict[str, str]:
    found = {
        "McFadden's R-squared": f"{inference.mcfadden:z.3f}",
        "Deviance": f"{inference.deviance:,.2f}",
    }
    if why_no_aic(inference):
        return found
    return found | {"AIC": f"{inference.aic:,.2f}", "BIC": f"{inference.bic:,.2f}"}


def why_no_aic(inference: Inference) -> str:
    if inference.is_robust:
        return "There is no AIC or BIC, because they need rows that are independent."
    if inference.profile:
        return "There is no AIC or BIC, because Firth's fit does not maximise the plain likelihood."
    return ""


def findings(tests: FeatureTests) -> list[str]:
    """The clearest evidence comes first."""
    each = [*tests.features.items(), *tests.interactions.items()]
    groups: dict[str, list[str]] = {}
    for name, test in sorted(each, key=lambda item: (item[1].p_value, -item[1].statistic)):
        groups.setdefault(_finding(test), []).append(name)
    return [
        _about_the_whole(tests.whole),
        *(finding.format(named(names)) for finding, names in groups.items()),
    ]


def _finding(test: ChiSquared) -> str:
    if not test.degrees:
        return "There is no test for {}, because other features hold the same information."
    if math.isnan(test.statistic):
        return "There are too few subjects to test {}."
    if test.p_value <= SIGNIFICANT:
        return "The model fits clearly better with {} (p ≤ 0.05)."
    return "The gain from {} may be due to chance. This does not show that there is no effect."


def _about_the_whole(test: ChiSquared) -> str:
    if not test.degrees or math.isnan(test.statistic):
        return "The whole model cannot be tested."
    if test.p_value <= SIGNIFICANT:
        return f"The model fits better than one with no features ({p_equals(test.p_value)})."
    return f"What the features gain together may be due to chance ({p_equals(test.p_value)})."

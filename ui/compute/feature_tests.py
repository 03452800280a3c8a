"""The test of each feature of Explain's model."""

from core import Inference
from data.explaining.feature_tests import FeatureTests, feature_tests, interactions_of

from .estimates import newton_seconds
from .studies import PROFILE_FITS, study_key, study_of
from .workbench import Workbench


def feature_tests_of(bench: Workbench, inference: Inference) -> FeatureTests:
    """`inference` is that of the bench's study, which has tests only if it has one."""
    study = study_of(bench)[0]

    def work() -> FeatureTests:
        refits = len(study.model.columns) + len(interactions_of(study))
        seconds = refits * refit_seconds(inference)
        with bench.job("Testing each feature", seconds) as progress:
            return feature_tests(study, inference, progress)

    return bench.memory.remember("feature tests", study_key(bench), work)


def refit_seconds(inference: Inference) -> float:
    """A refit starts near its optimum, and Wald's test needs none."""
    share = PROFILE_FITS if inference.profile else 0.2 if inference.is_robust else 0.5
    return share * newton_seconds(inference.rows, inference.parameters)

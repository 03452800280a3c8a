"""The test of each feature of Explain's model."""

from core import Inference
from data.explaining.feature_tests import FeatureTests, feature_tests, interactions_of

from .estimates import newton_seconds, pass_seconds
from .studies import PROFILE_FITS, study_key, study_of
from .workbench import Workbench


def feature_tests_of(bench: Workbench, inference: Inference) -> FeatureTests:
    """`inference` is that of the bench's study, which has tests only if it has one."""
    study = study_of(bench)[0]

    def work() -> FeatureTests:
        refits = len(study.model.columns) + len(interactions_of(study))
        with bench.job("Testing each feature", _seconds(inference, refits)) as progress:
            return feature_tests(study, inference, progress)

    return bench.memory.remember("feature tests", study_key(bench), work)


def _seconds(inference: Inference, refits: int) -> float:
    """Except in Firth's fit, most refits need only a few passes over the rows."""
    fit = newton_seconds(inference.rows, inference.parameters)
    if inference.profile:
        return refits * PROFILE_FITS * fit
    if inference.parameters > 15 * refits and inference.rows < 5 * inference.parameters:
        return refits * fit  # dropping so many weights at once is like a fresh fit
    # With few rows for each weight, a refit is further from the model, and takes more passes.
    passes = 4 + min(100 * (inference.parameters / inference.rows) ** 2, 100)
    return fit + refits * passes * pass_seconds(inference.rows, inference.parameters)

import os

import pytest
from hypothesis import settings

from ui.hosting.bench import shared_results

# The same examples in every run, so that a failure can be repeated. EXAMPLES=2000 looks harder.
examples = int(os.environ.get("EXAMPLES", 100))
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=examples)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_results_from_other_tests():
    shared_results.cache_clear()

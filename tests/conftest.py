import os

from hypothesis import settings

# The same examples in every run, so that a failure can be repeated. EXAMPLES=2000 looks harder.
examples = int(os.environ.get("EXAMPLES", 100))
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=examples)
settings.load_profile("seeded")

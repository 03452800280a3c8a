"""The folder of real files beside the checkout. Their licences keep them out of the project."""

import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
REAL = ROOT.parent / "shared" / "data"
ABSENT = "the real files in ../shared/data are not on this machine"


def may_skip():
    """In CI a skip would pass unseen, so there the files must be present."""
    return not REAL.exists() and not os.environ.get("CI")


needs_real_files = pytest.mark.skipif(may_skip(), reason=ABSENT)


def expected(folder):
    if may_skip():
        return {}
    if not REAL.exists():
        pytest.fail(ABSENT, pytrace=False)
    return json.loads((REAL / folder / "expected.json").read_text(encoding="utf-8"))

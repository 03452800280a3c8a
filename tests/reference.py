"""The folder of real files beside the checkout. Their licences keep them out of the project."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
REAL = ROOT.parent / "shared" / "data"

needs_real_files = pytest.mark.skipif(
    not REAL.exists(), reason="the real files in ../shared/data are not on this machine"
)


def expected(folder):
    path = REAL / folder / "expected.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}

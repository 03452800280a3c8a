"""A run kept for comparison. A pin holds curves and figures only, never the rows."""

from collections.abc import Hashable
from typing import NamedTuple

from core import Settings
from core.arrays import Floats, Indices
from core.diagnosis import Finding


class Pin(NamedTuple):
    letter: str
    rows_key: Hashable  # equal where the rows, their labels and the split are the same
    data_key: Hashable
    about_data: dict[str, str]
    settings: Settings
    rate: float | None
    finding: Finding
    steps: Indices
    curves: dict[tuple[str, str], Floats]  # by measure and part
    judged_on: str
    baseline: float

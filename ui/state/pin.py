"""A run kept for comparison. A pin holds curves and figures only, never the rows."""

from collections.abc import Hashable
from typing import NamedTuple

from core import Settings
from core.arrays import Floats, Indices
from core.diagnosis import Finding
from ui.figures.measures import ERROR_RATE
from ui.figures.threshold import THRESHOLDS

from .scene import Scene

LETTERS = "ABCDEFGHIJKL"
# Headings on the Compare page
ABOUT_DATA = ("Data", "Rows", "Positive class", "Split", "Missing cells")
ABOUT_COLUMNS = (
    *("Marked as missing", "Column types", "Rare levels"),
    *("Logs", "Squares", "Reference levels"),
)


class Pin(NamedTuple):
    letter: str
    source: tuple[Hashable, str | None]  # the file or the sample, and its sheet
    rows: str  # a digest of the lines and labels in each part, which is the same on any server
    scene: Scene  # from which its rows can be read again
    target: str
    classes: tuple[str, ...]  # of a softmax run; empty where there are two
    features: tuple[str, ...]
    about_data: dict[str, str]
    about_columns: dict[str, list[tuple[str, str]]]  # by heading: (column, what was chosen)
    interactions: tuple[tuple[str, str], ...]
    settings: Settings
    rate: float | None
    finding: Finding
    steps: Indices
    costs: dict[tuple[str, str], Floats]  # by loss and part
    error_rates: dict[str, Floats]  # by part: (frames, THRESHOLDS), or (frames,) for softmax
    judged_on: str
    baseline: float

    @property
    def rows_key(self) -> Hashable:
        """Equal where the rows, their labels and the split are the same."""
        return self.source, self.rows, self.scene.added

    @property
    def megabytes(self) -> float:
        curves = (*self.costs.values(), *self.error_rates.values())
        return sum(curve.nbytes for curve in curves) / 1e6

    @property
    def is_by_hand(self) -> bool:
        return self.settings.steps == 0

    def renamed(self, old: str, new: str) -> "Pin":
        def named(column: str) -> str:
            return new if column == old else column

        about = {
            h: [(named(c), what) for c, what in each] for h, each in self.about_columns.items()
        }
        features = tuple(map(named, self.features))
        pairs = tuple((named(first), named(second)) for first, second in self.interactions)
        return self._replace(
            target=named(self.target), features=features, about_columns=about, interactions=pairs
        )

    def curve(self, measure: str, part: str, threshold: float) -> Floats:
        if measure == ERROR_RATE:
            rates = self.error_rates[part]
            return rates if self.classes else rates[:, nearest_threshold(threshold)]
        return self.costs[measure, part]


def nearest_threshold(threshold: float) -> int:
    """Its place in THRESHOLDS. Only a link can hold one that lies between them."""
    return int(abs(THRESHOLDS - threshold).argmin())

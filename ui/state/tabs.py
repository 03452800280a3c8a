"""The tabs of all pages, each with its label."""

from enum import Enum


class Tab(Enum):
    TABLE = "Table"
    COLUMNS = "Columns"
    CHECKS = "Checks"

    SCORES = "Scores"
    THRESHOLD = "Threshold"
    CALIBRATION = "Calibration"
    VALIDATION = "Cross-validation"
    MISTAKES = "Worst mistakes"

    MATTERS = "What matters most"
    EFFECTS = "Effect plots"
    COEFFICIENTS = "Odds ratios"
    TESTS = "Tests"
    TRUST = "Can it be trusted?"
    BUILD = "Build the model"

    CASE = "One case"
    FILE = "A new file"
    EXPORT = "Downloads"

    @property
    def word(self) -> str:
        """Its name in a link."""
        return self.name.lower()


TABS = ("", *(tab.word for tab in Tab))  # with none named, a page opens on its first

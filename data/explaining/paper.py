"""A table as a paper prints it: every cell is text, and numbers of one kind are rounded alike."""

import math
from typing import NamedTuple

SIGNIFICANT = 0.05
FEW_SUBJECTS = 30


class Line(NamedTuple):
    label: str
    cells: tuple[str, ...] = ()  # with none, the line is the heading of those below it
    depth: int = 0


class PaperTable(NamedTuple):
    title: str
    headings: tuple[str, ...]  # the first is above the labels
    lines: list[Line]
    notes: list[str]
    spans: tuple[tuple[str, int], ...] = ()  # above the headings: (words, how many they cover)


def written_p(p: float) -> str:
    if math.isnan(p):
        return ""
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def p_equals(p: float) -> str:
    """For a sentence."""
    return "p < 0.001" if p < 0.001 else f"p = {written_p(p)}"


def about_subjects(subjects: int) -> str:
    sentence = f"Standard errors are cluster-robust, for {subjects:,} subjects."
    if subjects < FEW_SUBJECTS:
        return f"{sentence} With fewer than about {FEW_SUBJECTS} subjects they can be too small."
    return sentence

"""One table of a file. Every kind of file becomes this, so all are read by the same code."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import Flags, Indices
from data.table import ReadOptions


class Merge(NamedTuple):
    """A cell that reaches down over several rows."""

    position: int
    first_line: int
    last_line: int


def outline_of(text: pd.DataFrame, numeric: Flags) -> list[Merge]:
    """A pivot table writes each outer label once, for all the rows down to the next one."""
    labels = text.iloc[:, : np.argmax(numeric)]
    if labels.shape[1] < 2 or len(labels) < 4 or labels.iat[0, 0] == "" or labels.iat[1, 0] != "":
        return []
    labels = labels[labels.iloc[:, -1] != ""]  # but for its totals
    written = (labels != "").to_numpy()
    outermost = labels.iloc[written[:, 0], 0]
    is_nested = (written[:, :-1] <= written[:, 1:]).all() and len(outermost) > 1
    if not is_nested or not outermost.is_unique or labels.where(written).ffill().duplicated().any():
        return []
    return [
        Merge(position, int(labels.index[first]), int(labels.index[end - 1]))
        for position, starts in enumerate(written.T[:-1])
        for first, end in pairwise([*np.flatnonzero(starts), len(starts)])
    ]


@dataclass(frozen=True, eq=False)
class Sheet:
    text: str  # delimited; a workbook's row is one line
    options: ReadOptions  # the visitor's, with whatever the file itself has settled
    notes: list[str] = field(default_factory=list)
    titles: tuple[str, ...] = ()  # of all the workbook's sheets
    typed_lines: dict[int, list[int]] = field(default_factory=dict)  # by position
    merges: list[Merge] = field(default_factory=list)

    def typed(self, position: int, lines: "pd.Index[int]") -> Flags:
        """Which of these cells the workbook holds as numbers. They are written with a point."""
        if position not in self.typed_lines:
            return np.zeros(len(lines), dtype=bool)
        return lines.isin(self.typed_lines[position])

    def fill_merged(
        self, text: pd.DataFrame, but: Collection[int]
    ) -> tuple["Sheet", pd.DataFrame, dict[int, "pd.Index[int]"]]:
        """Copies each merged cell down. Also gives the lines that were filled, by position."""
        text, typed, covered = text.copy(deep=False), dict(self.typed_lines), {}
        for position in {merge.position for merge in self.merges} & set(text) - set(but):
            sources = self._sources(position, text.index)
            cells = text[position].iloc[sources].set_axis(text.index)
            if len(lines := text.index[cells != text[position]]):
                typed[position] = text.index[self.typed(position, text.index)[sources]].tolist()
                text[position], covered[position] = cells, lines
        return replace(self, typed_lines=typed), text, covered

    def _sources(self, position: int, lines: "pd.Index[int]") -> Indices:
        """For each row, the row that holds its value in this column."""
        sources, free = np.arange(len(lines)), 0
        for merge in sorted(merge for merge in self.merges if merge.position == position):
            first, end = lines.searchsorted([merge.first_line, merge.last_line + 1]).tolist()
            if free <= first < end and lines[first] == merge.first_line:
                sources[first:end], free = first, end
        return sources

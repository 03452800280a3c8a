"""One table of a file. Every kind of file becomes this, so all are read by the same code."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import Flags, Indices
from data.table import ReadOptions


class Merge(NamedTuple):
    """A cell of a workbook that reaches down over several rows."""

    position: int
    first_line: int
    last_line: int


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

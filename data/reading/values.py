"""One column of text cells as numbers or as labels, with a note on whatever that took."""

from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Flags, Floats
from core.columns import label_of
from data.phrases import counted, named, on_lines, quoted
from data.table import CATEGORY, NUMBER

from .labels import merge_spellings
from .numbers import (
    MISSING,
    OTHER_MARK,
    SIGNS,
    common_unit,
    means_no_number,
    parse,
    parse_plain,
    without_signs,
)

BOUND = r"^(?:[<>≤≥]=? ?)(.*[0-9])$|^(.*[0-9]) ?\+$"  # 3+ or <0.5
FEW_VALUES = 12


class ColumnReader:
    """Works on the distinct spellings, of which most columns have few."""

    def __init__(self, name: str, cells: "pd.Series[str]", notes: list[str]) -> None:
        self.name, self.cells, self.notes = name, cells, notes
        self.codes, distinct = pd.factorize(cells)
        self.written = pd.Series(distinct, dtype="str")
        self.spellings = self.written.str.strip()
        self.counts = np.bincount(self.codes).astype(float)

    def note(self, which: Flags, what: str, examples: bool = True) -> None:
        if which.any():
            lines = self.cells.index[which[self.codes]]
            shown = f"{named(self.spellings[which].unique().tolist())}; " if examples else ""
            cells = counted(len(lines), "cell")
            self.notes.append(
                f"In {quoted(self.name)}, {what}: {cells} ({shown}{on_lines(lines)})."
            )

    def numbers(self, decimal: str, insist: bool) -> Floats | None:
        """None if the words in the column are real levels rather than strays."""
        unit = common_unit(self.cells)
        bare = without_signs(self.spellings.str.removesuffix(unit) if unit else self.spellings)
        values, others = parse(bare, decimal), parse(bare, OTHER_MARK[decimal])
        if self.counts[np.isnan(others)].sum() < self.counts[np.isnan(values)].sum():
            values, others, decimal = others, values, OTHER_MARK[decimal]
            odd_mark = bare.str.contains(decimal, regex=False).to_numpy(bool) & ~np.isnan(values)
        else:
            odd_mark = np.zeros(len(bare), dtype=bool)
        mixed = np.isnan(values) & ~np.isnan(others)
        values = np.where(mixed, others, values)
        absent = means_no_number(self.spellings)
        words = np.isnan(values) & ~absent
        bounds = np.full(len(bare), np.nan)
        if words.any():
            bounds[words] = parse(bare[words].str.replace(BOUND, r"\1\2", regex=True), decimal)
        is_bound = ~np.isnan(bounds)
        if not insist and not self._are_strays(words, is_bound, values):
            return None
        read = ~np.isnan(values)
        grouped = bare.str.contains(f"[^-+0-9eE{decimal}]").to_numpy(bool) & read & ~mixed
        self.note(odd_mark | mixed, "the decimal mark differs from the rest of the file")
        self.note(grouped, "thousands separators were removed", examples=False)
        signed = self.spellings.str.contains(SIGNS).to_numpy(bool) & read
        self.note(signed, "currency or percent signs were removed", examples=False)
        self.note(read & bool(unit), f"the unit {quoted(unit)} was removed", examples=False)
        self.note(is_bound, "a bound was read as its number")
        self.note(absent & (self.spellings != "").to_numpy(bool), "marks count as missing")
        self.note(words & ~is_bound, "words among the numbers count as missing")
        return np.where(is_bound, bounds, values)[self.codes]

    def _are_strays(self, words: Flags, is_bound: Flags, values: Floats) -> bool:
        numbers, strays = self.counts[~np.isnan(values)].sum(), self.counts[words].sum()
        if not strays:
            return numbers > 0
        if len(np.unique(values[~np.isnan(values)])) > FEW_VALUES:
            kinds_of_word = np.count_nonzero(words & ~is_bound)
            return bool(strays <= numbers / 5 or (kinds_of_word <= 3 and strays <= numbers))
        # Among a few values, 3+ or a word that keeps coming back is one more level.
        is_level = is_bound | (self.spellings.str.lower() == "none").to_numpy(bool)
        is_level |= self.counts >= max(3, numbers / 50)
        return not (words & is_level).any() and strays <= max(min(2, numbers / 3), numbers / 20)

    def labels(self) -> Any:
        absent = self.spellings.isin(MISSING).to_numpy(bool)
        self.note(absent & (self.spellings != "").to_numpy(bool), "marks count as missing")
        merged = merge_spellings(self.spellings, self.counts).where(~absent)
        if merged.nunique() < np.count_nonzero(~absent):
            respelled = (merged != self.written).to_numpy(bool) & merged.duplicated(
                keep=False
            ).to_numpy()
            self.note(respelled & ~absent, "other spellings of the same label were merged")
        return merged.array.take(self.codes)


def read_column(
    name: str,
    cells: "pd.Series[str]",
    kind: str | None,
    numeric: bool,
    decimal: str,
    notes: list[str],
) -> Any:
    """`kind` is the visitor's choice; `numeric` says that a sample was mostly numbers."""
    if kind == NUMBER or numeric or common_unit(cells):
        said: list[str] = []
        values = _plain(name, cells, said) if decimal == "." else None
        if values is None:
            values = ColumnReader(name, cells, said).numbers(decimal, insist=kind == NUMBER)
        if values is not None and kind != CATEGORY:
            notes += said
            return values
        if values is not None and not any("words among" in note for note in said):
            return numbers_as_labels(values)
    return ColumnReader(name, cells, notes).labels()


def _plain(name: str, cells: "pd.Series[str]", notes: list[str]) -> Floats | None:
    values = parse_plain(cells)
    if values is not None and (absent := np.isnan(values)).any():
        marks = ColumnReader(name, cells[absent], notes)
        marks.note((marks.spellings != "").to_numpy(bool), "marks count as missing")
    return values


def numbers_as_labels(values: Floats) -> Any:
    codes, distinct = pd.factorize(values)
    return pd.array([label_of(value) for value in distinct], dtype="str").take(
        codes, allow_fill=True
    )

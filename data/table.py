"""A file once it has been read, and the ways in which a visitor can overrule the reader."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

NUMBER, CATEGORY = "number", "category"
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma", " ": "spaces"}
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp932": "Shift JIS",
    "gb18030": "GB 18030",
    "cp949": "Windows-949",
    "big5": "Big5",
}
# The guesses about a column that `ReadOptions.as_written` can turn off. A missing mark is
# "mark" and its number, so that a link need not hold the mark itself.
NUMBERS, SPELLINGS, MERGED, TICKS, MARK = "numbers", "spellings", "merged", "ticks", "mark"
GUESS = f"{NUMBERS}|{SPELLINGS}|{MERGED}|{TICKS}|{MARK}[0-9]+"


@dataclass(frozen=True)
class ReadOptions:
    """None leaves the choice to the reader."""

    separator: str | None = None
    decimal: str | None = None
    header_line: int | None = None  # 0: the file has no header
    encoding: str | None = None
    sheet: str | None = None
    kinds: tuple[tuple[str, str], ...] = ()  # (column, NUMBER or CATEGORY)
    header_rows: int | None = None  # 1, or 2 if the names are made from two lines
    keep_rows: tuple[int, ...] = ()  # lines that are data, whatever they look like
    skip_rows: tuple[int, ...] = ()
    as_written: tuple[tuple[str, str], ...] = ()  # (column, a guess that is not to be made)
    names: tuple[tuple[str, str], ...] = ()  # (a column's name in the file, the name to use)


class Guess(NamedTuple):
    """Something that the reader did of its own accord, and how to undo it."""

    note: str
    undo: str  # the words on the button
    option: str  # the field of ReadOptions that undoes it
    entries: tuple[Any, ...]  # by gaining these
    cells: "pd.Series[str] | None" = None  # what was written in the cells that it changed, by line

    def undoing(self, options: ReadOptions) -> dict[str, Any]:
        return {self.option: (*getattr(options, self.option), *self.entries)}


@dataclass(frozen=True)
class Form:
    """How a column was written. A model keeps this, so that scoring has nothing to guess."""

    decimal: str = "."
    units: tuple[str, ...] = ()
    scaled: bool = False  # M and B stand for millions and billions
    spellings: dict[str, str] = field(default_factory=dict)  # as written: as read
    subheadings: tuple[str, ...] = ()  # its cells between the header and the first row
    fill_merged: bool = True


class Skipped(NamedTuple):
    reasons: "pd.Series[str]"  # by line
    cells: pd.DataFrame  # as written, by line; empty rows may be absent


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # numeric columns numeric, missing cells NaN, labels cleaned
    left_out: dict[str, str]  # columns that are not features by default, each with the reason
    notes: list[str]  # everything that was skipped, merged or guessed
    lines: "pd.Index[int]"  # each row's line in the file
    read_as: ReadOptions
    sheets: tuple[str, ...]
    skipped: Skipped
    guesses: list[Guess]  # the notes that can be undone
    forms: dict[str, Form]
    file_names: dict[str, str]  # each column's name in the file, by the name in use
    has_pixels: bool = False  # its features are those of a picture

    def is_numeric(self, name: str) -> bool:
        return self.frame[name].dtype.kind == "f"

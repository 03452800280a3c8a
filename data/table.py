"""A file once it has been read, and the ways in which a visitor can overrule the reader."""

from dataclasses import dataclass, field

import pandas as pd

NUMBER, CATEGORY = "number", "category"
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma", " ": "spaces"}
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}


@dataclass(frozen=True)
class ReadOptions:
    """None leaves the choice to the reader."""

    separator: str | None = None
    decimal: str | None = None
    header_line: int | None = None  # 0: the file has no header
    encoding: str | None = None
    sheet: str | None = None
    kinds: tuple[tuple[str, str], ...] = ()  # (column, NUMBER or CATEGORY)


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # numeric columns numeric, missing cells NaN, labels cleaned
    left_out: dict[str, str]  # columns that are not features by default, each with the reason
    notes: list[str]  # everything that was skipped, merged or guessed
    lines: "pd.Index[int]"  # each row's line in the file
    read_as: ReadOptions = field(default_factory=ReadOptions)
    sheets: tuple[str, ...] = ()

    def is_numeric(self, name: str) -> bool:
        return self.frame[name].dtype.kind == "f"

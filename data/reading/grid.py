"""Bytes to a Table, in a short line of steps. Each step adds its notes to one list."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import pandas as pd

from core import InputError
from core.arrays import Flags
from data.limits import limits, refuse_above
from data.phrases import counted, listed, quoted
from data.table import ENCODINGS, SEPARATORS, ReadOptions, Table

from .cells import read_cells
from .dialect import find_dialect, head_of
from .header import find_layout, unique_names
from .numbers import classify_table, find_decimal_mark, mostly_numbers
from .stray_rows import drop_stray_rows, keep_every_case
from .text import decode, is_workbook, open_workbook, sheet_as_text
from .values import read_column

SAMPLE_CELLS = 6_000


class Grid(NamedTuple):
    """The table's cells as they were written, before any is taken for a number or a label."""

    text: pd.DataFrame
    numeric: Flags  # for each column: is it mostly numbers?
    notes: list[str]
    read_as: ReadOptions
    sheets: tuple[str, ...] = ()


def read_file(raw: bytes, name: str, options: ReadOptions) -> Table:
    grid = read_grid(raw, name, options)
    frame = _read_columns(grid, dict(options.kinds))
    return Table(frame, {}, grid.notes, grid.text.index, grid.read_as, grid.sheets)


def read_grid(raw: bytes, name: str, options: ReadOptions, to_score: bool = False) -> Grid:
    """A file `to_score` may have one column, and keeps every row that could be a case."""
    refuse_above(limits().megabytes, len(raw) / 1e6, "The file", "MB")
    if is_workbook(raw):
        return _read_workbook(raw, options, to_score)
    if not raw or raw.isspace():
        raise InputError(f"The file {quoted(name)} is empty.")
    text, encoding = decode(raw, options.encoding)
    if text[:200].lstrip().lower().startswith(("{", "[{", "[\n", "<?xml", "<!doctype", "<html")):
        raise InputError("This looks like JSON, XML or a web page, not a table. Save it as CSV.")
    grid = _read_text(text, replace(options, encoding=encoding), to_score)
    separator = grid.read_as.separator or ","
    if (encoding, separator) != ("utf_8", ","):
        marks = SEPARATORS.get(separator, separator).removesuffix("s") + "s"
        grid.notes.insert(0, f"Read as {ENCODINGS[encoding]} text, separated by {marks}.")
    return grid


def _read_columns(grid: Grid, kinds: dict[str, str]) -> pd.DataFrame:
    """Side by side, since Arrow does the work outside Python's lock."""
    decimal = grid.read_as.decimal or "."

    def read(name: str, numeric: bool) -> tuple[Any, list[str]]:
        notes: list[str] = []
        return read_column(name, grid.text[name], kinds.get(name), numeric, decimal, notes), notes

    with ThreadPoolExecutor(4 if len(grid.text) > 20_000 else 1) as pool:
        columns, notes = zip(*pool.map(read, grid.text.columns, grid.numeric), strict=True)
    grid.notes.extend(chain.from_iterable(notes))
    return pd.DataFrame(dict(zip(grid.text.columns, columns, strict=True)), copy=False)


def _read_workbook(raw: bytes, options: ReadOptions, to_score: bool) -> Grid:
    """The chosen sheet, or else the first that holds a table."""
    errors = []
    with open_workbook(raw) as sheets:
        for title in [options.sheet] if options.sheet in sheets else sheets:
            chosen = replace(options, sheet=title, separator=",")
            text = sheet_as_text(sheets[str(title)])
            try:
                grid = _read_text(text, chosen, to_score)
            except InputError as error:
                errors.append(InputError(f"Sheet {quoted(title)}: {error}"))
                continue
            if len(sheets) > 1:
                grid.notes.insert(0, f"Read the sheet {quoted(title)}, one of {len(sheets)}.")
            return grid._replace(sheets=tuple(sheets))
    raise errors[0] if errors else InputError("The workbook has no sheets.")


def _read_text(text: str, options: ReadOptions, to_score: bool) -> Grid:
    notes: list[str] = []
    head = head_of(text)
    dialect = find_dialect(head, options.separator)
    layout = find_layout(list(dialect.records(head)), options.header_line, notes)
    cells = read_cells(text, dialect, layout, notes)
    sample = _sample(cells.text)
    numeric = mostly_numbers(classify_table(sample))
    if to_score:
        rows = keep_every_case(cells, layout.names, numeric, notes)
    else:
        rows = drop_stray_rows(cells, layout.names, numeric, notes)
    rows = _drop_empty_columns(rows, layout.names, notes)
    if rows.shape[1] < (1 if to_score else 2) or (
        dialect.separator == " " and _is_prose(cells.short_lines, rows)
    ):
        raise InputError(
            "This is not a table: no comma, semicolon, tab, pipe or space divides its lines "
            "evenly into two or more columns."
        )
    numeric = numeric[rows.columns]
    names = {position: layout.names[position] for position in map(int, rows.columns)}
    rows = rows.set_axis(unique_names(names, layout.header_line > 0, notes), axis=1)
    numbers = sample.loc[[line in rows.index for line in sample.index], list(names)].loc[:, numeric]
    decimal = options.decimal or find_decimal_mark(numbers, dialect.separator, notes)
    if decimal == "," and not options.decimal:
        notes.append("The comma was read as the decimal mark.")
    found = replace(
        options, separator=dialect.separator, decimal=decimal, header_line=layout.header_line
    )
    return Grid(rows, numeric, notes, found)


def _sample(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.iloc[:: max(1, len(rows) // max(200, SAMPLE_CELLS // rows.shape[1]))]


def _is_prose(short_lines: list[int], rows: pd.DataFrame) -> bool:
    """Spaces cannot show an empty cell, so a table that uses them has rows of one length."""
    return len(short_lines) > len(rows) / 5


def _drop_empty_columns(rows: pd.DataFrame, names: list[str], notes: list[str]) -> pd.DataFrame:
    """Only those without a name: a named one stays, to be seen on the Data page."""
    unnamed = [position for position, name in enumerate(names) if not name]
    empty = [position for position in unnamed if (rows[position].str.strip() == "").all()]
    if empty:
        places = listed((position + 1 for position in empty), len(empty))
        notes.append(
            f"Removed {counted(len(empty), 'column')} with no name or values (at {places})."
        )
    return rows.drop(columns=empty)

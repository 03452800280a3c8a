"""The rows of the table as cells of text, each row labelled with its line in the file."""

import csv
import io
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from core import InputError
from data.limits import refuse_large_table
from data.phrases import counted, on_lines, skipped

from .dialect import Dialect
from .header import Layout

END = "\ue000"  # a last line of our own: if it ends up inside a cell, a quote was left open


class Cells(NamedTuple):
    text: pd.DataFrame  # columns are numbered from 0
    short_lines: list[int]  # rows that had too few fields, and were padded
    long_lines: list[int]  # rows that had too many, and were skipped


def read_cells(text: str, dialect: Dialect, layout: Layout, notes: list[str]) -> Cells:
    width = len(layout.names)
    start = 0
    for _ in range(layout.first_line - 1):
        start = text.find("\n", start) + 1 or len(text)
    line_count = text.count("\n", start)
    refuse_large_table(line_count, width)
    if start == len(text):
        raise InputError("The file has a header but no rows.")
    padded_quotes = (
        text.find(dialect.quote, start) >= 0 and f"{dialect.separator} {dialect.quote}" in text
    )
    last_quotes = text.count(dialect.quote, text.rfind("\n", 0, -1) + 1)
    if dialect.separator != " " and not padded_quotes and last_quotes % 2 == 0:
        body = pa.py_buffer(text.encode()).slice(len(text[:start].encode()))
        cells = _parse_regular(body, dialect, width)
        if cells is not None and len(cells) == line_count:
            return Cells(cells.set_axis(pd.RangeIndex(line_count) + layout.first_line), [], [])
    return _read_ragged(text[start:], dialect, layout, notes)


def _parse_regular(body: pa.Buffer, dialect: Dialect, width: int) -> pd.DataFrame | None:
    """None unless every row has exactly `width` fields."""
    names = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            body,
            pyarrow.csv.ReadOptions(column_names=names, block_size=1 << 22),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.separator, quote_char=dialect.quote, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None
    return table.to_pandas().set_axis(range(width), axis=1)


def _read_ragged(body: str, dialect: Dialect, layout: Layout, notes: list[str]) -> Cells:
    """Go through the records one by one, and write them out again as regular ones."""
    width = len(layout.names)
    regular = io.StringIO()
    writer = csv.writer(regular, lineterminator="\n")
    lines, short, long, wrapped = [], [], [], []
    for line, last_line, fields in dialect.records(body + END, layout.first_line):
        if fields == [END]:
            continue
        if fields and fields[-1].rstrip().endswith(END):
            raise InputError(f"A quote on line {line} is never closed.")
        if "".join(fields[width:]).strip():
            long.append(line)
            continue
        if last_line > line:
            wrapped.append(line)
            fields = [field.replace("\n", " ") for field in fields]
        if len(fields) < width and any(layout.names[len(fields) :] if layout.header_line else "x"):
            short.append(line)
        lines.append(line)
        writer.writerow(fields[:width] + [""] * (width - len(fields)))
    if len(long) > max(1, len(lines) / 10):
        raise InputError(
            f"{counted(len(long), 'row')} have more than the table's {counted(width, 'field')} "
            f"({on_lines(long)}). Cells may hold the separator without quotes, or this may not "
            "be a table."
        )
    notes += skipped("row", long, f" with more than {counted(width, 'field')}")
    if wrapped:
        notes.append(
            f"A quoted cell runs over several lines, and was joined up ({on_lines(wrapped)})."
        )
    cells = _parse_regular(pa.py_buffer(regular.getvalue().encode()), Dialect(",", '"'), width)
    if cells is None:
        raise InputError("The file has no rows that fit a table.")
    return Cells(cells.set_axis(lines), short, long)

"""The rows under the header as cells of text, each row labelled with its line in the file."""

import csv
import io
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from core import InputError
from core.cancelling import chance_to_cancel, with_chances_to_cancel
from data.limits import is_large_table, limits, refuse_above, refuse_large_table
from data.phrases import on_lines

from .dialect import Dialect
from .header import Layout

MOST_EMPTY_LINES = 1_100_000  # beyond double spacing; a spreadsheet has about this many rows
MANY_COLUMNS = 16
END = "\ue000"  # a last line of our own: if it ends up inside a cell, a quote was left open


class Cells(NamedTuple):
    text: pd.DataFrame  # columns are numbered from 0
    empty_lines: list[int]  # which `text` lacks; it may hold other empty rows
    short_lines: list[int]  # rows with too few fields, which were padded
    long_lines: list[int]  # rows with too many, whose last cell holds the rest


def read_cells(text: str, dialect: Dialect, layout: Layout, notes: list[str]) -> Cells:
    width = len(layout.names)
    start = 0
    for _ in range(layout.first_line - 1):
        start = text.find("\n", start) + 1 or len(text)
    if start == len(text):
        raise InputError("The file has a header but no rows.")
    chance_to_cancel()
    line_count = text.count("\n", start)
    refuse_above(2 * limits().rows + MOST_EMPTY_LINES, line_count, "The file", "lines")
    padded_quotes = (
        text.find(dialect.quote, start) >= 0 and f"{dialect.separator} {dialect.quote}" in text
    )
    last_quotes = text.count(dialect.quote, text.rfind("\n", 0, -1) + 1)
    is_plain = dialect.separator != " " and not padded_quotes and last_quotes % 2 == 0
    if is_plain and not is_large_table(line_count, width):
        body = pa.py_buffer(text.encode()).slice(len(text[:start].encode()))
        cells = _parse_regular(body, dialect, width)
        if cells is not None and len(cells) == line_count:
            return Cells(cells.set_axis(pd.RangeIndex(line_count) + layout.first_line), [], [], [])
    return _read_ragged(text[start:], dialect, layout, notes)


def fitted(fields: list[str], width: int, separator: str) -> list[str]:
    """Exactly `width` fields, with nothing lost."""
    if "".join(fields[width:]).strip():
        return [*fields[: width - 1], separator.join(fields[width - 1 :])]
    return fields[:width] + [""] * (width - len(fields))


def _parse_regular(body: pa.Buffer, dialect: Dialect, width: int) -> pd.DataFrame | None:
    """None unless every row has exactly `width` fields."""
    names = [str(position) for position in range(width)]
    plain = pa.schema(dict.fromkeys(names, pa.large_string()))
    # For each column of plain text, Arrow reserves as much address space as the whole file has,
    # and the system's allocator cannot use it again. A column of coded text needs no such reserve.
    coded = dict.fromkeys(names, pa.dictionary(pa.int32(), pa.large_string()))
    try:
        batches = pyarrow.csv.open_csv(
            body,
            pyarrow.csv.ReadOptions(column_names=names, block_size=1 << 22),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.separator, quote_char=dialect.quote, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=coded if width > MANY_COLUMNS else plain),
        )
        parts = [batch.cast(plain) for batch in with_chances_to_cancel(batches)]
    except pa.ArrowInvalid:
        return None
    return pa.Table.from_batches(parts, plain).to_pandas().set_axis(range(width), axis=1)


def _read_ragged(body: str, dialect: Dialect, layout: Layout, notes: list[str]) -> Cells:
    """Go through the records one by one, and write them out again as regular ones."""
    width = len(layout.names)
    needed = max((place + 1 for place, name in enumerate(layout.names) if name), default=width)
    regular = io.StringIO()
    writer = csv.writer(regular, lineterminator="\n")
    lines: list[int] = []
    empty, short, long, wrapped = [], [], [], []
    for line, last_line, fields in dialect.records(body + END, layout.first_line):
        chance_to_cancel()
        if fields == [END]:
            continue
        if not "".join(fields).strip():
            empty.append(line)
            continue
        if fields[-1].rstrip().endswith(END):
            raise InputError(f"A quote on line {line} is never closed.")
        if last_line > line:
            wrapped.append(line)
            fields = [field.replace("\n", " ") for field in fields]
        if len(fields) < needed:
            short.append(line)
        elif "".join(fields[width:]).strip():
            long.append(line)
        lines.append(line)
        writer.writerow(fitted(fields, width, dialect.separator))
        if len(lines) % 1000 == 0 and is_large_table(len(lines), width):
            refuse_large_table(body.count("\n") - len(empty), width)
    refuse_large_table(len(lines), width)
    if wrapped:
        notes.append(
            f"A quoted cell runs over several lines, and was read as one cell "
            f"({on_lines(wrapped)})."
        )
    if not lines:
        return Cells(pd.DataFrame(columns=range(width), dtype="str"), empty, [], [])
    cells = _parse_regular(pa.py_buffer(regular.getvalue().encode()), Dialect(",", '"'), width)
    if cells is None:
        raise InputError("The file has no rows that fit a table.")
    return Cells(cells.set_axis(lines), empty, short, long)

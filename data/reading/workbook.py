"""The sheets of an .xlsx workbook, each as the CSV that Excel would save, and what that loses."""

import csv
import datetime
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from core import InputError
from core.cancelling import chance_to_cancel
from data.limits import limits, refuse_above, refuse_large_table
from data.phrases import counted, listed, on_lines, quoted
from data.table import ReadOptions

from .numbers import COMMON_UNITS
from .packing import unpacked_size
from .sheet import Merge, Sheet

LAST_ROW = 1_048_576
LONGEST_GAP = 100  # more empty rows than this are not rows of the table

# openpyxl's quick reader spends time on every formatted cell, and tells nothing of merged cells,
# hidden rows or formulas. So these are looked for in the sheet's XML.
EMPTY_CELL = r'<(?:\w+:)?c r="[^>]*(?:/>|>(?:<v ?/>|<v></v>)?</(?:\w+:)?c>)'
EMPTY_ROW = r'<(?:\w+:)?row r="[^>]*(?:/>|></(?:\w+:)?row>)'
MERGED = rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"'
HIDDEN_ROW = rb'row (?=[^<>]*hidden="[1t])[^<>]*?\br="(\d{1,7})"'
HIDDEN_COLUMN = rb'col [^<>]*hidden="[1t]'
UNSAVED = rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'


def read_workbook(raw: bytes, options: ReadOptions) -> Iterator[Sheet]:
    """The chosen sheet, or else each in turn, visible ones first."""
    import openpyxl  # slow to import, and most visitors never need it

    refuse_above(
        limits().workbook_megabytes, unpacked_size(raw) / 1e6, "The workbook", "MB unpacked"
    )
    with _reporting_damage():
        lean = _without_empty_cells(raw)
        book = openpyxl.load_workbook(lean, read_only=True, data_only=True)
        by_sight = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
    sheets: dict[str, Any] = {sheet.title: sheet for sheet in by_sight}
    if not sheets:
        raise InputError("The workbook has no sheets.")
    for title in [options.sheet] if options.sheet in sheets else sheets:
        with _reporting_damage():
            text, typed = _as_text(sheets[str(title)])
            xml = zipfile.ZipFile(lean).read(sheets[str(title)]._worksheet_path)
            notes, merges = _what_is_hidden(xml), _merges(xml)
        if len(sheets) > 1:
            notes.insert(0, f"Read the sheet {quoted(title)}, one of {len(sheets)}.")
        chosen = replace(options, sheet=title, separator=",")
        yield Sheet(text, chosen, notes, tuple(sheets), typed, merges)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # a damaged workbook can fail in the zip, XML or cell reader
        raise InputError("This file is damaged, or is not an .xlsx workbook.") from error


def _without_empty_cells(raw: bytes) -> io.BytesIO:
    with (
        zipfile.ZipFile(io.BytesIO(raw)) as book,
        zipfile.ZipFile(out := io.BytesIO(), "w") as lean,
    ):
        for name in dict.fromkeys(book.namelist()):
            xml = book.read(name)
            if b"sheetData" in xml:
                for empty in (EMPTY_CELL, EMPTY_ROW):
                    xml = pc.replace_substring_regex(pa.scalar(xml, pa.large_binary()), empty, "")
                    xml = xml.as_py()
                    chance_to_cancel()
                values = sum(xml.count(end) for end in (b"v>", b"t>", b"f>"))
                if xml.count(b"<") > 200_000 + 20 * values:
                    raise InputError(
                        "The workbook is mostly empty cells. Copy the table to a new workbook, or "
                        "save it as CSV."
                    )
            lean.writestr(name, xml)
    return out


def _as_text(sheet: Any) -> tuple[str, dict[int, list[int]]]:
    """The text, and for each column the lines on which it has a number."""
    rows: dict[int, list[str]] = {}
    typed, width, size = defaultdict(list), 0, 0
    sheet.reset_dimensions()  # the size that a sheet claims is often wrong
    for line, row in enumerate(sheet.iter_rows(), 1):
        chance_to_cancel()
        refuse_above(LAST_ROW, line, "The sheet", "rows")
        if not row:
            continue
        refuse_large_table(len(rows), width := max(width, len(row)))
        rows[line] = [_as_written(cell) for cell in row]
        size += sum(map(len, rows[line]))
        refuse_above(limits().workbook_megabytes, size / 1e6, "The sheet", "MB of text")
        for position, cell in enumerate(row):
            if type(cell.value) in (int, float):
                typed[position].append(line)
    out, last = io.StringIO(), 0
    writer = csv.writer(out, lineterminator="\n")
    for line, cells in rows.items():
        chance_to_cancel()
        gap = line - last - 1
        out.write(("," * (width - 1) + "\n") * gap if gap <= LONGEST_GAP else "\n" * gap)
        writer.writerow(cells + [""] * (width - len(cells)))
        last = line
    return out.getvalue() or "\n", dict(typed)


def _as_written(cell: Any) -> str:
    value = cell.value
    if type(value) in (int, float):
        is_percent, zeros, unit = _number_format(cell.number_format)
        if is_percent:
            return f"{Decimal(repr(value)).scaleb(2):f}%"
        return repr(value).removesuffix(".0").zfill(zeros) + unit
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else " ".join(str(value).splitlines())


@lru_cache(maxsize=256)
def _number_format(code: str) -> tuple[bool, int, str]:
    """Whether it shows hundredths as percent, how many digits it pads to, and its unit."""
    active = re.sub(r'"[^"]*"|[\\_*].|\[[^]]*]', "", code)
    shown = re.sub(r'\[\$([^]-]*)[^]]*]|\[[^]]*]|[_*].|["\\]', r"\1", code.split(";")[0])
    unit = re.sub(r"General|[0#?.,\s]", "", shown)
    is_in_thousands = re.search(r"[0#],(?![0#])", active)  # then its "k" is no unit of the value
    is_known = re.fullmatch(f"[$€£¥₹]|{COMMON_UNITS}", unit) and not is_in_thousands
    zeros = len(code) if re.fullmatch("0{2,20}", code) else 0
    return "%" in active, zeros, f" {unit}" if is_known else ""


def _merges(xml: bytes) -> list[Merge]:
    from openpyxl.utils import column_index_from_string

    return [
        Merge(column_index_from_string(column.decode()) - 1, int(first), int(last))
        for column, first, last in re.findall(MERGED, xml)
        if first != last
    ]


def _what_is_hidden(xml: bytes) -> list[str]:
    notes = []
    if lines := [int(line) for line in re.findall(HIDDEN_ROW, xml)]:
        rows = counted(len(lines), "hidden row")
        notes.append(f"The sheet has {rows}, read like any other ({on_lines(lines)}).")
    if re.search(HIDDEN_COLUMN, xml):
        notes.append("The sheet has hidden columns, which were read like any other.")
    if places := [place.decode() for place in re.findall(UNSAVED, xml)]:
        notes.append(
            f"The sheet has {counted(len(places), 'formula')} with no saved value, read as missing "
            f"({listed(places, len(places))}). To get the values, open it in Excel and save it."
        )
    return notes

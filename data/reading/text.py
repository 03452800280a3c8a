"""The bytes of a text file or a workbook as delimited text."""

import csv
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import charset_normalizer

from core import InputError
from data.limits import limits, refuse_above, refuse_large_table
from data.table import ENCODINGS

OTHER_FORMATS = {b"\xd0\xcf\x11\xe0": "an old or locked Excel workbook", b"%PDF": "a PDF"}


def decode(raw: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with a plain line end after each line, and the encoding that it was in."""
    for start, kind in OTHER_FORMATS.items():
        if raw.startswith(start):
            raise InputError(f"This is {kind}, not a table that can be read. Save it as CSV.")
    allowed = [encoding] if encoding else list(ENCODINGS)
    matches = charset_normalizer.from_bytes(raw, cp_isolation=allowed, threshold=1.0)
    # A table is not prose, so the order of ENCODINGS ranks them better than a language score.
    best = min(matches, key=lambda match: allowed.index(match.encoding), default=None)
    if best is None or "\0" in str(best):
        expected = " or ".join(ENCODINGS.get(name, name) for name in allowed)
        raise InputError(f"This file is not a table: it is not text in {expected}.")
    text = str(best)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.endswith("\n") or text.endswith("\n\n"):  # checked first, to spare a large copy
        text = text.rstrip("\n\x1a") + "\n"
    return text.lstrip("\ufeff"), best.encoding


def is_workbook(raw: bytes) -> bool:
    return raw.startswith(b"PK\x03\x04")


@contextmanager
def open_workbook(raw: bytes) -> Iterator[dict[str, Any]]:
    """The sheets by name, visible ones first."""
    import openpyxl  # slow to import, and most visitors never need it

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist())
        refuse_above(limits().workbook_megabytes, unpacked / 1e6, "The workbook", "MB unpacked")
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        yield {sheet.title: sheet for sheet in sheets}
    except InputError:
        raise
    except Exception as error:  # a damaged workbook can fail in the zip, XML or cell reader
        raise InputError("This file is damaged, or is not an .xlsx workbook.") from error


def sheet_as_text(sheet: Any) -> str:
    """Comma-separated, with one line for each row of the sheet, so that line numbers match."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    sheet.reset_dimensions()  # the size that a sheet claims is often wrong
    widest = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True)):
        cells = ["" if cell is None else " ".join(str(cell).splitlines()) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        widest = max(widest, len(cells))
        refuse_large_table(number, widest if cells else 0)
        refuse_above(limits().workbook_megabytes, out.tell() / 1e6, "The sheet", "MB of text")
        writer.writerow(cells + [""] * (widest - len(cells)) if cells else [])
    return out.getvalue().rstrip("\n") + "\n"

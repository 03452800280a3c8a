"""Any file that can be read, as one or more sheets."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import TypeVar

from core import InputError
from core.cancelling import chance_to_cancel
from data.phrases import quoted
from data.table import ENCODINGS, ReadOptions

from .packing import is_workbook, unpack
from .sheet import Sheet
from .text import decode, detect_encoding
from .workbook import read_workbook

Result = TypeVar("Result")


class SheetError(InputError):
    """No table was found. `sheets` are all the workbook's, so that another can be chosen."""

    def __init__(self, message: str, sheets: tuple[str, ...]) -> None:
        super().__init__(message)
        self.sheets = sheets


def sheets_of(
    raw: bytes, name: str, options: ReadOptions, encodings: Collection[str] = ENCODINGS
) -> Iterator[Sheet]:
    raw = unpack(raw)
    if is_workbook(raw):
        yield from read_workbook(raw, options)
        return
    if not raw or raw.isspace():
        raise InputError(f"The file {quoted(name)} is empty.")
    encoding = options.encoding or detect_encoding(raw, encodings)
    chance_to_cancel()
    text, notes = decode(raw, encoding), []
    if raw.isascii() and not options.encoding and not encoding.startswith("utf"):
        encoding = "utf_8"  # plain ASCII is the same in all, and this name needs no note
    if "\ufffd" in text:
        notes.append("Some characters could not be read, and show as \ufffd. Try another encoding.")
    yield Sheet(text, replace(options, encoding=encoding, sheet=None), notes)


def first_readable(sheets: Iterator[Sheet], read: Callable[[Sheet], Result]) -> Result:
    """If no sheet can be read, the error is that of the largest: the others may be cover sheets."""
    failures = []
    for sheet in sheets:
        try:
            return read(sheet)
        except InputError as error:
            if not sheet.titles:
                raise
            causes = [note for note in sheet.notes if not note.startswith("Read the sheet")]
            message = " ".join([f"Sheet {quoted(sheet.options.sheet)}: {error}", *causes])
            failures.append((sheet.text.count("\n"), message, sheet.titles))
    raise SheetError(*max(failures)[1:])

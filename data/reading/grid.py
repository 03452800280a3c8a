"""Bytes to a Table, in a short line of steps."""

from dataclasses import replace

import numpy as np
import pandas as pd

from core import InputError
from core.arrays import Flags
from data.phrases import counted, listed, named, on_lines, quoted
from data.side_by_side import side_by_side
from data.table import ENCODINGS, MERGED, SEPARATORS, Form, Guess, ReadOptions, Skipped, Table

from . import stray_rows
from .cells import Cells, fitted, read_cells
from .dialect import Dialect, Record, find_dialect, head_of
from .header import Layout, find_layout, tidy_name, unique_names
from .numbers import classify_table, find_decimal_mark, mostly_numbers
from .opening import first_readable, sheets_of
from .sheet import Sheet, outline_of
from .stray_rows import ABOVE, CHOSEN, SECOND_HEADER, SUBHEADING, with_reason
from .values import Read, Written, read_column

SAMPLE_CELLS = 6_000
NOT_A_TABLE = (
    "This is not a table: no comma, semicolon, tab, pipe or space divides its lines evenly into "
    "two or more columns."
)


def read_file(raw: bytes, name: str, options: ReadOptions) -> Table:
    return first_readable(sheets_of(raw, name, options), _read_sheet)


def _read_sheet(sheet: Sheet) -> Table:
    options, head = sheet.options, head_of(sheet.text)
    dialect = find_dialect(head, options.separator)
    notes = [*sheet.notes, *_describe_text(sheet, dialect)]
    records = dialect.filled_records(head)
    layout = find_layout(records, options, notes)
    cells = read_cells(sheet.text, dialect, layout, notes)
    _refuse_misfit(cells)
    file_names, given = unique_names(layout.names), dict(options.names)
    names = unique_names([given.get(name, name) for name in file_names])
    unfilled = [p for p, name in enumerate(names) if (name, MERGED) in options.as_written]
    numeric = mostly_numbers(classify_table(_sample(cells.text)))
    sheet = replace(sheet, merges=sheet.merges or outline_of(cells.text, numeric))
    sheet, text, covered = sheet.fill_merged(cells.text, but=unfilled)

    rows, skipped = _choose_rows(
        cells._replace(text=text), records, layout, numeric, sheet, dialect
    )
    if padded := rows.index.intersection(cells.short_lines).tolist():
        notes.append(
            f"The last cells of {counted(len(padded), 'row')} are absent, and count as missing "
            f"({on_lines(padded)})."
        )
    positions = _choose_columns(rows, layout, file_names, notes)
    columns = {p: Written(names[p], rows[p], sheet.typed(p, rows.index)) for p in positions}
    decimal = options.decimal or _decimal_mark(
        [columns[p] for p in positions if numeric[p]], dialect, notes
    )
    subheadings = skipped.cells[
        skipped.reasons.loc[skipped.cells.index].isin([SECOND_HEADER, SUBHEADING])
    ]

    def read(position: int) -> Read:
        under = tuple(cell.strip() for cell in subheadings[position]) if len(subheadings) else ()
        form = Form(decimal, subheadings=under, fill_merged=position not in unfilled)
        return read_column(columns[position], numeric[position], form, options)

    read_columns = side_by_side(read, positions, len(rows))
    results = dict(zip((names[p] for p in positions), read_columns, strict=True))
    guesses = [
        *stray_rows.describe(skipped.reasons[skipped.reasons != CHOSEN]),
        *(_describe_merge(names[p], covered[p]) for p in positions if p in covered),
        *(guess for result in results.values() for guess in result.guesses),
    ]
    return Table(
        frame=pd.DataFrame({name: result.values for name, result in results.items()}, copy=False),
        left_out={},
        notes=notes + [guess.note for guess in guesses],
        lines=rows.index,
        read_as=as_read(options, dialect, layout, decimal),
        sheets=sheet.titles,
        skipped=Skipped(skipped.reasons, skipped.cells[positions].set_axis(list(results), axis=1)),
        guesses=guesses,
        forms={name: result.form for name, result in results.items()},
        file_names={names[p]: file_names[p] for p in positions},
    )


def as_read(
    options: ReadOptions, dialect: Dialect, layout: Layout, decimal: str | None
) -> ReadOptions:
    return replace(
        options,
        separator=dialect.separator,
        decimal=decimal,
        header_line=layout.header[0].line if layout.header else 0,
        header_rows=len(layout.header) or None,
    )


def _describe_text(sheet: Sheet, dialect: Dialect) -> list[str]:
    encoding, separator = sheet.options.encoding or "utf_8", dialect.separator
    if sheet.titles or (encoding, separator) == ("utf_8", ","):
        return []
    marks = SEPARATORS.get(separator, separator).removesuffix("s") + "s"
    return [f"Read as {ENCODINGS[encoding]} text, separated by {marks}."]


def _describe_merge(name: str, lines: "pd.Index[int]") -> Guess:
    note = (
        f"In {quoted(name)}, a value written once for several rows was given to each of them: "
        f"{counted(len(lines), 'cell')} ({on_lines(lines)})."
    )
    blanks = pd.Series("", lines, dtype="str")
    return Guess(note, "Leave them empty", "as_written", ((name, MERGED),), blanks)


def _refuse_misfit(cells: Cells) -> None:
    (count, width), long = cells.text.shape, cells.long_lines
    if len(long) > max(1, count / 11):
        raise InputError(
            f"{counted(len(long), 'row')} have more than the table's {counted(width, 'field')} "
            f"({on_lines(long)}). Cells may hold the separator without quotes, or this may not "
            "be a table."
        )


def _sample(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.iloc[:: max(1, len(rows) // max(200, SAMPLE_CELLS // rows.shape[1]))]


def _choose_rows(
    cells: Cells,
    records: list[Record],
    layout: Layout,
    numeric: Flags,
    sheet: Sheet,
    dialect: Dialect,
) -> tuple[pd.DataFrame, Skipped]:
    """Every line but the header's first ends up in one of the two."""
    width = len(layout.names)
    before = {
        record.line: fitted(record.fields, width, dialect.separator)
        for record in records
        if record.line < layout.first_line and record not in layout.header[:1]
    }
    second = [record.line for record in layout.header[1:]]
    found = pd.concat(
        [
            with_reason([line for line in before if line not in second], ABOVE),
            with_reason(second, SECOND_HEADER),
            stray_rows.find_stray_rows(cells, layout, numeric),
        ]
    )
    reasons = stray_rows.overruled(found, cells.text.index, sheet.options)
    before |= {line: [""] * width for line in set(cells.empty_lines) & set(sheet.options.keep_rows)}
    text = cells.text
    if before:
        text = pd.concat([pd.DataFrame(before, dtype="str").T, text]).sort_index()
    is_skipped = text.index.isin(reasons.index) if len(reasons) else np.zeros(len(text), bool)
    rows = text[~is_skipped] if is_skipped.any() else text
    if rows.empty:
        raise InputError("The file has a header but no rows.")
    # Spaces cannot show an empty cell, so a table that uses them has rows of one length.
    if dialect.separator == " " and len(cells.short_lines) > len(rows) / 5:
        raise InputError(NOT_A_TABLE)
    return rows, Skipped(reasons, text[is_skipped])


def _choose_columns(
    rows: pd.DataFrame, layout: Layout, names: list[str], notes: list[str]
) -> list[int]:
    """All but those with no name and no values. A named one stays, to be seen on the Data page."""
    unnamed = [position for position, name in enumerate(layout.names) if not name]
    empty = [position for position in unnamed if (rows[position].str.strip() == "").all()]
    if empty:
        places = listed((position + 1 for position in empty), len(empty))
        notes.append(
            f"Removed {counted(len(empty), 'column')} with no name or values (at {places})."
        )
    positions = [position for position in range(len(names)) if position not in empty]
    if len(positions) < 2:
        raise InputError(NOT_A_TABLE)
    changed = [names[p] for p in positions if names[p] != tidy_name(layout.names[p])]
    if changed and layout.header:
        notes.append(f"Empty or repeated column names were replaced by {named(changed)}.")
    return positions


def _decimal_mark(columns: list[Written], dialect: Dialect, notes: list[str]) -> str:
    """A workbook's own numbers have no say in it."""
    most = max(200, SAMPLE_CELLS // max(1, len(columns)))
    texts = (c.cells[~c.typed] if c.typed.any() else c.cells for c in columns)
    samples = [cells.iloc[:: max(1, len(cells) // most)] for cells in texts]
    decimal = find_decimal_mark(samples, dialect.separator, notes)
    if decimal == ",":
        notes.append("The comma was read as the decimal mark.")
    return decimal

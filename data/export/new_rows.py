"""The rows of a file that is to be scored. The model's column names find them; no row has a say."""

import re
from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from core import InputError
from data.limits import refuse_large_table
from data.phrases import counted, named, on_lines, quoted
from data.reading.cells import Cells, read_cells
from data.reading.dialect import Dialect, Record, find_dialect, head_of, possible_dialects
from data.reading.grid import as_read
from data.reading.header import ROW_NAMES, Layout, names_in, unique_names
from data.reading.labels import label_key
from data.reading.opening import first_readable, sheets_of
from data.reading.sheet import Sheet
from data.reading.stray_rows import repeats_of
from data.reading.values import Written
from data.table import ENCODINGS, Form, ReadOptions

from .predictor import Predictor

BY_POSITION, LETTER = r"column \d+", r"[^\W\d]"


class NewRows(NamedTuple):
    text: pd.DataFrame  # all the file's columns, as written
    columns: list[Written]  # the model's, in its order
    target: Written | None  # if the model has several classes, and the file has their column
    short_lines: list[int]
    long_lines: list[int]
    notes: list[str]
    read_as: ReadOptions
    sheets: tuple[str, ...]


def read_new_rows(predictor: Predictor, raw: bytes, name: str, options: ReadOptions) -> NewRows:
    sheets = sheets_of(raw, name, options, _encodings_for(predictor))
    return first_readable(sheets, lambda sheet: _read_sheet(predictor, sheet))


def _encodings_for(predictor: Predictor) -> list[str]:
    """Those that can spell the model's names and levels. A few rows are too little to tell by."""
    words = "".join(c.name + "".join(c.levels or ()) for c in predictor.model.columns)
    words += "".join(predictor.file_names.values())
    words += "".join(unit for form in predictor.forms.values() for unit in form.units)
    able = [name for name in ENCODINGS if words.encode(name, "replace").decode(name) == words]
    if words.isascii() or not any(name.startswith("cp125") for name in able):
        return able or list(ENCODINGS)
    return [name for name in able if name.startswith(("utf", "cp125"))]


def _read_sheet(predictor: Predictor, sheet: Sheet) -> NewRows:
    notes, wanted = list(sheet.notes), [column.name for column in predictor.model.columns]
    dialect, layout = _find_header(predictor, sheet, wanted, notes)
    refuse_large_table(0, len(layout.names))
    names = unique_names(layout.names)
    positions = _match_columns(predictor, wanted, names)
    cells = read_cells(sheet.text, dialect, layout, notes)
    forms = dict(zip(positions, map(predictor.form, wanted), strict=True))
    unfilled = [position for position, form in forms.items() if not form.fill_merged]
    of_target = _find_target(predictor, names, positions, notes)
    if of_target is not None and not predictor.form(predictor.target).fill_merged:
        unfilled.append(of_target)
    sheet, text, _ = sheet.fill_merged(_every_row(cells, sheet.text), but=unfilled)
    headers = [line for record in layout.header[:1] for line in repeats_of(record.fields, text)]
    headers += _subheadings(text, forms)
    if headers:
        text, lines = text.drop(headers), sorted(set(headers))
        notes.append(f"Skipped {counted(len(lines), 'more header line')} ({on_lines(lines)}).")
    if text.empty:
        raise InputError("The file has a header but no rows.")
    if layout.header and layout.header[0].line > 1:
        notes.append(f"The header is on line {layout.header[0].line}, and the rows start under it.")

    def written(name: str, position: int) -> Written:
        return Written(name, text[position], sheet.typed(position, text.index))

    columns = list(map(written, wanted, positions))
    target = None if of_target is None else written(predictor.target, of_target)
    shown = [p for p, name in enumerate(layout.names) if name or (text[p] != "").any()]
    text = text[shown].set_axis([names[position] for position in shown], axis=1)
    read_as = as_read(sheet.options, dialect, layout, sheet.options.decimal)
    short, long = cells.short_lines, cells.long_lines
    return NewRows(text, columns, target, short, long, notes, read_as, sheet.titles)


def _find_header(
    predictor: Predictor, sheet: Sheet, wanted: list[str], notes: list[str]
) -> tuple[Dialect, Layout]:
    """The first line that names most of the model's columns, cut in the way that shows them."""
    head, options = head_of(sheet.text), sheet.options
    keys = _header_keys(predictor)
    found = []
    for dialect in possible_dialects(head, options.separator):
        records = _records(dialect, head)
        for header in _possible_headers(records, options):
            fields = names_in(header)
            pairs = zip(unique_names(fields), fields, strict=True)
            written = {label_key(name) for name, field in pairs if field}
            count = len({keys[key] for key in written & keys.keys()})
            # A title may name a column too, but it is narrower, or is cut only by its spaces.
            merit = count, dialect.separator != " ", -len(header), header[0].filled, -header[0].line
            found.append((merit, dialect, header, records))
            if count == len(wanted) > 2 and len(header) == 1:
                break
    best = max(found, key=lambda each: each[0], default=None)
    if not best or (not best[0][0] and not options.header_line and _has_no_header(predictor)):
        return _without_header(predictor, head, options)
    _, dialect, header, records = best
    names, rows = names_in(header), [r.fields for r in records if r.line > header[-1].line]
    may_name_rows = predictor.row_names is not False or dialect.separator in " \t"
    if may_name_rows and rows and all(len(row) == len(names) + 1 and row[-1] for row in rows):
        names = [ROW_NAMES, *names]
        notes.append("The header has one name too few, so the first column was read as row names.")
    return dialect, Layout(names, header, header[-1].last_line + 1)


def _header_keys(predictor: Predictor) -> dict[str, str]:
    """Each key that shows a line to be the header, with the column that it names."""
    columns = predictor.model.columns
    keys = {label_key(predictor.file_name(column.name)): column.name for column in columns}
    given = {label_key(column.name): column.name for column in columns}
    if not _has_no_header(predictor):
        return keys | given
    # Where there may be no header, a name such as "male" or "1" could be a cell of the first row.
    levels = [level for column in columns for level in column.levels or ()]
    cells = set(map(label_key, [*levels, *predictor.class_names]))
    return keys | {k: name for k, name in given.items() if k not in cells and re.search(LETTER, k)}


def _records(dialect: Dialect, head: str) -> list[Record]:
    try:
        return dialect.filled_records(head)
    except InputError:  # with the wrong separator, a quote may never close
        return []


def _possible_headers(records: list[Record], options: ReadOptions) -> Iterator[list[Record]]:
    for index, record in enumerate(records):
        if options.header_line in (None, record.line):
            for count in [options.header_rows] if options.header_rows else (1, 2):
                yield records[index : index + count]


def _has_no_header(predictor: Predictor) -> bool:
    names = [predictor.target, *(column.name for column in predictor.model.columns)]
    return predictor.width is not None or all(re.fullmatch(BY_POSITION, name) for name in names)


def _without_header(
    predictor: Predictor, head: str, options: ReadOptions
) -> tuple[Dialect, Layout]:
    """Columns are then known only by position, so none may be absent but the last, the target."""
    usual = predictor.width
    refuse_large_table(0, usual or 0)
    if usual is None:
        dialect = find_dialect(head, options.separator)
        width = max((len(record.fields) for record in _records(dialect, head)), default=1)
        return dialect, Layout([""] * width, [], 1)
    fitting = (
        [usual, usual - 1]
        if predictor.file_name(predictor.target) == f"column {usual}"
        else [usual]
    )
    for width, dialect in product(fitting, possible_dialects(head, options.separator)):
        rows = (record.fields for record in _records(dialect, head))
        if any(len(row) >= width and not any(row[width:]) for row in rows):
            return dialect, Layout([""] * width, [], 1)
    raise InputError(
        f"The model was trained on a file with no header and {counted(usual, 'column')}, so this "
        "file needs the same columns in the same order."
    )


def _match_columns(predictor: Predictor, wanted: list[str], names: list[str]) -> list[int]:
    """A renamed column may have either of its names, but a file that has both is unclear."""
    matches, absent, keys = [], [], {name: label_key(name) for name in names}
    for column in wanted:
        own = dict.fromkeys([column, predictor.file_name(column)])
        alike = _named_like(own, keys)
        if len(alike) > 1:
            raise InputError(f"{named(alike)} could each be the model's {quoted(column)}.")
        if alike:
            matches.append(names.index(alike[0]))
        else:
            absent.append(" or ".join(map(quoted, own)))
    if absent:
        raise InputError(
            f"The file is missing {counted(len(absent), 'column')} that the model needs: "
            f"{', '.join(absent)}."
        )
    return matches


def _find_target(
    predictor: Predictor, names: list[str], taken: list[int], notes: list[str]
) -> int | None:
    """No prediction needs the target, so a doubt about it is only a note."""
    if not predictor.model.is_softmax:
        return None
    keys = {name: label_key(name) for place, name in enumerate(names) if place not in taken}
    alike = _named_like([predictor.target, predictor.file_name(predictor.target)], keys)
    if len(alike) > 1:
        notes.append(
            f"{named(alike)} could each be the model's {quoted(predictor.target)}, so the "
            "predictions were not compared with them."
        )
    return names.index(alike[0]) if len(alike) == 1 else None


def _named_like(own: Collection[str], keys: dict[str, str]) -> list[str]:
    """An exact name wins; otherwise letter case and spacing are ignored."""
    own_keys = set(map(label_key, own))
    alike = [name for name, key in keys.items() if key in own_keys]
    return [name for name in alike if name in own] or alike


def _every_row(cells: Cells, whole: str) -> pd.DataFrame:
    """A row of empty cells is a row. A line with nothing on it is one only in a single column."""
    text = cells.text
    lines = text.index.union(cells.empty_lines) if cells.empty_lines else text.index
    if text.shape[1] > 1 and (whole.startswith("\n") or "\n\n" in whole):
        ends = np.flatnonzero(np.frombuffer(whole.encode(), np.uint8) == ord("\n"))
        lines = lines.difference((np.flatnonzero(np.diff(ends, prepend=-1) == 1) + 1).tolist())
    refuse_large_table(len(lines), text.shape[1])
    return text.reindex(lines, fill_value="")


def _subheadings(text: pd.DataFrame, forms: dict[int, Form]) -> list[int]:
    """The first rows, if they are the units or subheadings that the training file had there."""
    known = set(zip(*(form.subheadings for form in forms.values()), strict=False))
    lines = []
    first = text[list(forms)].head(len(known))
    for line, row in zip(first.index.tolist(), first.to_numpy(), strict=True):
        cells = tuple(cell.strip() for cell in row)
        pairs = zip(cells, forms.values(), strict=True)
        if cells not in known or all(not cell or cell in form.spellings for cell, form in pairs):
            break  # a tick box has its subheading as a value too
        lines.append(line)
    return lines

"""Where the table starts, how wide it is, and what its columns are called."""

import re
import unicodedata
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import pandas as pd

from core import InputError
from data.limits import refuse_large_table
from data.phrases import counted
from data.table import ReadOptions

from .dialect import Record
from .numbers import Kinds, classify_table, mostly_numbers

ROW_NAMES = "row name"
SEARCHED = 50
# What survey tools write under a question that has only one column.
NO_NAME = r"(?i)(?:open-ended )?(?:response|answer)|antwort|réponse|respuesta|resposta|risposta"


class Layout(NamedTuple):
    names: list[str]  # as the file has them, one for each field; empty where it has none
    header: list[Record]  # no line, one or two
    first_line: int  # of the rows


def find_layout(records: list[Record], options: ReadOptions, notes: list[str]) -> Layout:
    """`records` are the first that hold something."""
    if not records:
        raise InputError("The file is empty.")
    lengths = Counter(len(record.fields) for record in records[len(records) // 2 :])
    width = max(lengths, key=lambda length: (length > 1, lengths[length], length))
    refuse_large_table(0, width)
    line, first = _find_header(records, width, options.header_line)
    if line is None:
        notes.append(
            "The file has no header, so its columns are named by their position. You can rename "
            "them on the Columns tab."
        )
        return Layout([""] * width, [], first.line)
    header = _with_second_line(records, records.index(line), width, options)
    rows = [record.fields for record in records if record.line > header[-1].line]
    names = _fit_names(header[0]._replace(fields=names_in(header)), rows, width, notes)
    return Layout(names, header, header[-1].last_line + 1)


def _with_second_line(
    records: list[Record], index: int, width: int, options: ReadOptions
) -> list[Record]:
    """The header alone, or with the line above or below it that completes its names."""
    starts = [index] if options.header_line else [index - 1, index]
    for start in (start for start in starts if 0 <= start < len(records) - 1):
        upper, lower, *rows = records[start:]
        if _are_two_halves(upper, lower, rows, width, found=records[index]):
            is_undone = options.header_rows == 1 or lower.line in options.keep_rows
            return [upper] if is_undone else [upper, lower]
    return records[index : index + (options.header_rows or 1)]


def _are_two_halves(
    upper: Record, lower: Record, rows: list[Record], width: int, found: Record
) -> bool:
    """Whether the header that was `found` has gaps or repeats, which the other line mends."""
    if upper.last_line + 1 != lower.line or len(upper.fields) < width or _is_remark(upper):
        return False
    alone, together = (set(names_in(lines)) - {""} for lines in ([found], [upper, lower]))
    # A title stays at the left, and may stand over the nameless column that pandas writes.
    is_title = all(upper.fields[: upper.filled]) and 2 * upper.filled <= width + 1
    if len(together) <= len(alone) or (is_title and (upper.filled < 2 or all(lower.fields[1:]))):
        return False
    return is_subheading(_as_frame([lower, *rows], width), named_by=found is lower)


def is_subheading(rows: pd.DataFrame, named_by: bool = False) -> bool:
    """Whether the first row describes the columns, as units or a survey's "Response" do.

    It has no number where numbers belong, and no label that comes again. The exception is a tick
    box, whose one label is its name. `named_by` says that it has already passed for a header.
    """
    if len(rows) < 3:
        return False
    kinds = classify_table(rows)
    numeric = mostly_numbers(Kinds(*(flags[1:] for flags in kinds)))
    if (kinds.number[0] & numeric).any():
        return named_by
    has_no_labels = (rows.iloc[0][~numeric].str.strip() == "").all() and not numeric.all()
    # A number without a unit may have a dash there.
    signs = int((kinds.word[0] & numeric).sum()) + bool(has_no_labels and numeric.any())
    for position in rows.columns[~numeric & kinds.word[0]]:
        first, *below = rows[position].str.strip().str.lower().tolist()
        tally = Counter(below)
        if first in tally and set(tally) != {first, ""}:
            return named_by
        signs += first not in tally and _repeats(tally) and len(below) >= 8
    return named_by or signs > 0


def names_in(header: list[Record]) -> list[str]:
    """In a header of two lines, a name in the upper one stands for the gaps to its right too."""
    if len(header) == 1:
        return header[0].fields
    names, group = [], ""
    for top, part in zip_longest(header[0].fields, header[1].fields, fillvalue=""):
        group = top or group
        if not part or part == top or (top and re.fullmatch(NO_NAME, part)):
            names.append(top)
        else:
            names.append(f"{group}{'' if group[-1:] in '?:' else ':'} {part}".strip())
    return names


def _as_frame(records: list[Record], width: int) -> pd.DataFrame:
    return pd.DataFrame([(r.fields + [""] * width)[:width] for r in records], dtype="str")


def _is_remark(record: Record) -> bool:
    return record.fields[0].endswith(":") or record.fields[0].startswith("# ")


def _find_header(
    records: list[Record], width: int, header_line: int | None
) -> tuple[Record | None, Record]:
    """The header, if there is one, and the first record that is part of the table."""
    if header_line:
        for record in records:
            if record.line == header_line:
                return record, record
        raise InputError(f"Line {header_line} cannot be the header: there is nothing on it.")
    usual = np.median([record.filled for record in records[len(records) // 2 :]])
    like_names, has_number = _judge_records(records, width)
    wide = [i for i, r in enumerate(records[:SEARCHED]) if r.filled > usual / 2] or [0]
    # The rows begin where two in a row look like data: an export line may hold a number too.
    pairs = zip(wide, [*wide[1:], wide[-1]], strict=True)
    begin = next((a for a, b in pairs if not like_names[a] and not like_names[b]), SEARCHED)
    candidates = [i for i in wide if i < begin and like_names[i]] if header_line is None else []
    if candidates:
        best = max(candidates, key=lambda index: _header_merit(records, index, width))
        return records[best], records[best]
    first = min(
        i for i, r in enumerate(records) if i in wide or (len(r.fields) == width and has_number[i])
    )
    above = records[first - 1]
    touches = first > 0 and above.last_line + 1 == records[first].line
    if header_line is None and touches and above.filled > 1 and not has_number[first - 1]:
        return above, above  # it has too few names, which the next step reports
    return None, records[first]


def _judge_records(records: list[Record], width: int) -> tuple[list[bool], list[bool]]:
    """For each record: does it look like names, and has it a number where numbers belong?"""
    cells = _as_frame(records, width)
    kinds = classify_table(cells)
    numeric = mostly_numbers(Kinds(*(flags[len(records) // 2 :] for flags in kinds)))
    tallies = [Counter(cells[column].tolist()) for column in cells]
    labelled = [c for c in range(width) if not numeric[c] and _repeats(tallies[c])]
    like_names = []
    for index, fields in enumerate(cells.head(SEARCHED).to_numpy().tolist()):
        # A name stands alone in its column, where a label comes again.
        alone = [tallies[c][fields[c]] == 1 for c in labelled]
        numbers = [fields[c] for c in np.flatnonzero(kinds.number[index] & numeric)]
        if (kinds.word[index] & numeric).any():
            like_names.append(True)
        elif numbers:  # names can be numbers too: years, or 0, 1, 2
            unlike_rows = (
                all(alone) if alone else index == 0 and _numbered_by_pandas(cells, numbers)
            )
            like_names.append(_counts_up(numbers) and unlike_rows)
        else:
            like_names.append(not numeric.any() and 2 * sum(alone) >= len(alone))
    return like_names, [bool(row.any()) for row in kinds.number & numeric]


def _repeats(tally: Counter[str]) -> bool:
    filled = {label: count for label, count in tally.items() if label}
    return len(filled) - 1 <= (sum(filled.values()) - 1) / 2 and len(filled) > 0


def _counts_up(numbers: list[str]) -> bool:
    whole = all(text.isdecimal() and len(text) < 5 for text in numbers)
    return whole and set(np.diff([int(t) for t in numbers])) == {1}


def _numbered_by_pandas(cells: pd.DataFrame, numbers: list[str]) -> bool:
    """Whether 0, 1, 2 and so on are pandas' own names: the last is never seen below."""
    return len(numbers) > 2 and numbers[0] == "0" and numbers[-1] not in set(cells.iloc[1:, -1])


def _header_merit(records: list[Record], index: int, width: int) -> tuple[bool, int, bool]:
    """Of several lines of words, the header is the fullest; a units row comes after it."""
    record = records[index]
    after_gap = index > 0 and records[index - 1].last_line + 1 < record.line
    named_fields = record.filled + (not record.fields[0])
    return not _is_remark(record), min(named_fields, width), after_gap


def _fit_names(header: Record, rows: list[list[str]], width: int, notes: list[str]) -> list[str]:
    names = header.fields
    used = [max(i + 1 for i, field in enumerate(fields) if field) for fields in rows]
    overflowing = [fields for fields, count in zip(rows, used, strict=True) if count > len(names)]
    if 2 * len(overflowing) <= len(rows):
        return names + [""] * (width - len(names))
    if width == len(names) + 1 and len({fields[0] for fields in rows}) == len(rows):
        notes.append(
            "The header has one name too few, as in files from R, so the first column was read as "
            "row names."
        )
        return [ROW_NAMES, *names]
    raise InputError(
        f"The header on line {header.line} has {counted(len(names), 'name')}, but the rows have "
        f"{width} fields. Cells may hold the separator without quotes, as decimal commas do. "
        "If not, choose the separator and header line on the Data page."
    )


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).replace("\u200b", "").split())


def unique_names(names: list[str]) -> list[str]:
    """Empty ones are made up from their position, and repeated ones are numbered."""
    wanted = [tidy_name(name) or f"column {place}" for place, name in enumerate(names, 1)]
    taken, used, result = set(wanted), set(), []
    for name in wanted:
        unique, copy = name, 1
        while unique in used or (copy > 1 and unique in taken):
            copy += 1
            unique = f"{name} ({copy})"
        used.add(unique)
        result.append(unique)
    return result

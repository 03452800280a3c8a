"""Where the table starts, how wide it is, and what its columns are called."""

import unicodedata
from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from core import InputError
from data.limits import refuse_large_table
from data.phrases import counted, named, skipped

from .dialect import Record
from .numbers import classify_table, mostly_numbers

ROW_NAMES = "row name"
SEARCHED = 50


class Layout(NamedTuple):
    names: list[str]  # as the file has them, one for each field; empty where it has none
    header_line: int  # 0 if there is no header
    first_line: int  # of the rows


def find_layout(head: list[Record], header_line: int | None, notes: list[str]) -> Layout:
    records = [r._replace(fields=[f.strip() for f in r.fields]) for r in head if _filled(r)]
    if not records:
        raise InputError("The file is empty.")
    lengths = Counter(len(record.fields) for record in records[len(records) // 2 :])
    width = max(lengths, key=lambda length: (length > 1, lengths[length], length))
    refuse_large_table(0, width)
    header, first = _find_header(records, width, header_line)
    top = header or first
    above = [record.line for record in records if record.line < top.line]
    notes += skipped("line", above, " above the table")
    if header is None:
        notes.append("The file has no header, so its columns are named by their position.")
        return Layout([""] * width, 0, first.line)
    rows = [record.fields for record in records if record.line > header.line]
    names = _fit_names(header, rows, width, notes)
    return Layout(names, header.line, header.last_line + 1)


def _filled(record: Record) -> int:
    return sum(bool(field.strip()) for field in record.fields)


def _find_header(
    records: list[Record], width: int, header_line: int | None
) -> tuple[Record | None, Record]:
    """The header, if there is one, and the first record that is part of the table."""
    if header_line:
        for record in records:
            if record.line == header_line:
                return record, record
        raise InputError(f"Line {header_line} cannot be the header: there is nothing on it.")
    usual = np.median([_filled(record) for record in records[len(records) // 2 :]])
    like_names, has_number = _judge_records(records, width)
    wide = [i for i, r in enumerate(records[:SEARCHED]) if _filled(r) > usual / 2] or [0]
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
    if header_line is None and touches and _filled(above) > 1 and not has_number[first - 1]:
        return above, above  # it has too few names, which the next step reports
    return None, records[first]


def _judge_records(records: list[Record], width: int) -> tuple[list[bool], list[bool]]:
    """For each record: does it look like names, and has it a number where numbers belong?"""
    cells = pd.DataFrame([(r.fields + [""] * width)[:width] for r in records], dtype="str")
    kinds = classify_table(cells)
    numeric = mostly_numbers(type(kinds)(*(flags[len(records) // 2 :] for flags in kinds)))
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
    is_remark = record.fields[0].endswith(":") or record.fields[0].startswith("# ")
    after_gap = index > 0 and records[index - 1].last_line + 1 < record.line
    named_fields = _filled(record) + (not record.fields[0])
    return not is_remark, min(named_fields, width), after_gap


def _fit_names(header: Record, rows: list[list[str]], width: int, notes: list[str]) -> list[str]:
    names = header.fields
    used = [max(i + 1 for i, field in enumerate(fields) if field) for fields in rows]
    overflowing = [fields for fields, count in zip(rows, used, strict=True) if count > len(names)]
    if 2 * len(overflowing) <= len(rows):
        return names + [""] * (width - len(names))
    if width == len(names) + 1 and len({fields[0] for fields in rows}) == len(rows):
        notes.append(
            "The header is one name short, as R writes it: the first column names the rows."
        )
        return [ROW_NAMES, *names]
    raise InputError(
        f"The header on line {header.line} has {counted(len(names), 'name')}, but the rows have "
        f"{width} fields. Cells may hold the separator without quotes, as decimal commas do. "
        "If not, choose the separator and header line on the Data page."
    )


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).replace("\u200b", "").split())


def unique_names(names: dict[int, str], has_header: bool, notes: list[str]) -> list[str]:
    """`names` is by position in the file. Empty ones are made up, and repeated ones numbered."""
    wanted = [tidy_name(name) or f"column {position + 1}" for position, name in names.items()]
    taken, used, result = set(wanted), set(), []
    for name in wanted:
        unique, copy = name, 1
        while unique in used or (copy > 1 and unique in taken):
            copy += 1
            unique = f"{name} ({copy})"
        used.add(unique)
        result.append(unique)
    changed = [
        new for new, old in zip(result, names.values(), strict=True) if new != tidy_name(old)
    ]
    if changed and has_header:
        notes.append(f"Empty or repeated column names were replaced by {named(changed)}.")
    return result

"""How the text is cut into fields: its separator and its quote.

CleverCSV 0.8 chose the same separator on 445 files, but its time grows with the square of a cell's
length: it took 25 seconds on a 28 KB file with two long cells, which a shared server cannot spare.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from core import InputError
from data.table import SEPARATORS

HEAD_LINES = 200
HEAD_CHARACTERS = 500_000
EMPTY_LINES = r"(?:[,;|\t ]*+\n)*+"
UNCUT = re.compile(r"[\t;|]|,[^0-9 ]|[^0-9],[0-9]|,.*,.*,|^-?[0-9.]+%? +[^ ]|[^ ] +-?[0-9.]+$")


class Record(NamedTuple):
    line: int
    last_line: int
    fields: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(field) for field in self.fields)


class Dialect(NamedTuple):
    separator: str
    quote: str

    def records(self, text: str, first_line: int = 1) -> Iterator[Record]:
        lines = (match.group() for match in re.finditer(r"[^\n]*\n|[^\n]+", text))
        if self.separator == " ":
            lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
        reader = csv.reader(
            lines, delimiter=self.separator, quotechar=self.quote, skipinitialspace=True
        )
        line = first_line
        try:
            for fields in reader:
                yield Record(line, reader.line_num + first_line - 1, fields)
                line = reader.line_num + first_line
        except csv.Error as error:
            raise InputError(
                f"A cell on line {line} is longer than {csv.field_size_limit():,} characters. "
                "A quote may be left open there, or this may not be a table."
            ) from error

    def filled_records(self, head: str) -> list[Record]:
        """Those that hold something, without the spaces around their fields."""
        body = head.lstrip("\n")
        records = self.records(body, 1 + len(head) - len(body))
        tidy = (r._replace(fields=[field.strip() for field in r.fields]) for r in records)
        return [record for record in tidy if record.filled]


def head_of(text: str) -> str:
    """The first lines that hold something, which are enough to tell the layout."""
    start = _end_of(EMPTY_LINES, text, 0, len(text))
    limit = start + HEAD_CHARACTERS
    end = _end_of(rf"(?:{EMPTY_LINES}[^\n]*+\n){{0,{HEAD_LINES}}}", text, start, limit)
    return "\n" * text.count("\n", 0, start) + text[start : end - 1 if end > start else limit]


def _end_of(pattern: str, text: str, start: int, limit: int) -> int:
    match = re.compile(pattern).match(text, start, limit)
    return match.end() if match else start


def possible_dialects(head: str, separator: str | None) -> list[Dialect]:
    if hint := re.match(r'"?sep=([\t;|, :^~])', head, re.IGNORECASE):
        separator = separator or hint[1]
    return [Dialect(mark, _quote(head, mark)) for mark in (separator or SEPARATORS)]


def find_dialect(head: str, separator: str | None) -> Dialect:
    head = re.sub("\n\n+", "\n", head).lstrip("\n")
    dialects = possible_dialects(head, separator)
    fits = [_fit(head, dialect) for dialect in dialects]
    # Commas and spaces also occur inside cells, so SEPARATORS lists them last, and an earlier
    # mark wins wherever it cuts nearly as evenly.
    likely = [d for d, fit in zip(dialects, fits, strict=True) if fit >= 0.85 * max(fits)]
    # But a mark inside the cells, as in Cat;Dog, leaves the header whole.
    return next((d for d in likely if d.separator != " " and _cuts_all_alike(head, d)), likely[0])


def _cuts_all_alike(head: str, dialect: Dialect) -> bool:
    try:
        widths = {len(record.fields) for record in dialect.records(head) if record.fields}
    except InputError:
        return False
    return len(widths) == 1 and widths != {1}


def _quote(head: str, separator: str) -> str:
    """Single quotes count only where they wrap whole fields, since apostrophes are common."""
    mark = re.escape(separator)
    single, double = (
        len(re.findall(rf"(?:^|{mark}) ?{q}[^{q}\n]*{q}(?= *(?:{mark}|$))", head, re.MULTILINE))
        for q in "'\""
    )
    return "'" if single > max(double, 0) else '"'


def _fit(head: str, dialect: Dialect) -> float:
    """The share of lines that this dialect cuts cleanly into the same number of fields."""
    try:
        records = [record for record in dialect.records(head) if record.fields]
    except InputError:
        return 0.0
    widths = Counter(len(record.fields) for record in records if len(record.fields) > 1)
    if not widths:
        return 0.0
    # Rows may be ragged, so being cut at all counts too; lines with one field count for nothing.
    share = (widths.total() + 2 * max(widths.values())) / 3 / len(records)
    # The wrong separator leaves quotes in the middle of fields.
    mark, quote = re.escape(dialect.separator), dialect.quote
    wrapped = rf"(?:^|(?<={mark})) *{quote}(?:[^{quote}]|{quote}{quote})*+{quote} *(?={mark}|$)"
    lines = re.sub(wrapped, "", head, flags=re.MULTILINE).split("\n")
    share *= 1 - sum(quote in line for line in lines) / len(lines) / 2
    # It also leaves the right one inside them, which a header of the right width can excuse.
    width = max(widths, key=widths.__getitem__)
    first = next(record.fields for record in records if len(record.fields) == width)
    is_headed = not any(
        re.fullmatch(r"[^a-zA-Z]*[0-9][^a-zA-Z]*|-?[0-9].*", name) for name in first
    )
    cells = [cell.strip() for record in records[-20:] for cell in record.fields[:50]]
    share *= 1 - sum(bool(UNCUT.search(cell)) for cell in cells) / len(cells) / (
        8 if is_headed else 2
    )
    # Any title or sentence has spaces.
    return share * 0.9 if dialect.separator == " " else share

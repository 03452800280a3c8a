"""A file as a Table, with the columns that would mislead a model set aside."""

from dataclasses import replace

from .modelling.roles import copies_of, find_left_out
from .modelling.target import guess_target
from .phrases import quoted
from .reading.grid import read_file
from .table import ReadOptions, Table


def read_table(raw: bytes, name: str, options: ReadOptions | None = None) -> Table:
    """Raises InputError, with a message fit for a student, if the file cannot be read."""
    table = read_file(raw, name, options or ReadOptions())
    left_out = find_left_out(table.frame)
    target = guess_target(table.frame, left_out)
    copies = dict.fromkeys(copies_of(target, table.frame), f"it is a copy of {quoted(target)}")
    return replace(table, left_out=copies | left_out)

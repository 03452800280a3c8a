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
    # What a column holds is judged by its name in the file, which the visitor's cannot change.
    in_use = {in_file: name for name, in_file in table.file_names.items()}
    reasons = find_left_out(table.frame.rename(columns=table.file_names))
    left_out = {in_use[in_file]: reason for in_file, reason in reasons.items()}
    target = guess_target(table.frame, left_out)
    copies = dict.fromkeys(copies_of(target, table.frame), f"it is a copy of {quoted(target)}")
    return replace(table, left_out=copies | left_out)

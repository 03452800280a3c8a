"""The menus that overrule the reader, for any file."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core import InputError
from data import ReadOptions, Table
from data.export.scoring import Scored
from data.reading.opening import SheetError
from ui.controls.widgets import pick
from ui.state.fields import FIELDS

PREVIEW_ROWS, PREVIEW_COLUMNS = 200, 100
NARROW, WIDE = 180, 220  # room for "Detect (Windows-1252)"
FOR_WORKBOOKS = ("decimal", "header_line", "header_rows")
FOR_TEXT = ("separator", *FOR_WORKBOOKS, "encoding")


def reading_controls(
    chosen: ReadOptions,
    result: Table | Scored | InputError | None,
    apply: Callable[..., None],
    prefix: str = "",
) -> None:
    """`result` is what came of reading the file with the `chosen` options."""
    table = None if isinstance(result, InputError) else result
    sheets = result.sheets if isinstance(result, Table | Scored | SheetError) else ()
    menus = {name: FIELDS[name].labels for name in (FOR_WORKBOOKS if sheets else FOR_TEXT)}
    if sheets:
        menus["sheet"] = {sheet: sheet for sheet in sheets}
    with st.container(horizontal=True):
        for name, names in menus.items():
            field = FIELDS[name]
            found = names.get(getattr(table.read_as, name)) if table else None
            current = getattr(chosen, name)
            options = {"": f"Detect ({found})" if found and current is None else "Detect", **names}

            def override(value: Any, name: str = name) -> None:
                apply(**{name: None if value == "" else value})

            width = WIDE if name in ("encoding", "sheet") else NARROW
            shown = current if current in names else ""
            pick(prefix + name, field.label, shown, options, override, help=field.help, width=width)

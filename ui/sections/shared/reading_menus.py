"""The menus that overrule the reader, for any file."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from data import ReadOptions, Table
from data.export.scoring import Scored
from ui.controls.widgets import pick
from ui.state.fields import FIELDS

PREVIEW_ROWS, PREVIEW_COLUMNS = 200, 100
FOR_WORKBOOKS = ("decimal", "header_line", "header_rows")
FOR_TEXT = ("separator", *FOR_WORKBOOKS, "encoding")


def reading_controls(
    chosen: ReadOptions, table: Table | Scored | None, apply: Callable[..., None], prefix: str = ""
) -> None:
    sheets = table.sheets if table else ()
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

            shown = current if current in names else ""
            pick(prefix + name, field.label, shown, options, override, help=field.help, width=170)

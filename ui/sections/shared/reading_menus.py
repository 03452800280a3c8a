"""The menus that overrule the reader, for any file."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from data import ReadOptions, Table
from data.export.scoring import Scored
from data.table import ENCODINGS, SEPARATORS
from ui.controls.widgets import pick
from ui.state.fields import NUMBERS

PREVIEW_ROWS, PREVIEW_COLUMNS = 200, 100
MENUS: dict[str, tuple[str, str, Mapping[Any, str]]] = {
    "separator": ("Separator", "What stands between two cells.", SEPARATORS),
    "decimal": (
        "Decimal mark",
        "The mark in one and a half.",
        {".": "point: 1.5", ",": "comma: 1,5"},
    ),
    "header_line": (
        "Header",
        "The line that names the columns.",
        {0: "none"}
        | {line: f"line {line}" for line in range(1, int(NUMBERS["header_line"][1]) + 1)},
    ),
    "header_rows": (
        "Header lines",
        "Surveys often name a question on one line, and its answers on the next.",
        {1: "one", 2: "two"},
    ),
    "encoding": ("Encoding", "Try another if accented letters look wrong.", ENCODINGS),
}


def reading_controls(
    chosen: ReadOptions, table: Table | Scored | None, apply: Callable[..., None], prefix: str = ""
) -> None:
    menus = dict(MENUS)
    if table and table.sheets:
        del menus["separator"], menus["encoding"]
        menus["sheet"] = ("Sheet", "The sheet that holds the table.", {s: s for s in table.sheets})
    with st.container(horizontal=True):
        for name, (label, explanation, names) in menus.items():
            found = names.get(getattr(table.read_as, name)) if table else None
            current = getattr(chosen, name)
            options = {"": f"Detect ({found})" if found and current is None else "Detect", **names}

            def override(value: Any, name: str = name) -> None:
                apply(**{name: None if value == "" else value})

            shown = current if current in names else ""
            pick(prefix + name, label, shown, options, override, help=explanation, width=170)

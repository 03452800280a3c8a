"""The table as it was read, with the ways to overrule the reader."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from data import ReadOptions, Table
from data.export.scoring import Scored
from data.phrases import bulleted, counted
from data.table import ENCODINGS, SEPARATORS
from ui.controls.bound import pick
from ui.fields import NUMBERS
from ui.session import change, visit
from ui.uploads import receive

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
            pick(prefix + name, label, shown, options, override, help=explanation, width=200)


def rescue() -> None:
    """A refused file waits here, so that an override can settle what the reader could not."""
    here = visit()
    if not here.refused:
        return
    upload = here.refused[0]

    def override(**changes: Any) -> None:
        upload.options = replace(upload.options, **changes)

    with st.container(border=True):
        st.markdown("**Read the refused file another way**")
        reading_controls(upload.options, None, override, "refused ")
        if st.button(
            "Open it this way", type="primary", help="You can choose its target afterwards."
        ):
            receive(upload, insist=True)
            st.rerun()


def overrides(table: Table | None) -> None:
    reading_controls(visit().scene.record(ReadOptions), table, change)


def preview(table: Table) -> None:
    shown = table.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS].set_axis(table.lines[:PREVIEW_ROWS])
    st.dataframe(shown, height=300, placeholder="missing", alt="The first rows of the table")
    rows, columns = table.frame.shape
    part = f" The first {shown.shape[0]} rows of {shown.shape[1]} columns are shown." * (
        shown.shape != (rows, columns)
    )
    st.caption(
        f"{counted(rows, 'row')} and {counted(columns, 'column')}, each row with its line in "
        f"the file.{part}"
    )
    st.subheader("How it was read", anchor=False)
    st.text(bulleted(table.notes) or "Nothing was skipped, merged or guessed.")

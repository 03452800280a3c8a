"""The table as it was read, with the ways to overrule the reader."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from data import ReadOptions, Table
from data.export.scoring import Scored
from data.phrases import bulleted, counted, on_lines, quoted
from data.table import ENCODINGS, SEPARATORS
from ui.controls.bound import pick
from ui.fields import LONGEST_LIST, NUMBERS
from ui.session import change, visit
from ui.text import as_typed
from ui.uploads import receive

from .columns import PER_PAGE, first_on_page
from .preview import show_rows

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
    show_rows(table)
    st.subheader("How it was read", anchor=False)
    options = visit().scene.record(ReadOptions)
    undoable = {guess.note for guess in table.guesses}
    if plain := [note for note in table.notes if note not in undoable]:
        st.text(bulleted(plain))
    first = first_on_page("Guesses", len(table.guesses))
    for number, guess in enumerate(table.guesses[first : first + PER_PAGE], first):
        _note(guess.note, guess.undo, f"undo guess {number}", guess.undoing(options))
    for number, (note, changes) in enumerate(_overruled(options)):
        _note(note, "Undo", f"undo choice {number}", changes)
    if not table.notes and not _overruled(options):
        st.text("Nothing was skipped, merged or guessed.")


def _note(note: str, action: str, key: str, changes: dict[str, Any]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(bulleted([note]))
        if all(len(entries) <= LONGEST_LIST for entries in changes.values()):
            st.button(as_typed(action), key=key, on_click=change, kwargs=changes)


def _overruled(options: ReadOptions) -> list[tuple[str, dict[str, Any]]]:
    """What the visitor has changed, each with the way back."""
    choices: list[tuple[str, dict[str, Any]]] = []
    for name, verb in (("keep_rows", "brought back"), ("skip_rows", "left out")):
        if lines := getattr(options, name):
            note = f"You {verb} {counted(len(lines), 'row')} ({on_lines(sorted(lines))})."
            choices.append((note, {name: ()}))
    for column in dict(options.as_written):
        others = tuple(entry for entry in options.as_written if entry[0] != column)
        note = f"You chose to keep cells of {quoted(column)} as they are written."
        choices.append((note, {"as_written": others}))
    return choices

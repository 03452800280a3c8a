"""The table as it was read, with the ways to overrule the reader."""

from contextlib import suppress
from typing import Any

import streamlit as st

from core import InputError
from data import ReadOptions, Table
from data.phrases import bulleted, counted, on_lines, quoted
from data.samples import SAMPLES
from ui.compute.rereading import carry_over, outline_of
from ui.compute.workbench import Workbench
from ui.safe_text import as_typed
from ui.sections.shared.reading_menus import reading_controls
from ui.state.value_kinds import LONGEST_LIST
from ui.state.visit import change, visit

from .paging import PER_PAGE, first_on_page
from .preview import show_rows
from .row_meaning import show_row_meaning


def show_table(bench: Workbench) -> None:
    if bench.upload:
        _overrides(bench)
    else:
        st.caption(f"{bench.title}. {SAMPLES[bench.scene.sample].credit}")
    with suppress(InputError):
        show_row_meaning(bench)
    _preview(bench.table())


def _overrides(bench: Workbench) -> None:
    # The table from before an override waits here until the file can be read in the new way.
    waiting = f"table before {bench.source}"
    try:
        table = bench.table()
    except InputError as error:  # the menus must stay in reach; the preview says why
        reading_controls(bench.reading, error, change)
        return
    if before := st.session_state.get(waiting):
        visit().scene, notices = carry_over(bench, before)
        visit().notices += notices
        del st.session_state[waiting]
        if visit().scene != bench.scene:
            st.rerun()
    outline = outline_of(bench)

    def override(**changes: Any) -> None:
        st.session_state.setdefault(waiting, outline)
        change(**changes)

    reading_controls(bench.reading, table, override)


def _preview(table: Table) -> None:
    show_rows(table)
    st.subheader("How the file was read", anchor=False)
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
        st.text("The file was read as it is written. No row was skipped, and no cell was changed.")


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

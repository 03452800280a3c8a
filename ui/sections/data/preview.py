"""The rows as they were read, with the skipped ones among them. Any row can change sides."""

import pandas as pd
import streamlit as st

from core.prepare.encoding import label_of
from data import ReadOptions, Table
from data.phrases import counted, on_lines
from ui.sections.shared.reading_menus import PREVIEW_COLUMNS, PREVIEW_ROWS
from ui.state.value_kinds import LONGEST_LIST
from ui.state.visit import change, visit

# See-through, so that they suit the light and the dark theme.
SKIPPED, MARKED = "background-color: #8883", "background-color: #fb04"


def show_rows(table: Table) -> None:
    every = table.lines.union(table.skipped.cells.index)
    grid, controls = st.container(), st.container(horizontal=True, vertical_alignment="bottom")
    line = controls.number_input(
        "Line of the file",
        min_value=1,
        value=None,
        key="line of the file",
        width=180,
        help="Type a line number to go to that row. You can then leave it out or bring it back.",
    )
    place = min(int(every.searchsorted(line or 0)), len(every) - 1)
    # A typed line comes into view, with a few rows above it.
    lines = every[max(0, place - 3) :][:PREVIEW_ROWS]
    shown, styles = marked_rows(table, lines)
    is_marked = bool((styles != "").any(axis=None))
    picked = grid.dataframe(
        shown.style.apply(lambda _: styles, axis=None) if is_marked else shown,
        height=300,
        hide_index=False,
        column_config={"_index": "line"},
        placeholder="missing",
        alt="The rows of the table",
        key=f"rows {hash((table.read_as, lines[0], len(every)))}",
        on_select="rerun",
        selection_mode="multi-row",
    )
    grid.caption(_caption(table, shown, len(every), is_marked))
    ticked = [int(lines[row]) for row in picked["selection"]["rows"] if row < len(lines)]
    with controls:
        _row_buttons(table, ticked or ([line] if line else []))


def marked_rows(table: Table, lines: "pd.Index[int]") -> tuple[pd.DataFrame, pd.DataFrame]:
    """These lines as they are to be shown, and the style of each cell."""
    places = table.lines.get_indexer(lines)
    rows = table.frame.iloc[places[places >= 0], :PREVIEW_COLUMNS].set_axis(lines[places >= 0])
    skipped = lines[places < 0]
    marks = [
        (guess.entries[0][0], guess.cells[guess.cells.index.intersection(rows.index)])
        for guess in table.guesses
        if guess.cells is not None and guess.entries[0][0] in rows
    ]
    styles = pd.DataFrame("", lines, rows.columns)
    if skipped.empty and all(cells.empty for _, cells in marks):
        return rows, styles
    shown = rows.map(label_of).fillna("missing").astype("str").reindex(lines)
    for name, cells in marks:
        written = cells.str.strip().replace("", "blank")
        shown.loc[cells.index, name] = written + " → " + shown.loc[cells.index, name]
        styles.loc[cells.index, name] = MARKED
    if not skipped.empty:
        shown.loc[skipped] = table.skipped.cells.loc[skipped, shown.columns]
        title = "skipped"
        while title in shown:
            title += " "
        shown.insert(0, title, table.skipped.reasons.reindex(lines, fill_value=""))
        styles.insert(0, title, "")
        styles.loc[skipped] = SKIPPED
    return shown, styles


def _caption(table: Table, shown: pd.DataFrame, line_count: int, is_marked: bool) -> str:
    rows, columns = table.frame.shape
    sentences = [
        f"{counted(rows, 'row')} and {counted(columns, 'column')} are used. "
        "The number beside each row is its line in the file."
    ]
    if len(shown) < line_count:
        sentences.append(f"Lines {shown.index[0]} to {shown.index[-1]} are shown.")
    if columns > PREVIEW_COLUMNS:
        sentences.append(f"Only the first {PREVIEW_COLUMNS} columns are shown.")
    if is_marked:
        sentences.append("Grey rows were skipped. A yellow cell was not read as it is written.")
    return " ".join(
        [*sentences, "To leave a row out or bring it back, tick it or type its line number."]
    )


def _row_buttons(table: Table, lines: list[int]) -> None:
    options = visit().scene.record(ReadOptions)
    used = [line for line in lines if line in table.lines]
    skipped = [line for line in lines if line in table.skipped.reasons.index]
    for verb, chosen, to, back in (
        ("Leave out", used, "skip_rows", "keep_rows"),
        ("Bring back", skipped, "keep_rows", "skip_rows"),
    ):
        # A row that the visitor moved before only needs that choice taken back.
        changes = {
            to: tuple(sorted({*getattr(options, to), *chosen} - {*getattr(options, back)})),
            back: tuple(line for line in getattr(options, back) if line not in chosen),
        }
        st.button(
            f"{verb} {on_lines(chosen)}" if chosen else verb,
            key=verb,
            disabled=not chosen or len(changes[to]) > LONGEST_LIST,
            on_click=change,
            kwargs=changes,
        )

"""Rows that are not data. Each gets one reason, from which its note, preview and undo follow."""

import numpy as np
import pandas as pd

from core.arrays import Flags
from core.cancelling import chance_to_cancel
from data.phrases import counted, on_lines
from data.table import Guess, ReadOptions

from .cells import Cells
from .dialect import HEAD_LINES
from .header import Layout, is_subheading
from .numbers import classify, classify_table
from .totals import find_totals

ABOVE, SECOND_HEADER, SUBHEADING = "above the table", "second header line", "units or subheading"
EMPTY, REPEATED, HEADING = "empty", "repeated header", "heading or footnote"
TOTAL, LONG, SHIFTED, CHOSEN = "total", "too many fields", "shifted fields", "left out by you"
# Each reason's note, as a noun to count and the sentence around it.
NOTES = {
    ABOVE: ("line", "Skipped {} above the table"),
    SECOND_HEADER: ("more line", "The column names also come from {} of the header"),
    SUBHEADING: ("row", "Skipped {} of units or subheadings"),
    EMPTY: ("empty row", "Skipped {}"),
    REPEATED: ("repeated header", "Skipped {}"),
    HEADING: ("line", "Skipped {} with a heading or footnote"),
    TOTAL: ("row", "Skipped {} of totals"),
    LONG: ("row", "Skipped {} with more fields than the table"),
    SHIFTED: ("row", "Skipped {} whose fields have shifted"),
}
MOST_SUBHEADINGS = 3


def with_reason(lines: "list[int] | pd.Index[int]", reason: str) -> "pd.Series[str]":
    return pd.Series(reason, pd.Index(lines, dtype=int), dtype="str")


def find_stray_rows(cells: Cells, layout: Layout, numeric: Flags) -> "pd.Series[str]":
    """The reason for each line. The visitor's choices come later, so they change no other row."""
    text, found = cells.text, [with_reason(cells.empty_lines, EMPTY)]

    def skip(lines: "pd.Index[int]", reason: str) -> pd.DataFrame:
        chance_to_cancel()
        found.append(with_reason(lines, reason))
        return text.drop(lines) if len(lines) else text

    text = skip(pd.Index(cells.long_lines), LONG)
    lone = matching(text.iloc[:, :0:-1], [""] * (text.shape[1] - 1))
    text = skip(matching(text.loc[lone, [0]], [""]), EMPTY)
    for record in layout.header:
        text = skip(repeats_of(record.fields, text), REPEATED)
    if text.shape[1] > 1:
        text = skip(_headings(text.loc[lone.intersection(text.index), 0], numeric[0]), HEADING)
    text = skip(find_totals(text, numeric), TOTAL)
    if layout.header:
        text = skip(_subheadings(text), SUBHEADING)
    skip(_shifted(text, text.index.intersection(cells.short_lines), numeric), SHIFTED)
    return pd.concat(found)


def overruled(
    reasons: "pd.Series[str]", rows: "pd.Index[int]", options: ReadOptions
) -> "pd.Series[str]":
    reasons = reasons.drop(list(options.keep_rows), errors="ignore")
    chosen = [line for line in set(options.skip_rows) if line in rows and line not in reasons]
    return pd.concat([reasons, with_reason(chosen, CHOSEN)]).sort_index()


def describe(reasons: "pd.Series[str]") -> list[Guess]:
    """One for each reason."""
    guesses = []
    for reason in reasons.unique():
        lines, (noun, sentence) = reasons.index[reasons == reason], NOTES[reason]
        note = f"{sentence.format(counted(len(lines), noun))} ({on_lines(lines)})."
        undo = "Read it as a row" if len(lines) == 1 else "Read them as rows"
        guesses.append(Guess(note, undo, "keep_rows", tuple(lines.tolist())))
    return guesses


def repeats_of(header: list[str], text: pd.DataFrame) -> "pd.Index[int]":
    width = text.shape[1]
    return matching(text.iloc[:, ::-1], (header + [""] * width)[:width][::-1])


def matching(text: pd.DataFrame, wanted: list[str]) -> "pd.Index[int]":
    """The lines whose cells are these, narrowed down a column at a time to stay quick."""
    lines = text.index
    for position, value in zip(text, wanted, strict=True):
        cells = text[position] if len(lines) == len(text) else text[position].loc[lines]
        bare = cells.str.strip()
        lines = lines[bare.str.lower() == value.lower() if value else bare == ""]
        if lines.empty:
            break
    return lines


def _headings(first_cells: "pd.Series[str]", is_numeric: bool) -> "pd.Index[int]":
    """Of the rows with only a first cell, those that are no value of the first column."""
    if first_cells.empty:
        return first_cells.index
    phrase = first_cells.str.strip().str.contains(r"\s|:|^[#`-]").to_numpy(bool)
    return first_cells.index[classify(first_cells).word & (phrase | is_numeric)]


def _subheadings(text: pd.DataFrame) -> "pd.Index[int]":
    count = 0
    while count < MOST_SUBHEADINGS and is_subheading(text.iloc[count : count + HEAD_LINES]):
        count += 1
    return text.index[:count]


def _shifted(text: pd.DataFrame, short: "pd.Index[int]", numeric: Flags) -> "pd.Index[int]":
    """Short rows with a cell that belongs further right: a separator was lost."""
    if short.empty:
        return short
    rows, whole = text.loc[short], text.drop(short)
    misplaced = np.logical_or.reduce(classify_table(rows).word & numeric, axis=1)
    for position in np.flatnonzero(~numeric[:-1]):
        cells, here, right = rows[position], whole[position].unique(), whole[position + 1].unique()
        belongs_right = classify(cells).number if numeric[position + 1] else cells.isin(right)
        misplaced |= np.asarray(belongs_right & ~cells.isin(here) & (cells != ""))
    return short[misplaced]

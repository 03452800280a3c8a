"""Rows that are not data: empty ones, headers again, headings, units, totals and shifted rows."""

import numpy as np
import pandas as pd

from core import InputError
from core.arrays import Flags
from data.phrases import counted, on_lines, skipped

from .cells import Cells
from .numbers import classify, classify_table, parse, without_signs

TOTAL = r"(?i)(?:grand |sub-?)?(?:totals?|totale|totaal|sum|summe|gesamt|mean|average)\b.{0,12}"


def drop_stray_rows(
    cells: Cells, names: list[str], numeric: Flags, notes: list[str]
) -> pd.DataFrame:
    text = cells.text

    def drop(lines: "pd.Index[int]", noun: str, why: str = "") -> pd.DataFrame:
        notes.extend(skipped(noun, lines, why))
        return text.drop(lines) if len(lines) else text

    lone = _matching(text.iloc[:, :0:-1], [""] * (len(names) - 1))
    text = drop(_matching(text.loc[lone, [0]], [""]), "empty row")
    if any(names):
        text = drop(_matching(text.iloc[:, ::-1], names[::-1]), "repeated header")
    if len(names) > 1:
        text = drop(
            _headings(text.loc[lone.intersection(text.index), 0], numeric[0]), "heading or footnote"
        )
    if any(names) and len(text) > 2:
        text = drop(_units(text, numeric), "row", " of units")
    text = drop(_totals(text, numeric), "row", " of totals")
    short = text.index.intersection(cells.short_lines)
    shifted = _shifted(text, short, numeric)
    text = drop(shifted, "row", " whose fields have shifted")
    if len(padded := short.difference(shifted)):
        rows = counted(len(padded), "row")
        notes.append(
            f"The last cells of {rows} are absent, and count as missing ({on_lines(padded)})."
        )
    if text.empty:
        raise InputError("The file has a header but no rows.")
    return text


def keep_every_case(
    cells: Cells, names: list[str], numeric: Flags, notes: list[str]
) -> pd.DataFrame:
    """Predictions are pasted beside the rows that they are for, so no row between two may go."""
    text = cells.text
    short = text.index.intersection(cells.short_lines)
    if misfits := sorted([*cells.long_lines, *_shifted(text, short, numeric)]):
        raise InputError(
            f"The fields on {on_lines(misfits)} do not line up with the columns, so not every row "
            "could be scored. A separator may be missing there, or stand in a cell without quotes."
        )
    cases = drop_stray_rows(cells, names, numeric, []).index
    headers = _matching(text, names) if any(names) else cases[:0]
    kept = text.loc[cases[0] : cases[-1]].drop(headers, errors="ignore")
    notes += skipped("line", text.index.difference(kept.index), " with no case, such as a total")
    return kept


def _matching(text: pd.DataFrame, wanted: list[str]) -> "pd.Index[int]":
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


def _units(text: pd.DataFrame, numeric: Flags) -> "pd.Index[int]":
    """Up to two rows under the header that have words where every number should be."""
    number, word = (flags[:, numeric] for flags in classify_table(text.head(2)))
    wordy = ~number.any(axis=1) & word.any(axis=1)
    if numeric.sum() == 1 and not numeric.all():
        # One word may be a stray in a real row, whose labels would come again.
        labels = text.loc[:, ~numeric].head(1000)
        wordy &= ~((labels.iloc[2:] == labels.iloc[0]) & (labels.iloc[2:] != "")).to_numpy().any()
    return text.index[:2][np.logical_and.accumulate(wordy)]


def _totals(text: pd.DataFrame, numeric: Flags) -> "pd.Index[int]":
    """Last rows that call themselves a total, or an unlabelled one that is the sum of the rest."""
    found: list[int] = []
    while len(found) < min(4, len(text) - 2):
        above, row = text.iloc[: -len(found) - 1], text.iloc[-len(found) - 1].str.strip()
        calls = row[row.str.fullmatch(TOTAL)]
        # "Average" is a level, not a total, in a column that has it elsewhere too.
        is_named = any(
            (above[position].iloc[:-4] != word).all() for position, word in calls.items()
        )
        is_named = is_named and (numeric[calls.index[0]] or (row[~numeric] != "").sum() == 1)
        if not is_named and (found or not _is_sum(above, row, numeric)):
            break
        found.insert(0, int(text.index[-len(found) - 1]))
    return pd.Index(found, dtype=int)


def _is_sum(above: pd.DataFrame, row: "pd.Series[str]", numeric: Flags) -> bool:
    filled = np.flatnonzero(numeric & classify(row).number)
    if len(above) < 5 or len(filled) == 0 or (row[~numeric] != "").sum() > 1:
        return False
    for position in filled.tolist():
        # A glance at the first rows rules out nearly every file without adding anything up.
        for rows in (above.head(200), above):
            bare = without_signs(pd.concat([rows[position], row.iloc[[position]]]))
            values = max((parse(bare, mark) for mark in ".,"), key=lambda v: np.isfinite(v).sum())
            total, whole = np.nansum(values[:-1]), len(rows) == len(above)
            if whole and not (
                np.isclose(total, values[-1], rtol=1e-3) and np.count_nonzero(values) > 3
            ):
                return False
            if not whole and not (values < 0).any() and total > values[-1] * 1.001:
                return False
    return True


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

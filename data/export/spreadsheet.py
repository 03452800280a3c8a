"""CSV that opens properly in Excel, and in which no cell runs as a formula."""

import codecs
import io
from functools import partial

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from data.side_by_side import side_by_side

GUARD = "'"
# A cell that begins with the guard is guarded too, so that one can always be taken off again.
RISKY = "[\\s\\pZ]*[-=+@\uff0d\uff1d\uff0b\uff20]|['\t\r]"
PLAIN_NUMBER = r"\s*[-+]?[0-9.,]+(?:[eE][-+]?[0-9]+)?%?\s*"
HARMLESS = r"(?:-[0-9.,]+(?:[eE][-+]?[0-9]+)?|[0-9A-Za-z][^;\t\xff]*)?"


def to_csv(frame: pd.DataFrame) -> bytes:
    columns = side_by_side(_as_column, (cells for _, cells in frame.items()), len(frame))
    table = pa.table(columns, guarded(frame.columns.to_series()).tolist())
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    out = io.BytesIO()
    out.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(table, out)
    return out.getvalue()


def _as_column(cells: "pd.Series[str]") -> pa.Array:
    return pa.array(cells if cells.dtype.kind in "fiu" else guarded(cells))


def _is_harmless(text: "pd.Series[str]") -> bool:
    """One search through all the cells joined, which is much quicker than one for each."""
    in_pieces = pa.table({"cells": text})["cells"]
    cells = in_pieces.drop_null().combine_chunks().cast(pa.large_binary())
    as_one_list = pa.LargeListArray.from_arrays([0, len(cells)], cells)
    joined = pc.binary_join(as_one_list, pa.scalar(b"\xff", cells.type))  # no UTF-8 has this byte
    return bool(pc.match_substring_regex(joined, rf"^{HARMLESS}(?:\xff{HARMLESS})*$")[0].as_py())


def guarded(cells: "pd.Series[str]") -> "pd.Series[str]":
    text = cells.astype("str")
    if _is_harmless(text):
        return text
    # Arrow directly: for these patterns pandas would go through the cells one by one.
    matches = partial(pc.match_substring_regex, pa.array(text))
    found = pc.and_not(matches(f"^(?:{RISKY})"), matches(f"^{PLAIN_NUMBER}$"))
    risky = found.fill_null(False).to_numpy(zero_copy_only=False)
    text = text.mask(risky, GUARD + text) if risky.any() else text
    # Where the list separator is a semicolon, Excel starts a new cell after each one.
    if text.str.contains("[;\t]").any():
        text = text.str.replace(r"([;\t])([ ']*[-=+@])", rf"\1{GUARD}\2", regex=True)
    return text

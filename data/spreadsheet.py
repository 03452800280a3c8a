"""CSV that opens properly in Excel, and in which no cell runs as a formula."""

import pandas as pd

GUARD = "'"
# A cell that begins with the guard is guarded too, so that one can always be taken off again.
RISKY = "\\s*[-=+@\uff0d\uff1d\uff0b\uff20]|['\t\r]"
PLAIN_NUMBER = r"\s*[-+]?[0-9.,]+(?:[eE][-+]?[0-9]+)?%?\s*"


def to_csv(frame: pd.DataFrame) -> bytes:
    safe = frame.apply(lambda column: column if column.dtype.kind in "fiub" else _guard(column))
    safe.columns = pd.Index(_guard(frame.columns.to_series()))
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _guard(cells: "pd.Series[str]") -> "pd.Series[str]":
    text = cells.astype("str")
    risky = text.str.match(f"(?:{RISKY})") & ~text.str.fullmatch(PLAIN_NUMBER)
    text = text.mask(risky, GUARD + text)
    # Where the list separator is a semicolon, Excel starts a new cell after each one.
    return text.str.replace(r"([;\t])([ ']*[-=+@])", rf"\1{GUARD}\2", regex=True)

"""How much one visitor may ask of the server."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from core import InputError

SETTING = "LOGIT_PLAYGROUND_LIMITS"
OUT_OF_MEMORY = (
    "The computer that runs this app ran out of memory. Try again, or use fewer features or a "
    "smaller file."
)


@dataclass(frozen=True)
class Limits:
    megabytes: int
    rows: int
    columns: int
    cells: int
    workbook_megabytes: int  # once unpacked
    terms: int
    softmax_weights: int  # terms x classes
    matrix_cells: int  # rows x terms
    seconds: int  # of estimated work for one request
    server_megabytes: int  # all visitors' files and tables together


LIMITS = {
    "local": Limits(200, 5_000_000, 2_000, 100_000_000, 400, 2_000, 4_000, 150_000_000, 600, 8_000),
    "small": Limits(4, 100_000, 200, 1_000_000, 20, 300, 700, 3_000_000, 15, 120),
}


def limits() -> Limits:
    # Streamlit Community Cloud checks every app out under /mount/src.
    usual = "small" if Path(__file__).is_relative_to("/mount/src") else "local"
    return LIMITS.get(os.environ.get(SETTING, usual), LIMITS["small"])


def refuse_above(limit: int, amount: float, subject: str, unit: str) -> None:
    if amount > limit:
        size = f"{amount:,.0f}" if amount == int(amount) else f"{amount:,.2f}"
        raise InputError(f"{subject} has {size} {unit}, and the limit here is {limit:,}.")


@contextmanager
def within_memory() -> Iterator[None]:
    """Work that runs out of memory is refused like any other that is too large."""
    try:
        yield
    except MemoryError as error:
        traceback.clear_frames(error.__traceback__)  # or the error would keep the work's arrays
        raise InputError(OUT_OF_MEMORY) from None


def refuse_large_table(rows: int, columns: int) -> None:
    refuse_above(limits().columns, columns, "The file", "columns")
    refuse_above(limits().rows, rows, "The file", "rows")
    refuse_above(limits().cells, rows * columns, "The file", "cells")


def is_large_table(rows: int, columns: int) -> bool:
    return rows > limits().rows or rows * columns > limits().cells

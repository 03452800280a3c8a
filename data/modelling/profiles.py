"""A column in brief: how its values fall in each class."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.prepare.encoding import label_of

from .cases import Cases

BINS, MOST_LEVELS, MOST_ROWS = 20, 10, 50_000


class Profile(NamedTuple):
    bins: list[str]
    shares: Floats  # (2, bins): of the negative rows, then of the positive ones
    summary: str
    notable: list[str]  # values that might stand for "unknown"


def profile(column: "pd.Series[Any]", cases: Cases) -> Profile:
    shown = np.flatnonzero(column.notna().to_numpy()[cases.rows])
    shown = np.random.default_rng(0).choice(shown, MOST_ROWS) if len(shown) > MOST_ROWS else shown
    values, y = column.iloc[cases.rows[shown]], cases.y[shown]
    if values.empty:
        return Profile([], np.zeros((2, 0)), "no values", [])
    if column.dtype.kind == "f":
        low, high = column.min(), column.max()
        places = (values.to_numpy() / 2 - low / 2) / (high / 2 - low / 2 or 1)
        codes = np.minimum(places * BINS, BINS - 1).astype(int)
        bins = [f"from {low + (high - low) * edge / BINS:.4g}" for edge in range(BINS)]
        summary = f"{low:,.6g} to {high:,.6g}"
        notable = [str(label_of(value)) for value in (low, high, 0.0) if (column == value).any()]
    else:
        commonest = values.value_counts().index[:MOST_LEVELS]
        codes, bins = commonest.get_indexer(pd.Index(values)), commonest.tolist()
        summary, notable = f"{column.nunique():,} levels", bins
    counts = [np.bincount(codes[(y == c) & (codes >= 0)], minlength=len(bins)) for c in (0, 1)]
    return Profile(
        bins, np.array([count / max(count.sum(), 1) for count in counts]), summary, notable
    )

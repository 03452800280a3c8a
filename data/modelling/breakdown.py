"""A column in brief: for each level or range of its values, how many cases each class has."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core.arrays import Floats, Indices
from core.prepare.encoding import label_of
from data.phrases import counted
from data.reading.labels import level_codes

from .cases import Cases

RANGES, MOST_GROUPS, GLANCE = 5, 7, 50_000
MISSING = "(missing)"


class Group(NamedTuple):
    label: str
    in_class: list[int]  # its cases, by the codes of the classes

    @property
    def cases(self) -> int:
        return sum(self.in_class)

    @property
    def shares(self) -> list[float]:
        return [cases / self.cases for cases in self.in_class]


class Breakdown(NamedTuple):
    groups: list[Group]  # every case is in exactly one
    summary: str
    missing: int  # cells
    notable: list[str]  # values that might stand for "unknown"


def break_down(column: "pd.Series[Any]", cases: Cases, classes: int) -> Breakdown:
    is_missing = column.isna().to_numpy()
    labels: list[str]
    if is_missing.all():
        codes, labels, summary, notable = np.zeros(len(column), np.intp), [], "no values", []
    elif column.dtype.kind == "f":
        codes, labels = _ranges(column.to_numpy())
        low, high = column.min(), column.max()
        summary = f"from {_written(low)} to {_written(high)}"
        notable = [str(label_of(value)) for value in (low, high, 0.0) if (column == value).any()]
    else:
        codes, labels = _levels(column)
        counts = column.value_counts()
        summary, notable = counted(len(counts), "level"), counts.index[:10].tolist()
    codes, labels = np.where(is_missing, len(labels), codes)[cases.rows], [*labels, MISSING]
    cells = np.bincount(codes * classes + cases.y, minlength=len(labels) * classes)
    groups = map(Group, labels, cells.reshape(-1, classes).tolist())
    return Breakdown([g for g in groups if g.cases], summary, int(is_missing.sum()), notable)


def _levels(column: "pd.Series[str]") -> tuple[Indices, list[str]]:
    """In their natural order. Of too many, the rare ones are taken together."""
    places, levels = level_codes(column)
    codes = np.nan_to_num(places).astype(np.intp)
    if len(levels) <= MOST_GROUPS:
        return codes, list(levels)
    counts = np.bincount(codes[~np.isnan(places)])
    commonest = np.sort(np.argsort(-counts, kind="stable")[: MOST_GROUPS - 1])
    commonest = commonest[counts[commonest] > 1]
    groups = np.full(len(levels), len(commonest))
    groups[commonest] = np.arange(len(commonest))
    rest = counted(len(levels) - len(commonest), "other level" if len(commonest) else "level")
    return groups[codes], [*(levels[level] for level in commonest), f"({rest})"]


def _ranges(values: Floats) -> tuple[Indices, list[str]]:
    """Each value by itself if there are few, and else ranges with about as many rows in each."""
    known = values[~np.isnan(values)]
    distinct = np.sort(pd.unique(known))
    if len(distinct) <= MOST_GROUPS:
        return np.searchsorted(distinct, values), list(map(_written, distinct))
    edges = _edges(known[:: 1 + len(known) // GLANCE], distinct)
    ends = list(map(_written, edges))
    between = (f"{low} to under {high}" for low, high in pairwise(ends))
    labels = [f"under {ends[0]}", *between, f"{ends[-1]} or more"]
    return np.searchsorted(edges, values, side="right"), labels


def _edges(values: Floats, distinct: Floats) -> Floats:
    """Round numbers. A lowest value that fills a range, as 0 often does, gets one to itself."""
    shares = np.arange(1, RANGES) / RANGES
    edges = np.quantile(values, shares, method="higher")
    if edges[0] == distinct[0]:
        rest = np.append(values[values > distinct[0]], distinct[1])
        edges = np.quantile(rest, np.arange(RANGES - 1) / (RANGES - 1), method="lower")
    edges = np.unique(edges)
    for digits in range(2, 16):
        rounded = np.array([float(f"{edge:.{digits}g}") for edge in edges])
        if (abs(rounded - edges) < np.diff(edges, prepend=distinct[0]) / 4).all():
            return rounded
    return edges


def _written(value: float) -> str:
    return f"{value:,}".removesuffix(".0")

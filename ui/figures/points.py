"""The rows that are drawn: all of them, or a stated sample that keeps a rare class in sight."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Indices
from core.prepare.terms import Terms
from data.modelling.dataset import Dataset, Part

from .panel import Spec
from .style import LONGEST, NEUTRAL, class_colour, class_symbol, label, markers, short_names

MOST_STILL, MOST_MOVING = 5_000, 1_500


class Group(NamedTuple):
    """The drawn rows of one class in one part."""

    name: str
    X: Floats
    lines: Indices
    label: int
    is_test: bool
    size: float

    @property
    def positive(self) -> bool:
        return self.label == 1

    @property
    def labels(self) -> Indices:
        return np.full(len(self.X), self.label)

    @property
    def symbol(self) -> str:
        return class_symbol(self.label) + ("-open" if self.is_test else "")

    @property
    def colour(self) -> str:
        return class_colour(self.label)

    def trace(self, x: Floats | list[None], y: Floats | list[None]) -> Spec:
        size = self.size * (1.2 if self.symbol.startswith("triangle") else 1)
        marker = {"color": self.colour, "symbol": self.symbol, "size": size, "opacity": 0.85}
        marker["line"] = {"width": 1.3 if self.is_test else 0}
        return markers(self.name, x, y, marker, showlegend=not self.is_test)

    def hover(self, terms: Terms, columns: Sequence[int], first: str = "") -> Spec:
        """What the file holds for each row, which is not always where the row is drawn."""
        where, values = "test" if self.is_test else "training", self.X[:, list(columns)]
        has_words = any(terms.columns[column].levels for column in columns)
        rows: Floats | list[tuple[str, ...]]
        if has_words or np.isnan(values).any() or (self.lines < 0).any():
            cells = [_cells(terms, column, self.X[:, column]) for column in columns]
            rows = list(zip(map(origin_of, self.lines.tolist()), *cells, strict=True))
            origin, style = "%{customdata[0]}", ""
        else:  # Plotly writes the one row that is pointed at, which spares us thousands
            rows = np.column_stack([self.lines, values])
            origin, style = "from line %{customdata[0]:d}", ":.15~g"
        lines = [first] if first else []
        lines += [
            f"{label(terms.columns[column].name)}: %{{customdata[{place}]{style}}}"
            for place, column in enumerate(columns, 1)
        ]
        lines += [f"class: {label(self.name, LONGEST)}", f"{where} row: {origin}"]
        return {"customdata": rows, "hovertemplate": "<br>".join(lines) + "<extra></extra>"}

    def dots(self, x: Spec, y: Spec | Floats) -> Spec:
        look = {"colour": self.colour, "symbol": self.symbol, "size": self.size}
        return {"kind": "dots", "x": x, "y": y, **look}


def origin_of(line: int) -> str:
    """Where a row came from. In a table of counts, one line gives many rows."""
    return "added point" if line < 0 else f"from line {line}"


def fill_of(terms: Terms, column: int, digits: int = 6) -> str:
    levels, fill = terms.columns[column].levels, terms.fills[column]
    return levels[int(fill)] if levels else f"{fill:.{digits}g}"


def _cells(terms: Terms, column: int, values: Floats) -> list[str]:
    levels = terms.columns[column].levels
    missing = f"missing, filled with {label(fill_of(terms, column), LONGEST)}"

    def written(value: float) -> str:
        if math.isnan(value):
            return missing
        return label(levels[int(value)], LONGEST) if levels else f"{value:.15g}"

    return list(map(written, values.tolist()))


def draw_sample(dataset: Dataset, most: int, parts: dict[str, Part] | None = None) -> list[Group]:
    parts = parts or dataset.parts
    total = sum(len(part.y) for part in parts.values())
    size = float(np.clip(11.5 - 2 * np.log10(min(total, most)), 3.5, 9))
    random = np.random.default_rng(0)
    groups = []
    for part_name, part in parts.items():
        for code, name in enumerate(short_names(dataset.question.class_names, 22)):
            rows = np.flatnonzero(part.y == code)
            quota = max(round(len(rows) * most / total), 30)
            if len(rows) > quota:
                rows = np.union1d(
                    random.choice(rows, quota, replace=False), rows[part.lines[rows] < 0]
                )
            groups.append(
                Group(name, part.X[rows], part.lines[rows], code, part_name == "test", size)
            )
    return [group for group in groups if len(group.lines)]


def class_keys(dataset: Dataset) -> list[Spec]:
    """For the legend of a figure whose rows Plotly does not draw."""
    return [
        markers(name, [None], [None], {"color": class_colour(code), "symbol": class_symbol(code)})
        for code, name in enumerate(short_names(dataset.question.class_names, 22))
    ]


def legend_for_test_rows(groups: list[Group]) -> list[Spec]:
    hollow = {"color": NEUTRAL, "symbol": "circle-open", "size": 7}
    return [markers("test row", [None], [None], hollow)] if groups[-1].is_test else []


def sample_note(groups: list[Group], total: int) -> str:
    drawn = sum(len(group.lines) for group in groups)
    return f"A sample of {drawn:,} of the {total:,} rows is drawn. " if drawn < total else ""

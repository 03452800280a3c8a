"""The logs, squares, interactions and orders of levels that the visitor chose.

A choice about a column that is not a feature just now, or has the wrong type, waits unused.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core import Column
from core.arrays import Floats
from core.prepare.encoding import label_of
from core.prepare.products import chosen_pairs
from core.prepare.terms import Terms
from data.phrases import counted, listed, on_lines, quoted

from .check import Check, Refusal, Remedies, mark_missing
from .question import Choices

FEW_VALUES = 3  # so few values of zero or less may be codes for "unknown"
REMOVE_PAIRS: Remedies = {
    "Remove the interactions and squares": {"interactions": (), "squares": ()}
}


class ChosenTerm(NamedTuple):
    name: str
    meaning: str
    field: str  # of Choices
    entry: Any  # in that field
    is_used: bool


def with_chosen_terms(columns: Sequence[Column], choices: Choices) -> tuple[Column, ...]:
    names = {column.name for column in columns}
    pairs = [(a, b) for a, b in choices.interactions if a != b and b in names]
    return tuple(
        replace(
            column,
            log=column.levels is None and column.name in choices.logs,
            squared=column.levels is None and column.name in choices.squares,
            times=tuple(dict.fromkeys(b for a, b in pairs if a == column.name)),
        )
        for column in columns
    )


def in_chosen_order(column: Column, codes: Floats, choices: Choices) -> tuple[Column, Floats]:
    """The levels that the visitor listed come first, and the others keep their order."""
    wanted = {name: order for name, *order in choices.levels}.get(column.name, [])
    levels = column.levels or ()
    known = set(levels)
    if not (first := [level for level in wanted if level in known]):
        return column, codes
    place = {level: index for index, level in enumerate(dict.fromkeys((*first, *levels)))}
    recode = np.array([*(place[level] for level in levels), np.nan])
    ordered = replace(column, levels=tuple(place), keep_first=True)
    return ordered, recode[np.nan_to_num(codes, nan=-1).astype(np.intp)]


def ordering(choices: Choices, name: str, first: Sequence[str]) -> dict[str, Any]:
    """The change that puts these levels first. With none, the usual order returns."""
    others = tuple(entry for entry in choices.levels if entry[0] != name)
    return {"levels": (*others, (name, *first)) if first else others}


def chosen_terms(columns: Sequence[Column], choices: Choices) -> list[ChosenTerm]:
    by_name = {column.name: column for column in columns}
    numbers = {column.name for column in columns if column.levels is None}

    def label(name: str) -> str:
        return by_name[name].label if name in by_name else name

    logs = [
        ChosenTerm(f"log({name})", f"in place of {name}", "logs", name, name in numbers)
        for name in choices.logs
    ]
    squares = [
        ChosenTerm(f"{label(name)}²", "a square", "squares", name, name in numbers)
        for name in choices.squares
    ]
    interactions = [
        ChosenTerm(
            " × ".join(map(label, pair)),
            "an interaction",
            "interactions",
            pair,
            len(by_name.keys() & pair) == 2,
        )
        for pair in choices.interactions
    ]
    return logs + squares + interactions


def removal(choices: Choices, terms: Sequence[ChosenTerm]) -> dict[str, Any]:
    gone = {(term.field, term.entry) for term in terms}
    return {
        field: tuple(entry for entry in getattr(choices, field) if (field, entry) not in gone)
        for field, _ in gone
    }


def term_checks(columns: Sequence[Column], choices: Choices) -> Iterator[Check]:
    terms = chosen_terms(columns, choices)
    if used := [term for term in terms if term.is_used]:
        names = [f"{t.name} ({t.meaning})" if t.field == "logs" else t.name for t in used]
        yield Check(f"This model has {listed(names, len(names))}.", _remove(choices, used))
    if unused := [term for term in terms if not term.is_used]:
        yield Check(
            f"Not used for now: {listed((t.name for t in unused), len(unused))}. A term's columns "
            "must be features, and a log or a square needs a number. Your choice is kept for "
            "later.",
            _remove(choices, unused),
        )


def _remove(choices: Choices, terms: Sequence[ChosenTerm]) -> Remedies:
    return {
        "Remove this term" if len(terms) == 1 else "Remove these terms": removal(choices, terms)
    }


def added_terms(columns: Sequence[Column]) -> list[str]:
    """The names of the logs, squares and interactions that these columns ask for."""
    logs = [column.label for column in columns if column.log]
    return logs + [_pair_name(columns, *pair) for pair in chosen_pairs(columns, degree=1)]


def _pair_name(columns: Sequence[Column], first: int, second: int) -> str:
    label = columns[first].label
    return f"{label}²" if first == second else f"{label} × {columns[second].label}"


def formula(target: str, terms: Terms, intercept: bool) -> str:
    """As a textbook writes it: a category, or an interaction, is named once for all its terms."""
    columns = terms.columns
    parts = [column.label for column in columns]
    if terms.degree > 1 and terms.numeric:
        parts.append(f"the numbers' powers and products up to degree {terms.degree}")
    parts += [_pair_name(columns, *pair) for pair in terms.pairs]
    ending = "" if intercept else ", with no intercept"
    return f"{target} ~ {' + '.join(parts)}{ending}"


def refuse_logs_of_zero(
    columns: Sequence[Column], parts: Sequence[tuple[Floats, Any, Any]], choices: Choices
) -> None:
    for index, column in enumerate(columns):
        if not column.log:
            continue
        cells = np.concatenate([X[:, index] for X, _, _ in parts])
        lines = np.concatenate([lines for _, _, lines in parts])[cells <= 0]
        if not len(lines):
            continue
        values = np.unique(cells[cells <= 0])
        remedies: Remedies = {
            "Remove the log": {"logs": tuple(name for name in choices.logs if name != column.name)}
        }
        if (lines < 0).all():
            kept = tuple(point for point in choices.added if point[index] > 0)
            remedies["Remove those added points"] = {"added": kept}
        elif (
            len(values) <= FEW_VALUES and (lines > 0).all() and len(np.unique(cells[cells > 0])) > 1
        ):
            marks = [str(label_of(value)) for value in values]
            remedies["Treat those values as missing"] = mark_missing(choices, column.name, marks)
        rows = np.unique(lines).tolist()
        where = f" ({on_lines(rows)})" if rows[0] > 0 else ""  # an added point has no line
        raise Refusal(
            f"A number that is zero or less has no log. {quoted(column.name)} is zero or less in "
            f"{counted(len(rows), 'row')}{where}.",
            remedies,
        )

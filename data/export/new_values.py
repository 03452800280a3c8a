"""The cells of a file that is to be scored. Each is read by itself, as the model says."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from core import Column
from core.arrays import Flags, Floats
from core.prepare.encoding import UNSEEN, label_of
from data.phrases import named, quoted
from data.reading.labels import YES_OR_NO, label_key, loose_key
from data.reading.marks import MARKS, means_no_number
from data.reading.numbers import OTHER_MARK, Numbers, parse, parse_plain, unit_key
from data.reading.values import Spellings, Written

from .predictor import Predictor

FILLED = "so it was filled like a missing cell"
THREE_DECIMALS = r"^[-+]?[1-9][0-9]{0,2}\.[0-9]{3}(?:$|[eE])"
MARGIN = 3  # a number fits a column if it is within this factor of the sizes seen in training
MOST_UNITS = 5  # that are named, each in its own note


class Doubt(NamedTuple):
    rows: Flags
    problem: str
    treatment: str


def read_numbers(
    predictor: Predictor, column: Written, chosen_mark: str | None, likely_mark: str | None
) -> tuple[Floats, list[Doubt]]:
    """`likely_mark`, which the rest of the file suggests, raises doubts but changes no value."""
    values = None if predictor.form(column.name).spellings else parse_plain(column.cells)
    if values is None:
        values, rest = np.empty(len(column.cells)), np.ones(len(column.cells), dtype=bool)
    else:  # the quick way gives the same, but would let 1.234 or a percentage pass unchecked
        values, rest = values.copy(), column.cells.str.contains(THREE_DECIMALS).to_numpy(bool)
        rest = rest | np.isnan(values) | ("%" in predictor.form(column.name).units)
    doubts = []
    if rest.any():
        spellings = Spellings(column.part(rest))
        distinct, found = _read_spellings(predictor, spellings, chosen_mark, likely_mark)
        values[rest] = distinct[spellings.codes]
        for doubt in found:
            rows = np.zeros(len(values), dtype=bool)
            rows[rest] = doubt.rows[spellings.codes]
            doubts.append(doubt._replace(rows=rows))
    marks = parse([value for name, value in predictor.missing if name == column.name]).values(".")
    return np.where(np.isin(values, marks), np.nan, values), doubts


def _read_spellings(
    predictor: Predictor, spellings: Spellings, chosen_mark: str | None, likely_mark: str | None
) -> tuple[Floats, list[Doubt]]:
    name, text = spellings.column.name, spellings.text
    form, label = predictor.form(name), quoted(name)
    if ticks := {label_key(written): read for written, read in form.spellings.items()}:
        text = text.map(lambda cell: ticks.get(label_key(cell), cell))
    numbers = parse(text, spellings.typed, form.scaled)
    values = numbers.values(chosen_mark or form.decimal)
    doubts = []
    if not chosen_mark:
        other = numbers.values(OTHER_MARK[form.decimal])
        values = np.where(
            _fits(predictor, name, other) & ~_fits(predictor, name, values), other, values
        )
        unlikely = numbers.is_doubtful & (values != numbers.values(likely_mark or form.decimal))
        problem = f"{label} could be a decimal or a number of thousands"
        doubts.append(Doubt(unlikely, problem, "so choose the decimal mark under “How it is read”"))
    read = ~np.isnan(values)
    doubts += [
        Doubt(~read & ~means_no_number(text), f"{label} is not a number", FILLED),
        Doubt(
            read & numbers.is_bound,
            f"{label} is a limit, such as <5",
            "so only its number was read",
        ),
    ]
    if "%" in form.units:
        is_share = read & (numbers.currency == "") & (np.abs(values) <= 1) & (values != 0)
        problem = f"{label} has no percent sign, and may be a fraction of 1"
        doubts.append(Doubt(is_share, problem, "but was read as a percentage"))
    is_other, about_units = _other_units(numbers, read, form.units, label)
    return np.where(is_other, np.nan, values), doubts + about_units


def _fits(predictor: Predictor, name: str, values: Floats) -> Flags:
    low, high = predictor.ranges.get(name, (0.0, np.inf))
    smallest, largest = predictor.sizes.get(name, (max(low, -high, 0.0), max(-low, high)))
    return (np.abs(values) >= smallest / MARGIN) & (np.abs(values) <= largest * MARGIN)


def _other_units(
    numbers: Numbers, read: Flags, own: tuple[str, ...], label: str
) -> tuple[Flags, list[Doubt]]:
    """The cells that cannot be used, since their unit is not the model's, and the doubts."""
    units, known = numbers.currency + numbers.unit, {"", *map(unit_key, own)}
    others = sorted(unit for unit in set(units[read]) if unit_key(unit) not in known)
    is_other = read & pd.Series(units).isin(others).to_numpy()
    groups = {quoted(unit): units == unit for unit in others[:MOST_UNITS]}
    groups["another unit"] = ~pd.Series(units).isin(others[:MOST_UNITS]).to_numpy()
    trained = f"was trained on {named(own)}" if own else "records no unit"
    treatment = FILLED if own else "so the number was used as it is"
    return is_other & bool(own), [
        Doubt(is_other & rows, f"{label} is in {unit}, but the model {trained}", treatment)
        for unit, rows in groups.items()
    ]


def read_levels(predictor: Predictor, column: Written, about: Column) -> Floats:
    """Each cell's position among the levels: NaN if it is missing, UNSEEN if it is none of them."""
    places = {level: float(place) for place, level in enumerate(about.levels or ())}
    places |= {value: np.nan for name, value in predictor.missing if name == about.name}
    merged = predictor.form(about.name).spellings
    known = places | {written: places[read] for written, read in merged.items() if read in places}
    exact = dict.fromkeys(("", *MARKS), np.nan) | known
    keys: list[Callable[[str], str]] = [label_key, loose_key]
    if {label_key(level) for level in about.levels or ()} <= set(YES_OR_NO):
        keys.append(lambda label: YES_OR_NO.get(loose_key(label), label))
    lookups = [
        (key, _unique([key(label) for label in known], list(known.values()))) for key in keys
    ]
    spellings = Spellings(column)
    # The level 2 may be written 2.0 here, and the code 02134 may have lost its zero.
    own, new = parse(list(places)), spellings.numbers
    by_number = _unique(_number_keys(own, "."), list(places.values()))
    readings = [_number_keys(new, mark, with_unit=about.name in predictor.forms) for mark in ".,"]

    def place_of(label: str, *numbers: str) -> float:
        if label in exact:
            return exact[label]
        alike = [lookup[key(label)] for key, lookup in lookups if key(label) in lookup]
        equal = {by_number[number] for number in numbers if number and number in by_number}
        return alike[0] if alike else equal.pop() if len(equal) == 1 else UNSEEN

    return np.array(list(map(place_of, spellings.text, *readings)))[spellings.codes]


def _number_keys(numbers: Numbers, mark: str, with_unit: bool = True) -> list[str]:
    values = np.where(numbers.is_bound, np.nan, numbers.values(mark)).tolist()
    units = numbers.currency + numbers.unit
    return [
        "" if np.isnan(value) else f"{label_of(value)} {unit_key(unit) if with_unit else ''}"
        for value, unit in zip(values, units, strict=True)
    ]


def _unique(keys: list[str], places: list[float]) -> dict[str, float]:
    """A key that two levels share names neither of them."""
    found: dict[str, float] = {}
    for key, place in zip(keys, places, strict=True):
        found[key] = place if np.array_equal(found.get(key, place), place, True) else UNSEEN
    return found

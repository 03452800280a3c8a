"""One column of text cells as numbers or as labels, with a record of each guess that this took."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core.arrays import Flags, Floats
from core.caching import cached_property
from core.prepare.encoding import label_of
from data.phrases import counted, named, on_lines, quoted
from data.table import (
    CATEGORY,
    MARK,
    NUMBER,
    NUMBERS,
    SPELLINGS,
    TICKS,
    Form,
    Guess,
    ReadOptions,
    Table,
)

from .labels import commonest_spellings, label_key, label_keys, tidy_labels
from .marks import MARKS, marks_among, means_no_number
from .numbers import COMMON_UNITS, OTHER_MARK, UNSURE_SCALES, Numbers, parse, parse_plain, unit_key

FEW_VALUES = 12
TICK_MARKS = ("x", "✓", "✔", "☑", "√", "checked", "selected", "ticked")
SURVEY_TICKS = ("1", "yes", "y", "true")


class Written(NamedTuple):
    """A column as the file has it."""

    name: str
    cells: "pd.Series[str]"  # by line
    typed: Flags  # the cells that a workbook holds as numbers

    def part(self, which: Flags) -> "Written":
        return Written(self.name, self.cells[which], self.typed[which])


class Read(NamedTuple):
    values: Any
    form: Form
    guesses: list[Guess]


class Spellings:
    """The distinct cells of a column, of which most columns have few."""

    def __init__(self, column: Written) -> None:
        self.column = column
        self.codes, distinct = pd.factorize(column.cells)
        self.typed = np.zeros(len(distinct), dtype=bool)
        if column.typed.any():  # the number 1.234 and the text 1.234 may mean different things
            self.codes, pairs = pd.factorize(2 * self.codes + column.typed)
            distinct, self.typed = distinct[pairs // 2], pairs % 2 == 1
        self.written = pd.Series(distinct, dtype="str")
        self.text = self.written.str.strip()
        self.counts = np.bincount(self.codes).astype(float)
        self.is_blank = (self.text == "").to_numpy(bool)

    @cached_property
    def numbers(self) -> Numbers:
        return parse(self.text, self.typed)

    def guess(self, which: Flags, what: str, undo: str, key: str, mark: bool = True) -> list[Guess]:
        """A record of what was done to these spellings, if any. `mark` shows it in the preview."""
        if not which.any():
            return []
        name, rows = self.column.name, which[self.codes]
        lines = self.column.cells.index[rows]
        examples = self.text[which & ~self.is_blank].unique()[: None if mark else 1].tolist()
        where = "; ".join(filter(None, [named(examples), on_lines(lines)]))
        note = f"In {quoted(name)}, {what}: {counted(len(lines), 'cell')} ({where})."
        cells = self.column.cells[rows] if mark else None
        return [Guess(note, undo, "as_written", ((name, key),), cells)]


def read_column(column: Written, numeric: bool, form: Form, options: ReadOptions) -> Read:
    """`numeric` says that a sample was mostly numbers. `form` holds what is known so far."""
    kind = dict(options.kinds).get(column.name)
    undone = {key for name, key in options.as_written if name == column.name}
    heading = {name: in_file for in_file, name in options.names}.get(column.name, column.name)
    if TICKS not in undone and (ticks := _as_ticks(column, heading, form, kind)):
        return ticks
    keeps_text = NUMBERS in undone or any(key.startswith(MARK) for key in undone)
    if kind == NUMBER or (not keeps_text and (numeric or _starts_with_units(column))):
        read = _as_numbers(column, form, insist=kind == NUMBER)
        if read and kind != CATEGORY:
            return read
    return _as_labels(Spellings(column), form, undone, as_codes=numeric and NUMBERS not in undone)


def _starts_with_units(column: Written) -> bool:
    first = column.cells.iloc[:200].tolist()
    return any(re.fullmatch(r"[^a-zA-Z]*[0-9] ?[^\W\d]\S*", cell.strip()) for cell in first)


def _as_ticks(column: Written, heading: str, form: Form, kind: str | None) -> Read | None:
    """A tick box is blank, or else holds its heading in the file or a tick."""
    if len({label_key(cell) for cell in column.cells.iloc[:50].tolist()} - {""}) > 1:
        return None
    spellings = Spellings(column)
    ticks = {label_key(text) for text in spellings.text.iloc[:20]} - {""}
    if len(ticks) != 1 or len(spellings.text) > 20 or not spellings.is_blank.any():
        return None
    (tick,) = ticks
    is_named = re.search(rf"(?<!\w){re.escape(tick)}\W*$", label_key(heading))
    is_surveyed = any(tick in (*SURVEY_TICKS, label_key(sub)) for sub in form.subheadings if sub)
    if not (tick in TICK_MARKS or is_surveyed or (is_named and not tick.isdigit())):
        return None
    digits = np.where(spellings.is_blank, "0", "1")
    values = pd.array(digits, dtype="str") if kind == CATEGORY else digits.astype(float)
    what = "which is a tick box, a tick was read as 1 and a blank as 0"
    return Read(
        values.take(spellings.codes),
        replace(form, spellings=dict(zip(spellings.text, digits.tolist(), strict=True))),
        spellings.guess(spellings.is_blank, what, "Read blanks as missing", TICKS),
    )


def _as_numbers(column: Written, form: Form, insist: bool) -> Read | None:
    """None if the words in the column are real levels rather than strays."""
    if form.decimal == "." and (plain := parse_plain(column.cells)) is not None:
        absent = np.isnan(plain)
        marks = Spellings(column.part(absent)) if absent.any() else None
        return Read(plain, form, _mark_guesses(marks, ~marks.is_blank) if marks else [])
    spellings = Spellings(column)
    counts, scaled = spellings.counts, _counts_in_millions(spellings)
    numbers = parse(spellings.text, spellings.typed, scaled) if scaled else spellings.numbers
    decimal, other = form.decimal, OTHER_MARK[form.decimal]
    is_odd = numbers.only_with(other)
    if counts[is_odd].sum() > counts[numbers.only_with(decimal)].sum():
        is_odd, decimal = is_odd | numbers.is_doubtful | numbers.only_with(decimal), other
    values = np.where(_in_one_unit(numbers, counts), numbers.values(decimal), np.nan)
    read, absent = ~np.isnan(values), means_no_number(spellings.text)
    is_bound, words = numbers.is_bound & read, ~read & ~absent
    if not insist and not _are_strays(spellings, words | is_bound, is_bound, values):
        return None
    is_unclear = _shares_among_percentages(values, numbers.currency == "%", counts)
    values, read = np.where(is_unclear, np.nan, values), read & ~is_unclear
    units = numbers.currency + numbers.unit
    written_units = sorted(set(units[read]) - {""})
    group = f"[0-9][^-+0-9eE{decimal}][0-9]{{3}}"
    grouped = spellings.text.str.contains(group).to_numpy(bool) & ~spellings.typed
    guesses = _mark_guesses(spellings, absent & ~spellings.is_blank)
    for which, what, mark in (
        (is_odd, "the decimal mark differs from the rest of the file", True),
        (
            grouped & ~numbers.only_with(OTHER_MARK[decimal]),
            "thousands separators were removed",
            False,
        ),
        (numbers.currency != "", "currency or percent signs were removed", False),
        (numbers.unit != "", "the unit was removed", False),
        (numbers.is_scaled, "short forms such as 2K were read as full numbers", False),
        (is_bound, "a limit such as <5 was read as just its number", True),
    ):
        guesses += spellings.guess(which & read, what, "Keep as text", NUMBERS, mark)
    what = "words among the numbers were read as missing"
    guesses += spellings.guess(words, what, "Keep as text", NUMBERS)
    what = "fractions and percentages are mixed, so the less common kind was read as missing"
    guesses += spellings.guess(is_unclear, what, "Keep as text", NUMBERS)
    form = replace(form, decimal=decimal, units=tuple(written_units), scaled=scaled)
    return Read(values[spellings.codes], form, guesses)


def _shares_among_percentages(values: Floats, is_percent: Flags, counts: Floats) -> Flags:
    """Beside 45%, a plain 0.43 may mean 43% or 0.43%. These are the cells of the rarer kind."""
    is_plain = ~is_percent & (np.abs(values) > 0)
    if (values[is_plain] > 1).any() or not (values[is_percent] > 1).any():
        return np.zeros(len(values), dtype=bool)
    return is_plain if counts[is_plain].sum() <= counts[is_percent].sum() else is_percent


def _counts_in_millions(spellings: Spellings) -> bool:
    """Whether 1.3M is an amount, as it is beside 700K or 950000, rather than a length."""
    numbers = spellings.numbers
    unsure = {
        unit
        for unit in set(numbers.unit)
        if f" {unit}" in UNSURE_SCALES or unit.lower() in UNSURE_SCALES
    }
    has_large = (np.abs(numbers.values(".")[numbers.unit == ""]) >= 50_000).any()
    is_short = spellings.text.str.fullmatch(r"[0-9]+[.,][0-9]+ ?M").any() and len(unsure) > 1
    return bool(numbers.is_scaled.any() or (unsure and has_large) or is_short)


def _in_one_unit(numbers: Numbers, counts: Floats) -> Flags:
    """The cells with no unit, or with the column's own: a well-known one, or that of most."""
    is_bare = numbers.unit == ""
    if is_bare.all():
        return is_bare
    codes, units = pd.factorize(numbers.unit)
    keys = np.array([unit_key(unit) for unit in units])[codes]
    is_number = ~np.isnan(numbers.values("."))
    uses = pd.Series(counts * is_number * ~is_bare).groupby(keys).sum()
    is_own = keys == uses.idxmax()
    is_known = re.fullmatch(COMMON_UNITS, numbers.unit[is_own][0])
    return is_bare | (is_own & bool(is_known or 2 * uses.max() > counts[is_number].sum()))


def _are_strays(spellings: Spellings, words: Flags, is_bound: Flags, values: Floats) -> bool:
    counts, exact = spellings.counts, ~np.isnan(values) & ~is_bound
    numbers, strays = counts[exact].sum(), counts[words].sum()
    if not strays:
        return bool(numbers > 0)
    if len(np.unique(values[exact])) > FEW_VALUES:
        kinds_of_word = np.count_nonzero(words & ~is_bound)
        return bool(strays <= numbers / 5 or (kinds_of_word <= 3 and strays <= numbers))
    # Among a few values, 3+ or a word that keeps coming back is one more level.
    is_level = is_bound | (spellings.text.str.lower() == "none").to_numpy(bool)
    is_level |= counts >= max(3, numbers / 50)
    return not (words & is_level).any() and strays <= max(min(2, numbers / 3), numbers / 20)


def _mark_key(mark: str) -> str:
    return f"{MARK}{MARKS.index(mark) + 1}" if mark in MARKS else NUMBERS


def _mark_guesses(spellings: Spellings, is_mark: Flags) -> list[Guess]:
    """One for each mark, so that NA can be kept while ? stays missing."""
    keys = np.full(len(is_mark), "", dtype=object)
    keys[is_mark] = [_mark_key(mark) for mark in spellings.text[is_mark]]
    guesses = []
    for key in sorted(set(keys[is_mark])):
        undo = f"Keep {quoted(spellings.text[keys == key].iloc[0])} as a level"
        guesses += spellings.guess(
            keys == key, "text that usually means “no value” was read as missing", undo, key
        )
    return guesses


def _as_labels(spellings: Spellings, form: Form, undone: set[str], as_codes: bool) -> Read:
    """With `as_codes`, 2 and 2.0 are one label."""
    is_mark = marks_among(spellings.text)
    is_mark = (
        is_mark & ~spellings.text.isin([m for m in MARKS if _mark_key(m) in undone]).to_numpy()
    )
    present = ~is_mark & ~spellings.is_blank
    labels = tidy_labels(spellings.text)
    if as_codes:
        labels = _number_labels(spellings, labels, form.decimal)
    merged = labels.where(present)
    if SPELLINGS not in undone:
        counts = spellings.counts[present]
        keys = label_keys(labels[present], counts)
        merged = commonest_spellings(labels[present], keys, counts).reindex(labels.index)
    respelled = present & (merged != labels).to_numpy(bool)
    what = "other spellings of the same label were merged"
    guesses = _mark_guesses(spellings, is_mark)
    guesses += spellings.guess(respelled, what, "Keep them apart", SPELLINGS)
    changed = present & (merged != spellings.text).to_numpy(bool)
    form = replace(form, spellings=dict(zip(spellings.text[changed], merged[changed], strict=True)))
    return Read(merged.array.take(spellings.codes), form, guesses)


def _number_labels(
    spellings: Spellings, labels: "pd.Series[str]", decimal: str
) -> "pd.Series[str]":
    """Plain numbers in their shortest form. A code of digits stays as it is, with its zeros."""
    values = spellings.numbers.values(decimal)
    is_plain = labels.str.fullmatch(r"[-+]?[0-9.,]+(?:[eE][-+]?[0-9]+)?") & ~labels.str.isdecimal()
    is_plain &= ~np.isnan(values)
    shortest = [label_of(value) for value in values[is_plain]]
    return labels.mask(is_plain, pd.Series(shortest, labels.index[is_plain], dtype="str"))


def find_value(table: Table, name: str, text: str) -> str | None:
    """The value of this column that a visitor means by `text`, if the column has it."""
    column = table.frame[name]
    if table.is_numeric(name):
        readings = parse([text], scaled=table.forms[name].scaled).by_mark.values()
        return next((label_of(value) for (value,) in readings if (column == value).any()), None)
    levels = column.dropna().unique().tolist()
    alike = (level for level in levels if label_key(level) == label_key(text))
    return text if text in levels else next(alike, None)

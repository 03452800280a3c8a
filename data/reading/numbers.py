"""Numbers as people write them: either decimal mark, thousands, currency and percent signs."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core import InputError
from core.arrays import Flags, Floats
from data.phrases import quoted

SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!")
MISSING = ("", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", *SPREADSHEET_ERRORS)
# Among labels these can be real levels, such as a minus sign or "Na" for sodium.
NO_NUMBER = r"(?i:[-–—.?*]*|n\.?/?a\.?|nan|null|\\N|[-+−]?(?:inf(?:inity)?|∞)|#.*)"

SIGNS = r"[$€£¥₹%]|^(?:USD|EUR|GBP|CHF|R\$|US\$)|(?:USD|EUR|GBP|CHF|kr)$"
WITH_UNIT = r"[-+]?[0-9][0-9.,]*( [a-zA-Zµ°/]{1,10}[²³]?|°[CF]?|[kmc][gm])"
GAPS = "[ '’\u00a0\u202f\u2009]"
OTHER_MARK = {".": ",", ",": "."}


def _pattern(decimal: str) -> str:
    point, group = re.escape(decimal), f"(?:{re.escape(OTHER_MARK[decimal])}|{GAPS})"
    western = rf"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+"
    indian = rf"[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}}"
    whole = f"(?:{western}|{indian}|[0-9]+)"
    return rf"[-+]?(?:{whole}(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+]?[0-9]+)?"


def without_signs(cells: "pd.Series[str]") -> "pd.Series[str]":
    if (wide := cells.str.contains("[\uff05-\uff19]")).any():  # as East Asian keyboards type them
        cells = cells.mask(wide, cells.str.normalize("NFKC"))
    bare = cells.str.strip().str.replace(SIGNS, "", regex=True).str.strip()
    bare = bare.str.replace("^['’]", "", regex=True).str.replace("^[-−–] ?", "-", regex=True)
    # Accountants write a loss as (12) or 12-.
    return bare.str.replace(r"^\((.+)\)$|^(.+)-$", r"-\1\2", regex=True)


def common_unit(cells: "pd.Series[str]") -> str:
    """The "mm" of 39.1 mm, if most of the first cells end in it and none in another."""
    first = [cell for cell in cells.iloc[:200].tolist() if cell not in MISSING]
    units = [match[1] for cell in first if (match := re.fullmatch(WITH_UNIT, cell.strip()))]
    return units[0] if len(set(units)) == 1 and 2 * len(units) > len(first) else ""


def parse(bare: "pd.Series[str]", decimal: str) -> Floats:
    """NaN where a cell is not a finite number with this decimal mark."""
    digits = bare.where(bare.str.fullmatch(_pattern(decimal)))
    digits = digits.str.replace(f"{re.escape(OTHER_MARK[decimal])}|{GAPS}", "", regex=True)
    return _finite(pc.cast(pa.array(digits.str.replace(",", ".")), pa.float64()))


def parse_plain(cells: "pd.Series[str]") -> Floats | None:
    """The quick way, for a column in which every cell is a plain number or is missing."""
    text = pa.array(cells)
    for blank in (pc.equal(pc.binary_length(text), 0), None):  # most columns have no other marks
        absent = pc.is_in(text, pa.array(MISSING, text.type)) if blank is None else blank
        with suppress(pa.ArrowInvalid):
            present = pc.if_else(absent, None, text) if pc.any(absent).as_py() else text
            pc.cast(present[:100], pa.float64())  # a column of words fails at once
            return _finite(pc.cast(present, pa.float64()))
    return None


def _finite(numbers: pa.Array) -> Floats:
    values = numbers.to_numpy(zero_copy_only=False)
    return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values


class Kinds(NamedTuple):
    number: Flags
    word: Flags  # neither a number nor a way of saying that there is none


def classify(cells: "pd.Series[str] | Sequence[str]") -> Kinds:
    text = pd.Series(cells, dtype="str").str.strip()
    number = (
        without_signs(text).str.fullmatch(f"(?:{_pattern('.')}|{_pattern(',')})").to_numpy(bool)
    )
    return Kinds(number, ~number & ~means_no_number(text))


def means_no_number(cells: "pd.Series[str]") -> Flags:
    return (cells.isin(MISSING) | cells.str.fullmatch(NO_NUMBER)).to_numpy(bool)


def classify_table(cells: pd.DataFrame) -> Kinds:
    """As `classify`, with the shape of the table."""
    flat = classify(pd.concat([cells[name] for name in cells], ignore_index=True))
    return Kinds(*(flags.reshape(cells.shape[::-1]).T for flags in flat))


def mostly_numbers(kinds: Kinds) -> Flags:
    return kinds.number.sum(axis=0) > kinds.word.sum(axis=0)


def find_decimal_mark(sample: pd.DataFrame, separator: str, notes: list[str]) -> str:
    """`sample` holds some rows of the numeric columns. 0,435 settles it; 1,234 does not."""
    if sample.empty:
        return "."
    bare = without_signs(pd.concat([sample[name] for name in sample]))
    with_point, with_comma = parse(bare, "."), parse(bare, ",")
    only_point = np.count_nonzero(np.isnan(with_comma) & ~np.isnan(with_point))
    only_comma = np.count_nonzero(np.isnan(with_point) & ~np.isnan(with_comma))
    if only_point or only_comma:
        return "," if only_comma > only_point else "."
    doubtful = np.abs(with_point - with_comma) > 0
    if not doubtful.any():
        return "."
    example, line = bare[doubtful].iloc[0], bare[doubtful].index[0]
    if separator == "," or ("." in example and separator != ";"):
        return "."
    # With semicolons, 12,345 all down a column is a measurement; 19,000 or 950 suggests thousands.
    column = slice(first := doubtful.argmax() // len(sample) * len(sample), first + len(sample))
    grouped = bare.iloc[column][doubtful[column]].str.endswith("0").all()
    all_alike = (doubtful | np.isnan(with_point))[column].all()
    if separator == ";" and "," in example and all_alike and not grouped:
        notes.append(f"{quoted(example)} on line {line} was taken for a decimal, not thousands.")
        return ","
    raise InputError(
        f"{quoted(example)} on line {line} could be a decimal or a number of thousands, and "
        "nothing else in the file says which. Choose the decimal mark on the Data page."
    )

"""Numbers as people write them: either decimal mark, thousands, currencies, units, k and M."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from core import InputError
from core.arrays import Flags, Floats
from core.cancelling import chance_to_cancel
from data.phrases import quoted

from .marks import MARKS, means_no_number

Texts = NDArray[np.object_]

OTHER_MARK = {".": ",", ",": "."}
GAPS = " '’\u00a0\u202f\u2009"
CURRENCY = r"(?:R|US|[ACS]|NZ|HK)?\$|\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|Rs\.?|kr\.?|zł|Kč|円|元"
SAME_UNIT = {"usd": "$", "us$": "$", "eur": "€", "gbp": "£", "inr": "₹", "percent": "%"}
SCALES = {
    **dict.fromkeys(("k", "tsd", "thousand", "тыс", "千"), 1e3),
    **dict.fromkeys(("万", "萬"), 1e4),
    **dict.fromkeys(("lakh", "lakhs"), 1e5),
    **dict.fromkeys(("mn", "mio", "mln", "million", "millions", "млн"), 1e6),
    **dict.fromkeys(("crore", "crores"), 1e7),
    **dict.fromkeys(("億", "亿"), 1e8),
    **dict.fromkeys(("bn", "mrd", "billion", "млрд"), 1e9),
    **dict.fromkeys(("tn", "trillion"), 1e12),
}
# Without a currency these may be metres, bytes, tonnes or kelvin.
UNSURE_SCALES = {"m": 1e6, "mm": 1e6, "b": 1e9, "t": 1e12, " K": 1e3}
# Any word after a space may be a unit. These also count where they touch the number.
COMMON_UNITS = r"[kmcµμ]?[gml]|[KC][gGM]|mL|lbs?|oz|ft|in|mi|h|hrs?|min|ms|sec|yrs?|[KMGT]B|°[CF]?"
PARTS = (
    rf"^['’]?(?P<bound>[<>≤≥]=?)? ?(?P<sign>[-+]?) ?(?P<before>{CURRENCY}|%)? ?"
    rf"(?P<digits>[-+]?[.,]?[0-9](?:[0-9.,{GAPS}]*[0-9])?[.,]?(?:[eE][-+]?[0-9]+)?)(?P<plus> ?\+)?"
    rf"(?P<suffix> ?[\pL°/]{{1,12}}?[²³]?\.?)?? ?(?P<after>{CURRENCY}|%)?$"
)


def _pattern(decimal: str) -> str:
    point, group = re.escape(decimal), f"[{OTHER_MARK[decimal]}{GAPS}]"
    western = rf"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+"
    indian = rf"[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}}"
    whole = f"(?:{western}|{indian}|[0-9]+)"
    return rf"[-+]?(?:{whole}(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+]?[0-9]+)?"


class Numbers(NamedTuple):
    """All that each cell says by itself. No entry depends on another cell."""

    by_mark: dict[str, Floats]  # with each decimal mark; NaN where that makes no number
    currency: Texts  # or the percent sign
    unit: Texts
    is_scaled: Flags  # by a suffix such as k
    is_bound: Flags  # 3+ or <0.5

    def values(self, decimal: str) -> Floats:
        """With this mark, or with the other where only that makes a number."""
        wanted = self.by_mark[decimal]
        return np.where(np.isnan(wanted), self.by_mark[OTHER_MARK[decimal]], wanted)

    def only_with(self, decimal: str) -> Flags:
        return ~np.isnan(self.by_mark[decimal]) & np.isnan(self.by_mark[OTHER_MARK[decimal]])

    @property
    def is_doubtful(self) -> Flags:
        """1,234 is a number with either mark, but not the same one."""
        point, comma = self.by_mark.values()
        return (point < comma) | (point > comma)


def parse(
    cells: "pd.Series[str] | Sequence[str]", typed: Flags | None = None, scaled: bool = False
) -> Numbers:
    """`typed` cells are a workbook's own numbers. With `scaled`, M is always a million."""
    text = pc.utf8_trim_whitespace(pa.array(pd.Series(cells, dtype="str")))
    text = text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text
    currency, unit = np.full((2, len(text)), "", dtype=object)
    scale, is_bound = np.ones(len(text)), np.zeros(len(text), dtype=bool)
    is_dressed = _matches(text, "[0-9\uff10-\uff19]") & ~_matches(text, "^-?[0-9.,]+$")
    if is_dressed.any():
        digits, currency[is_dressed], suffixes, is_bound[is_dressed] = _take_apart(
            text.filter(is_dressed)
        )
        text = pc.replace_with_mask(text, pa.array(is_dressed), digits)
        codes, distinct = pd.factorize(suffixes)
        is_money = ~np.isin(currency[is_dressed], ["", "%"])
        meanings = [_meaning(suffix, money) for suffix in distinct for money in (scaled, True)]
        scales, units = zip(*meanings, strict=True)
        scale[is_dressed] = np.array(scales)[2 * codes + is_money]
        unit[is_dressed] = np.array(units, dtype=object)[2 * codes + is_money]
    point, comma = (_scale(_digits_to_floats(text, mark), scale) for mark in ".,")
    if typed is not None:
        comma = np.where(typed, point, comma)
    return Numbers({".": point, ",": comma}, currency, unit, scale > 1, is_bound)


def _take_apart(text: pa.Array) -> tuple[pa.Array, Texts, Texts, Flags]:
    """Each cell's signed digits, currency and suffix, and whether it is a bound."""
    if (wide := _matches(text, "[\uff05-\uff5a]")).any():  # as East Asian keyboards type them
        text = pc.if_else(wide, pc.utf8_normalize(text, "NFKC"), text)
    # Accountants write a loss as (12) or 12-.
    for old, new in (("[−–]", "-"), ("[\u00a0\u202f]", " "), (r"^\((.+)\)$|^(.+)-$", r"-\1\2")):
        text = pc.replace_substring_regex(text, old, new)
    parts = pc.extract_regex(text, PARTS)

    def joined(*names: str) -> pa.Array:
        pieces = (pc.struct_field(parts, name).fill_null("") for name in names)
        return pc.binary_join_element_wise(*pieces, pa.scalar("", text.type))

    currency, suffix, bound = (
        joined(*names).to_numpy(zero_copy_only=False)
        for names in (("before", "after"), ("suffix",), ("bound", "plus"))
    )
    return joined("sign", "digits"), currency, suffix, bound != ""


def _meaning(suffix: str, is_amount: bool) -> tuple[float, str]:
    """A suffix as a factor and a unit. The factor is NaN for a label such as 2nd or 12A."""
    word = suffix.strip(" .")
    if is_amount and word.lower() in UNSURE_SCALES | SCALES:
        return (UNSURE_SCALES | SCALES)[word.lower()], ""
    if word.lower() in SCALES and suffix not in UNSURE_SCALES:
        return SCALES[word.lower()], ""
    is_unit = not suffix or suffix[0] == " " or re.fullmatch(COMMON_UNITS, word)
    return (1.0 if is_unit else np.nan), word


def _matches(text: pa.Array, pattern: str) -> Flags:
    return pc.match_substring_regex(text, pattern).fill_null(False).to_numpy(zero_copy_only=False)


def _digits_to_floats(text: pa.Array, decimal: str) -> Floats:
    digits = pc.if_else(_matches(text, f"^{_pattern(decimal)}$"), text, None)
    digits = pc.replace_substring_regex(digits, f"[{OTHER_MARK[decimal]}{GAPS}]", "")
    return _finite(pc.cast(pc.replace_substring(digits, ",", "."), pa.float64()))


def _scale(values: Floats, scale: Floats) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):  # rounded, so that 1.1M is exactly 1100000
        scaled = np.where(scale == 1, values, np.round(values * scale, 3))
    return np.where(np.isinf(scaled), np.nan, scaled)


def parse_plain(cells: "pd.Series[str]") -> Floats | None:
    """The quick way, for a column in which every cell is a plain number or is missing."""
    text = pa.array(cells)
    for blank in (pc.equal(pc.binary_length(text), 0), None):  # most columns have no other marks
        absent = pc.is_in(text, pa.array(["", *MARKS], text.type)) if blank is None else blank
        with suppress(pa.ArrowInvalid):
            present = pc.if_else(absent, None, text) if pc.any(absent).as_py() else text
            pc.cast(present[:100], pa.float64())  # a column of words fails at once
            return _finite(pc.cast(present, pa.float64()))
    return None


def _finite(numbers: pa.Array) -> Floats:
    values = numbers.to_numpy(zero_copy_only=False)
    return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values


def unit_key(unit: str) -> str:
    """The same for "KG" and "kg", "lb" and "lbs", or "EUR" and "€"."""
    key = unit.casefold()
    return SAME_UNIT.get(key, key.removesuffix("s") if len(key) > 2 else key)


class Kinds(NamedTuple):
    number: Flags
    word: Flags  # neither a number nor a way of saying that there is none


def classify(cells: "pd.Series[str] | Sequence[str]") -> Kinds:
    chance_to_cancel()
    text = pd.Series(cells, dtype="str").str.strip()
    numbers = parse(text)
    chance_to_cancel()
    is_measure = pd.Series(numbers.unit, dtype="str").str.fullmatch(f"(?:{COMMON_UNITS})?")
    number = ~np.isnan(numbers.values(".")) & ~numbers.is_bound & is_measure.to_numpy(bool)
    return Kinds(number, ~number & ~means_no_number(text))


def classify_table(cells: pd.DataFrame) -> Kinds:
    """As `classify`, with the shape of the table."""
    flat = classify(pd.concat([cells[name] for name in cells], ignore_index=True))
    return Kinds(*(flags.reshape(cells.shape[::-1]).T for flags in flat))


def mostly_numbers(kinds: Kinds) -> Flags:
    return kinds.number.sum(axis=0) > kinds.word.sum(axis=0)


def evident_mark(numbers: Numbers) -> str | None:
    """0,435 shows that the decimal mark is a comma; 1,234 shows nothing."""
    point, comma = (np.count_nonzero(numbers.only_with(mark)) for mark in ".,")
    return "," if comma > point else "." if point else None


def find_decimal_mark(columns: list["pd.Series[str]"], separator: str, notes: list[str]) -> str:
    """`columns` holds some cells of each numeric column, by line."""
    if not columns:
        return "."
    cells = pd.concat(columns)
    numbers = parse(cells)
    if (mark := evident_mark(numbers)) or not numbers.is_doubtful.any():
        return mark or "."
    first = int(numbers.is_doubtful.argmax())
    example, line = cells.iloc[first].strip(), cells.index[first]
    if separator == "," or ("." in example and separator != ";"):
        return "."
    # With semicolons, 12,345 all down a column is a measurement; 19,000 or 950 suggests thousands.
    owners = np.repeat(np.arange(len(columns)), [len(column) for column in columns])
    beside = (owners == owners[first]) & ~np.isnan(numbers.by_mark["."])
    all_alike, grouped = numbers.is_doubtful[beside].all(), numbers.by_mark["."][beside] % 10 == 0
    if separator == ";" and "," in example and all_alike and not grouped.all():
        notes.append(
            f"{quoted(example)} on line {line} was read as a decimal number, not as thousands."
        )
        return ","
    raise InputError(
        f"{quoted(example)} on line {line} could be a decimal or a number of thousands, and "
        "nothing else in the file says which. Choose the decimal mark on the Data page."
    )

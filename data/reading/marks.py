"""The marks that people and programs write where a value is missing."""

import re

import pandas as pd

from core.arrays import Flags

# Links name a mark by its place in MARKS, so a new one goes at the end of it.
USUAL = (
    *("?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "#N/A", "#DIV/0!", "#VALUE!"),
    *("#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#NV", "#N/D", "#WERT!", "#VALEUR!"),
    *("N/a", "n.a.", "N.A.", "n.a", "N.A", "n/d", "N/D", "n.d.", "k.A.", "k. A.", "n.v.t."),
    *("Null", "\\N", "(null)", "(blank)", "(empty)", "<null>", "??", "???"),
)
DASHES = ("-", "--", "---", "–", "—", "−", ".", "..", "...", "…", "_", "/")
MARKS = (*USUAL, *DASHES)
PLUS = r"[-+±/() ]*[+±][-+±/() ]*|1\+"
# Among labels these can be real levels, such as "Na" for sodium.
NO_NUMBER = r"(?i:[-–—.?*_]*|n\.?/?a\.?|nan|null|[-+−]?(?:inf(?:inity)?|∞)|#.*)"


def means_no_number(cells: "pd.Series[str]") -> Flags:
    return (cells.isin(MARKS) | cells.str.fullmatch(NO_NUMBER)).to_numpy(bool)


def marks_among(labels: "pd.Series[str]") -> Flags:
    """A dash is a real level where it is the opposite of a plus, or of the only other label."""
    others = labels[~labels.isin(["", *MARKS])].head(100).tolist()
    is_level = len({label.lower() for label in others}) == 1 or any(
        re.fullmatch(PLUS, label) for label in others
    )
    return labels.isin(USUAL if is_level else MARKS).to_numpy(bool)

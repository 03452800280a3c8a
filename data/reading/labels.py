"""Labels: spellings that differ only in spaces, letter case or Unicode form are one label."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd

from core.arrays import Floats

from .numbers import MISSING

YES_OR_NO = dict.fromkeys(("yes", "y", "true"), "yes") | dict.fromkeys(("no", "n", "false"), "no")
INVISIBLE = "[\u200b\ufeff]"


def label_key(label: str) -> str:
    """What is left of a label or a column name once its spelling is ignored."""
    if not label.isascii():
        label = unicodedata.normalize("NFC", re.sub(INVISIBLE, "", label))
    return " ".join(label.split()).casefold()


def merge_spellings(spellings: "pd.Series[str]", counts: Floats) -> "pd.Series[str]":
    """For each distinct spelling, the commonest one that means the same.

    In a column of nothing but yes and no, so do Y and N.
    """
    # Most labels are plain, and a million identifiers are too many to visit one by one.
    unusual = spellings.str.contains(r"[^ -~]|  ").to_numpy(bool)
    keys, tidy = spellings.str.lower(), spellings.copy()
    if unusual.any():
        keys[unusual] = spellings[unusual].map(label_key)
        tidy[unusual] = (
            spellings[unusual].str.replace(INVISIBLE, "", regex=True).str.normalize("NFC")
        )
    if len(keys) < 30 and set(keys) - set(map(str.lower, MISSING)) <= set(YES_OR_NO):
        keys = keys.replace(YES_OR_NO)
    groups, distinct = pd.factorize(keys)
    if len(distinct) == len(spellings):
        return tidy
    # Equally common spellings are settled by the alphabet, so that row order does not matter.
    ranked = pd.DataFrame({"group": groups, "rarity": -counts, "label": tidy})
    winners = ranked.sort_values(["group", "rarity", "label"]).drop_duplicates("group")["label"]
    return winners.iloc[groups].set_axis(spellings.index)


def in_natural_order(labels: Iterable[str]) -> tuple[str, ...]:
    """Alphabetical, but with 2 before 10."""

    def key(label: str) -> tuple[list[str | float], str]:
        parts = re.split(r"((?:^-)?[0-9]+(?:\.[0-9]+)?)", label.casefold())
        return [float(part) if index % 2 else part for index, part in enumerate(parts)], label

    return tuple(sorted(labels, key=key))


def level_codes(labels: "pd.Series[str]") -> tuple[Floats, tuple[str, ...]]:
    """Each cell's position among the levels, NaN where it is missing, and the levels."""
    codes, found = pd.factorize(labels)
    levels = in_natural_order(found.tolist())
    return np.append(pd.Index(levels).get_indexer(found), np.nan)[codes], levels

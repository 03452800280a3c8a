"""Labels: which spellings are one label, and the order in which levels are listed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from core.arrays import Floats

from .scales import position_on_scale

YES_OR_NO = dict.fromkeys(("yes", "y", "true"), "yes") | dict.fromkeys(("no", "n", "false"), "no")
INVISIBLE = "[\u200b\ufeff]"
STRAY_MARKS = " .,;:!'\"`’。"
SLIP = 5  # a slip is at least this many times rarer than the label that was meant
MOST_ANSWERS, MOST_LEVELS = 12, 2_000


def label_key(label: str) -> str:
    """What is left of a label or a column name without its letter case, spacing and width."""
    if not label.isascii():
        label = unicodedata.normalize("NFKC", re.sub(INVISIBLE, "", label))
    return " ".join(label.split()).casefold()


def loose_key(label: str) -> str:
    """Also without punctuation at its ends, or a hyphen between its words."""
    key = label_key(label)
    if not re.search(r"[^\W\d]", key):  # in .5 and 1-2, the punctuation matters
        return key
    return re.sub(r"(?<=[^\W\d]{2})[-_](?=[^\W\d])", " ", key.strip(STRAY_MARKS))


def tidy_labels(spellings: "pd.Series[str]") -> "pd.Series[str]":
    """Without the differences that nobody can see."""
    if not spellings.str.contains("[^ -~]").any():
        return spellings
    return spellings.str.replace(INVISIBLE, "", regex=True).str.normalize("NFC")


def label_keys(spellings: "pd.Series[str]", counts: Floats) -> "pd.Series[str]":
    """Equal for spellings of one label. In a column of nothing but yes and no, Y is yes."""
    # Most labels are plain, and a million identifiers are too many to visit one by one.
    unusual = spellings.str.contains(r"[^ -~]|  ").to_numpy(bool)
    keys = spellings.str.lower()
    if unusual.any():
        keys[unusual] = spellings[unusual].map(label_key)
    if len(keys) > MOST_LEVELS:
        return keys
    uses: Counter[str] = Counter()
    for key, count in sorted(zip(keys.tolist(), counts.tolist(), strict=True)):
        uses[key] += count
    commonest = {loose_key(key): key for key, _ in reversed(uses.most_common())}
    meant = {key: commonest[loose_key(key)] for key in uses}
    meant = {key: to if uses[key] * SLIP <= uses[to] else key for key, to in meant.items()}
    if set(meant.values()) <= set(YES_OR_NO):
        meant = {key: YES_OR_NO[to] for key, to in meant.items()}
    return keys.map(meant).astype("str")


def commonest_spellings(
    spellings: "pd.Series[str]", keys: "pd.Series[str]", counts: Floats
) -> "pd.Series[str]":
    """For each spelling, the commonest one with the same key."""
    groups, distinct = pd.factorize(keys)
    if len(distinct) == len(spellings):
        return spellings
    uses = pd.Series(counts, spellings.index).groupby(spellings).transform("sum")
    # Equally common spellings are settled by the alphabet, so that row order does not matter.
    ranked = pd.DataFrame({"group": groups, "rarity": -uses, "label": spellings})
    winners = ranked.sort_values(["group", "rarity", "label"]).drop_duplicates("group")["label"]
    return winners.iloc[groups].set_axis(spellings.index)


def in_alphabetical_order(labels: Iterable[str]) -> tuple[str, ...]:
    """But with 2 before 10."""

    def key(label: str) -> tuple[list[str | float], str]:
        parts = re.split(r"((?:^-)?[0-9]+(?:\.[0-9]+)?)", label.casefold())
        return [float(part) if index % 2 else part for index, part in enumerate(parts)], label

    return tuple(sorted(labels, key=key))


def in_natural_order(labels: Iterable[str]) -> tuple[str, ...]:
    """A rating scale from low to high, with an answer like "Don't know" last. Else alphabetical."""
    ordered = in_alphabetical_order(labels)
    if len(ordered) > MOST_ANSWERS:
        return ordered
    places = {label: at for label in ordered if (at := position_on_scale(label)) is not None}
    if len(places) < max(3, len(ordered) - 2):
        return ordered
    return tuple(sorted(ordered, key=lambda label: places.get(label, np.inf)))


def level_codes(labels: "pd.Series[str]") -> tuple[Floats, tuple[str, ...]]:
    """Each cell's position among the levels, NaN where it is missing, and the levels."""
    codes, found = pd.factorize(labels)
    levels = in_natural_order(found.tolist())
    return np.append(pd.Index(levels).get_indexer(found), np.nan)[codes], levels

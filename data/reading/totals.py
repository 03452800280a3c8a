"""Rows of totals, subtotals and means. The name makes a row suspect, and its numbers decide."""

import numpy as np
import pandas as pd

from core.arrays import Flags, Floats

from .numbers import evident_mark, parse, parse_plain

SUM_WORDS = (
    r"(?:sub|sous|grand)?-?tota(?:l|ls|le|li|les|ux|al|lt)|sum|summa|somme|suma|soma|somma|som"
    r"|(?:zwischen|gesamt)?(?:summe|ergebnis)|(?:ins)?gesamt|razem|ogółem|celkem|součet|összesen"
    r"|toplam|yhteensä|i alt|jumlah|итого?|всего|сумма|σύνολο|المجموع"
)
MEAN_WORDS = (
    r"mean|average|avg|median|count|min|max|minimum|maximum|sd|std|stdev|overall|all|mittelwert"
    r"|std?\.? dev\.?|standard deviation|variance|sem?"
    r"|durchschnitt|moyenne|promedio|m[eé]dia|gemiddelde|średnia|průměr|среднее"
)
NAMES = (
    rf"(?i)(?:^|[ (:_-])(?:{SUM_WORDS})(?:$|[ ):._-])|[合小総总總][計计]|集計|汇总|[합소총]계",
    rf"(?i)(?:^|[ (:_-])(?:{MEAN_WORDS})(?:$|[ ):._-])|平均|평균",
)
ONLY_A_NAME = rf"(?i)\s*(?:grand )?(?:{SUM_WORDS}):?\s*"
COLUMNS_ADDED, LAST_ROWS = 6, 6


def find_totals(text: pd.DataFrame, numeric: Flags) -> "pd.Index[int]":
    lines = text.index
    labels = [int(position) for position in np.flatnonzero(~numeric)]
    named = {
        position: _distinct_words(text[position], numeric[position]) for position in {0, *labels}
    }
    names = [_names(text, named, pattern) for pattern in NAMES]
    for name in names:
        if not name.empty:
            # A row of means may stand among the totals, and must not be added up with the rest.
            others = [line for other in names for line in other.index[_is_at_end(other, text)]]
            rows = text.loc[lines.difference(others).union(name.index)]
            lines = lines.difference(_named_totals(rows, numeric, name))
    # An SD or a median cannot be told by its numbers, but it stands in one block with the rest.
    summaries = names[1].index[_is_at_end(names[1], text)].union(text.index.difference(lines))
    last = text.index[::-1][:LAST_ROWS]
    block = last[np.logical_and.accumulate(last.isin(summaries))]
    if not block.isin(lines).all():
        lines = lines.difference(block)
    rest = text if len(lines) == len(text) else text.loc[lines]
    return text.index.difference(lines).union(_unnamed_totals(rest, numeric))


def _distinct_words(cells: "pd.Series[str]", is_numeric: bool) -> "pd.Series[str]":
    words = cells[cells >= "A"] if is_numeric else cells  # digits come before letters
    return pd.Series(words.unique(), dtype="str")


def _names(
    text: pd.DataFrame, words: dict[int, "pd.Series[str]"], pattern: str
) -> "pd.Series[str]":
    """By line, the cell in which a row calls itself a total. A common label is no such name."""
    found = [pd.Series([], pd.Index([], dtype=int), dtype="str")]
    for position, distinct in words.items():
        if len(matching := distinct[distinct.str.contains(pattern)]):
            cells = text[position][text[position].isin(matching)]
            found.append(cells[cells.map(cells.value_counts()) <= max(1, len(text) / 3)])
    names = pd.concat(found)
    return names[~names.index.duplicated()].sort_index()


def _is_at_end(names: "pd.Series[str]", text: pd.DataFrame) -> Flags:
    """Whether each name is among the last rows, and is used nowhere else."""
    return names.index.isin(text.index[-LAST_ROWS:]) & ~names.duplicated(keep=False).to_numpy()


def _named_totals(text: pd.DataFrame, numeric: Flags, names: "pd.Series[str]") -> "pd.Index[int]":
    rows = text.loc[names.index]
    labels = rows.loc[:, ~numeric]
    other_labels = (labels.ne("") & labels.ne(names, axis=0)).sum(axis=1).to_numpy()
    among_numbers = rows[0].eq(names).to_numpy(bool) & numeric[0]
    # A real case would have its other labels filled in.
    is_bare = (other_labels == 0) & (among_numbers | (labels.shape[1] > 1))
    is_last = _is_at_end(names, text) & names.str.fullmatch(ONLY_A_NAME).to_numpy(bool)
    adds_up = _adds_up(text, numeric, text.index.isin(names.index), is_named=True)
    is_total = pd.Series(adds_up | is_bare | (is_last & (among_numbers | (other_labels == 0))))
    # "Average" is a level, not a total, if most rows that have it are ordinary.
    return names.index[is_total.groupby(names.to_numpy()).transform("mean").to_numpy() > 0.5]


def _unnamed_totals(text: pd.DataFrame, numeric: Flags) -> "pd.Index[int]":
    """Rows with no label, or a last row with one, that hold the sums of the rows above."""
    suspects = np.full(len(text), not numeric.all())
    for position in np.flatnonzero(~numeric):
        if suspects.any():
            suspects &= (text[position] == "").to_numpy(bool)
    if len(text) > 5 and (text.iloc[-1][~numeric] != "").sum() <= 1:
        suspects[-1] = True
    if not suspects.any():
        return text.index[:0]
    return text.index[suspects][_adds_up(text, numeric, suspects, is_named=False)]


def _adds_up(text: pd.DataFrame, numeric: Flags, suspects: Flags, is_named: bool) -> Flags:
    """For each suspect: are its numbers the sums or means of the rows near it, or of all rows?"""
    ends = np.cumsum(~suspects)[suspects]  # how many ordinary rows are above each
    edges = np.unique([0, *ends, np.count_nonzero(~suspects)])
    at = np.searchsorted(edges, ends)
    above, below = edges[np.maximum(at - 1, 0)], edges[np.minimum(at + 1, len(edges) - 1)]
    spans = [(above, ends), (0 * ends, 0 * ends + edges[-1]), (ends, below)][: 2 + is_named]
    sums, means, misses = np.zeros((3, len(spans), len(ends)))
    for position in np.flatnonzero(numeric)[:COLUMNS_ADDED]:
        values = _values(text[position])
        own, ordinary = values[suspects], values[~suspects]
        parts = np.nan_to_num(ordinary), ~np.isnan(ordinary), np.abs(ordinary) > 0
        with np.errstate(all="ignore"):
            running = [np.append(0, np.cumsum(part)) for part in parts]
            for span, (start, end) in enumerate(spans):
                total, count, nonzero = (each[end] - each[start] for each in running)
                is_sum = np.isclose(own, total, rtol=1e-3, atol=0)
                is_mean = np.isclose(own, total / count, rtol=5e-3, atol=0.005)
                sums[span] += is_sum & (nonzero >= (2 if is_named else 4))
                means[span] += is_mean & ~is_sum & (count >= 3)
                misses[span] += ~np.isnan(own) & ~is_sum & ~is_mean
        if not is_named and misses.all():
            break
    return np.logical_or.reduce(sums + means > misses if is_named else (sums > 0) & (misses == 0))


def _values(cells: "pd.Series[str]") -> Floats:
    if (plain := parse_plain(cells)) is not None:
        return plain
    numbers = parse(cells)
    return numbers.values(evident_mark(numbers) or ".")

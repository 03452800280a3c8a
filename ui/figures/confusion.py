"""The confusion matrix: four named counts for two classes, and a shaded grid for more."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.metrics import Confusion, ConfusionMatrix, Counts
from data.modelling.dataset import Dataset

from .glossary import term
from .panel import Content, Panel, Spec, readout, row, table, tag
from .style import LONGEST, ROWS_NAMES, class_colour, class_symbol, short_names, shorten

LARGE = "lp-large"
LETTERS_ACROSS = {"": 36, LARGE: 50}  # for all the classes' names, by the kind of table
ROOMY_CLASSES = 4  # a matrix of more is set in smaller type
MACRO_NOTE: list[Content] = [
    "Precision, recall and F1 are ",
    term("macro averages"),
    ". They leave out a class whose value is undefined (–).",
]


def confusion_panel(counts: Counts, dataset: Dataset, part: str) -> Panel:
    rows = tag("small", f" of the {int(counts.rows):,} ", term(ROWS_NAMES[part]))
    matrix = confusion_table(counts, dataset, LARGE, whose=part.capitalize())
    return Panel(f"confusion-{part}", [term("Confusion matrix"), rows], board=[matrix])


def confusion_table(counts: Counts, dataset: Dataset, kind: str = "", whose: str = "") -> Spec:
    draw_from = dataset.question.class_names, kind, whose
    if isinstance(counts, ConfusionMatrix):
        return confusion_grid(counts, *draw_from)
    return _four_counts(counts, *draw_from)


def _four_counts(counts: Confusion, names: Sequence[str], kind: str, whose: str) -> Spec:
    def cell(count: ArrayLike, name: str, look: str) -> Spec:
        return tag("td", readout(count, 0), " ", tag("small", term(name)), class_=look)

    no, yes = short_names(names, 24)
    positives = [
        cell(counts.true_positives, "true positives", "lp-right"),
        cell(counts.false_negatives, "false negatives", "lp-wrong"),
    ]
    negatives = [
        cell(counts.false_positives, "false positives", "lp-wrong"),
        cell(counts.true_negatives, "true negatives", "lp-right"),
    ]
    rows = [row([f"Actually {yes}"], positives), row([f"Actually {no}"], negatives)]
    header = [whose or term("Confusion matrix"), f"Predicted {yes}", f"Predicted {no}"]
    return table("confusion", header, rows, kind)


def confusion_grid(
    counts: ConfusionMatrix, names: Sequence[str], kind: str, whose: str = ""
) -> Spec:
    """Each class's recall ends its row, and its precision stands under its column."""
    classes, each = range(len(names)), counts.each_class
    rows = [
        tag(
            "tr",
            _heading(names, actual, name, "row"),
            *(_count(counts.cells[..., actual, :], said, said == actual) for said in classes),
            tag("td", _share(each.recall[..., actual])),
        )
        for actual, name in enumerate(short_names(names, 14))
    ]
    averages: list[Content] = [
        *(term("Macro average"), ": precision ", tag("b", _share(counts.precision))),
        *(", recall ", tag("b", _share(counts.recall))),
    ]
    foot = [
        row([term("Precision")], [*(_share(each.precision[..., c]) for c in classes), ""]),
        tag("tr", tag("td", *averages, colspan=str(len(names) + 2))),
    ]
    columns, least_width = _widths(counts, names)
    return tag(
        "table",
        columns,
        _head(names, whose, LETTERS_ACROSS[kind]),
        tag("tbody", *rows),
        tag("tfoot", *foot),
        data_table="classes",
        aria_label=f"Confusion matrix {whose}".strip(),
        class_=f"{kind} lp-dense" if len(names) > ROOMY_CLASSES else kind,
        style=f"min-width: {least_width:.1f}em",
    )


def _widths(counts: ConfusionMatrix, names: Sequence[str]) -> tuple[Spec, float]:
    """In em. Where the counts need more room than there is, the table scrolls: none is cut off."""
    first, last = min(max(1.3 + 0.55 * max(map(len, names)), 4.6), 6.6), 3.2
    cell = max(0.3 + 0.52 * len(f"{counts.cells.max():,.0f}"), 2.0)
    columns = tag(
        "colgroup",
        tag("col", style=f"width: {first:.1f}em"),
        tag("col", span=str(len(names))),
        tag("col", style=f"width: {last}em"),
    )
    return columns, first + len(names) * cell + last


def _head(names: Sequence[str], whose: str, letters: int) -> Spec:
    width = letters // len(names)
    # A name that is cut to a few letters says less than the class's symbol does.
    fits = width >= 6 or max(map(len, names)) <= width
    shown = short_names(names, width) if fits else [""] * len(names)
    predicted = tag("th", "Predicted class", colspan=str(len(names)), scope="colgroup")
    columns = (_heading(names, index, name, "col") for index, name in enumerate(shown))
    actual, recall = (tag("th", words, scope="col") for words in ("Actual", term("Recall")))
    return tag(
        "thead",
        tag("tr", tag("td", tag("b", whose)), predicted, tag("td")),
        tag("tr", actual, *columns, recall),
    )


def _heading(names: Sequence[str], index: int, shown: str, scope: str) -> Spec:
    look = {"class_": f"lp-key lp-{class_symbol(index)}", "style": f"color: {class_colour(index)}"}
    key = [tag("i", **look)] if scope == "row" or not shown else []
    return tag("th", *key, shown, scope=scope, title=shorten(names[index], LONGEST))


def _count(of_one_class: Floats, predicted: int, is_right: bool) -> Spec:
    counts = of_one_class[..., predicted]
    whole = float(of_one_class.sum(axis=-1).max())
    # A hundred cells are much to send, so they go as whole numbers, and once if they never change.
    values = np.ravel(counts if np.ptp(counts) else counts.max()).astype(np.int32)
    shaded = readout(0, 0) | {"values": values, "whole": whole}
    return tag("td", shaded, class_="lp-right" if is_right else "")


def _share(values: Floats) -> Spec:
    return readout(values, 2) | {"blank": "–"}  # there is no room for the word "undefined"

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
LETTERS_ACROSS = {"": 33, LARGE: 48}  # for all the classes' names, by the kind of table
ROOMY_CLASSES = 4  # a matrix of more is set in smaller type
MACRO_NOTE: list[Content] = [
    "Precision, recall and F1 are ",
    term("macro averages"),
    ". An undefined value (–) counts as 0.",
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
    classes, each, letters = (
        range(len(names)),
        counts.each_class,
        LETTERS_ACROSS[kind] // len(names),
    )
    short = short_names(names, max(letters + 4, 10))
    rows = [
        tag(
            "tr",
            class_heading(names, actual, name, "row"),
            *(_count(counts.cells[..., actual, :], said, said == actual) for said in classes),
            tag("td", _share(each.recall[..., actual])),
        )
        for actual, name in enumerate(short)
    ]
    averages: list[Content] = [
        *(term("Macro average"), ": precision ", tag("b", _share(counts.precision))),
        *(", recall ", tag("b", _share(counts.recall))),
    ]
    foot = [
        row([term("Precision")], [*(_share(each.precision[..., c]) for c in classes), ""]),
        tag("tr", tag("td", *averages, colspan=str(len(names) + 2))),
    ]
    widths = _widths(counts, short)
    grid = tag(
        "table",
        tag("colgroup", *(tag("col", style=f"width: {width:.1f}em") for width in widths)),
        _head(names, whose, letters),
        tag("tbody", *rows),
        tag("tfoot", *foot),
        data_table="classes",
        aria_label=f"Confusion matrix {whose}".strip(),
        class_=f"{kind} lp-dense" if len(names) > ROOMY_CLASSES else kind,
        style=f"--across: {sum(widths):.1f}",
    )
    return grid if kind == LARGE else tag("div", grid, class_="lp-fit")


def _widths(counts: ConfusionMatrix, names: Sequence[str]) -> list[float]:
    """What each column needs, in em. With less room the type shrinks, so no count is cut."""
    largest = counts.cells.reshape(-1, len(names)).max(axis=0)
    least = 2.0 if len(names) > ROOMY_CLASSES else 3.6
    cells = [max(0.2 + 0.5 * len(f"{count:,.0f}"), least) for count in largest]
    return [max(1.3 + 0.5 * max(map(len, names)), 4.6), *cells, 3.2]


def _head(names: Sequence[str], whose: str, letters: int) -> Spec:
    # A name that is cut short says less than the class's symbol does.
    shown = names if max(map(len, names)) <= letters else [""] * len(names)
    predicted = tag("th", "Predicted class", colspan=str(len(names)), scope="colgroup")
    columns = (class_heading(names, index, name, "col") for index, name in enumerate(shown))
    actual, recall = (tag("th", words, scope="col") for words in ("Actual", term("Recall")))
    return tag(
        "thead",
        tag("tr", tag("td", tag("b", whose)), predicted, tag("td")),
        tag("tr", actual, *columns, recall),
    )


def class_heading(names: Sequence[str], index: int, shown: str, scope: str) -> Spec:
    """Pointing at it gives the whole name."""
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

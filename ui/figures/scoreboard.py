"""The metrics and the confusion counts, beside what always guessing would get."""

from numpy.typing import ArrayLike

from core.metrics import Confusion, always_guess
from data.modelling.dataset import Dataset

from .glossary import term
from .panel import Content, Panel, Spec, readout, row, swatch, table, tag
from .playback import Playback
from .style import ROWS_NAMES, short_names

METRICS = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1"}


def metrics_row(label: list[Content], counts: Confusion, kind: str = "") -> Spec:
    return row(label, (readout(getattr(counts, name)) for name in METRICS), kind)


def baseline_row(dataset: Dataset) -> Spec:
    return metrics_row([term("Always guessing"), f" ({dataset.judged_on})"], _guessing(dataset))


def _guessing(dataset: Dataset) -> Confusion:
    return always_guess(dataset.train.y, dataset.parts[dataset.judged_on].y)


def metrics_table(corner: str, rows: list[Spec]) -> Spec:
    return table("metrics", [corner, *map(term, METRICS.values())], rows)


def confusion_table(counts: Confusion, dataset: Dataset, kind: str = "", whose: str = "") -> Spec:
    def cell(count: ArrayLike, name: str, look: str) -> Spec:
        return tag("td", readout(count, 0), " ", tag("small", term(name)), class_=look)

    no, yes = short_names(dataset.question.class_names, 24)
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


def scoreboard_panel(playback: Playback, is_brief: bool = False) -> Panel:
    """A brief one leads with the accuracy, and keeps the other metrics one click away."""
    dataset, sides, judged = playback.dataset, playback.sides, playback.dataset.judged_on
    is_race = len(sides) > 1
    rows = [*(_row_of_each_side if is_race else _row_of_each_part)(playback), baseline_row(dataset)]
    metrics = metrics_table(ROWS_NAMES[judged].capitalize() if is_race else "", rows)
    matrices = [
        confusion_table(side.counts(judged), dataset, whose=side.name if is_race else "")
        for side in sides
    ]
    shown, folded = ([], [metrics, *matrices]) if is_race else (matrices, [metrics])
    more = tag("details", tag("summary", "More metrics"), *folded)
    count = f" {len(dataset.parts[judged].y):,} "
    about = term(ROWS_NAMES[judged]), ", ", term("threshold"), f" {playback.threshold:g}"
    return Panel(
        "metrics",
        ["How well it predicts", tag("small", count, *about)],
        board=[_accuracies(playback), *shown, more] if is_brief else [metrics, *matrices],
    )


def _row_of_each_side(playback: Playback) -> list[Spec]:
    judged = playback.dataset.judged_on
    return [
        metrics_row([swatch(side.colour), side.name], side.counts(judged), "lp-main")
        for side in playback.sides
    ]


def _row_of_each_part(playback: Playback) -> list[Spec]:
    dataset, (side,) = playback.dataset, playback.sides
    return [
        metrics_row(
            [term(part.capitalize()), f" ({len(rows.y):,} rows)"],
            side.counts(part),
            "lp-main" if part == dataset.judged_on else "",
        )
        for part, rows in reversed(dataset.parts.items())
    ]


def _accuracies(playback: Playback) -> Spec:
    def percent(counts: Confusion, *name: Content) -> Spec:
        return tag("p", tag("b", readout(100 * counts.accuracy, 0), "%"), tag("small", *name))

    dataset, is_race = playback.dataset, len(playback.sides) > 1
    figures = []
    for side in playback.sides:
        whose: list[Content] = [swatch(side.colour), f"{side.name} "] if is_race else []
        figures.append(percent(side.counts(dataset.judged_on), *whose, term("accuracy")))
    guessing = percent(_guessing(dataset), term("always guessing"))
    return tag("div", *figures, guessing, class_="lp-accuracies")

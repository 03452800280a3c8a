"""The metrics and the confusion counts, beside what always guessing would get."""

from core.metrics import Counts, always_guess
from data.modelling.dataset import Dataset

from .confusion import MACRO_NOTE, confusion_table
from .glossary import term
from .panel import Content, Panel, Spec, readout, row, swatch, table, tag
from .playback import Playback
from .style import ROWS_NAMES

METRICS = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1"}
MORE = "More metrics"
MOST_CLASSES_TWICE = 3  # with more, there is no room for both matrices of a race


def metrics_row(label: list[Content], counts: Counts, kind: str = "") -> Spec:
    return row(label, (readout(getattr(counts, name)) for name in METRICS), kind)


def baseline_row(dataset: Dataset, names_its_rows: bool = True) -> Spec:
    rows = f" ({dataset.judged_on})" if names_its_rows else ""
    return metrics_row([term("Always guessing"), rows], _guessing(dataset))


def _guessing(dataset: Dataset) -> Counts:
    return always_guess(dataset.train.y, dataset.parts[dataset.judged_on].y)


def metrics_table(corner: str, rows: list[Spec]) -> Spec:
    return table("metrics", [corner, *map(term, METRICS.values())], rows)


def scoreboard_panel(playback: Playback, is_brief: bool = False) -> Panel:
    """A brief one leads with the accuracy, and keeps the other metrics one click away."""
    dataset, judged = playback.dataset, playback.dataset.judged_on
    about: list[Content] = [f" {len(dataset.parts[judged].y):,} ", term(ROWS_NAMES[judged])]
    if dataset.question.is_multiclass:
        board = _board_of_classes(playback, is_brief)
    else:
        board = _board_of_two(playback, is_brief)
        about += [", ", term("threshold"), f" {playback.threshold:g}"]
    return Panel("metrics", ["How well it predicts", tag("small", *about)], board=board)


def _board_of_two(playback: Playback, is_brief: bool) -> list[Spec]:
    metrics, matrices = _metrics(playback), _matrices(playback)
    if not is_brief:
        return [metrics, *matrices]
    if len(matrices) > 1:
        return [_accuracies(playback), _fold(MORE, metrics, *matrices)]
    return [_accuracies(playback), *matrices, _fold(MORE, metrics)]


def _board_of_classes(playback: Playback, is_brief: bool) -> list[Spec]:
    metrics, matrices = _metrics(playback), _matrices(playback)
    note = tag("p", *MACRO_NOTE, class_="lp-note")
    if len(matrices) == 1:
        if is_brief:
            return [_accuracies(playback), *matrices, _fold(MORE, metrics, note)]
        return [metrics, *matrices, note]
    # A race has room for one part at a time. Of folds with one name, the browser keeps one open.
    parts = {"Both confusion matrices": matrices}
    if playback.dataset.class_count > MOST_CLASSES_TWICE:
        sides = zip(playback.sides, matrices, strict=True)
        parts = {f"Confusion matrix of {side.loss.label}": [matrix] for side, matrix in sides}
    first = _fold("Metrics", metrics, note, name_="race", open="")
    return [first, *(_fold(summary, *part, name_="race") for summary, part in parts.items())]


def _fold(summary: str, *content: Spec, **attributes: str) -> Spec:
    return tag("details", tag("summary", summary), *content, **attributes)


def _metrics(playback: Playback) -> Spec:
    dataset = playback.dataset
    if len(playback.sides) == 1:
        return metrics_table("", [*_row_of_each_part(playback), baseline_row(dataset)])
    rows = [*_row_of_each_side(playback), baseline_row(dataset, names_its_rows=False)]
    return metrics_table(ROWS_NAMES[dataset.judged_on].capitalize(), rows)


def _matrices(playback: Playback) -> list[Spec]:
    dataset, is_race = playback.dataset, len(playback.sides) > 1
    return [
        confusion_table(side.counts(dataset.judged_on), dataset, whose=side.name if is_race else "")
        for side in playback.sides
    ]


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
    def percent(counts: Counts, *name: Content) -> Spec:
        return tag("p", tag("b", readout(100 * counts.accuracy, 0), "%"), tag("small", *name))

    dataset, is_race = playback.dataset, len(playback.sides) > 1
    figures = []
    for side in playback.sides:
        whose: list[Content] = [swatch(side.colour), f"{side.name} "] if is_race else []
        figures.append(percent(side.counts(dataset.judged_on), *whose, term("accuracy")))
    guessing = percent(_guessing(dataset), term("always guessing"))
    return tag("div", *figures, guessing, class_="lp-accuracies")

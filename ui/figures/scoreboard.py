"""The metrics and the confusion counts, beside what always guessing would get."""

from core.metrics import Confusion, always_guess
from data.modelling.dataset import Dataset

from .panel import Content, Panel, Spec, readout, row, swatch, table, tag
from .playback import Playback
from .style import short_names

METRICS = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1"}


def metrics_row(label: list[Content], counts: Confusion, kind: str = "") -> Spec:
    return row(label, (readout(getattr(counts, name)) for name in METRICS), kind)


def baseline_row(dataset: Dataset) -> Spec:
    judged = dataset.parts[dataset.judged_on]
    return metrics_row(
        [f"Always guessing ({dataset.judged_on})"], always_guess(dataset.train.y, judged.y)
    )


def confusion_table(counts: Confusion, dataset: Dataset, kind: str = "") -> Spec:
    no, yes = short_names(dataset.question.class_names, 24)
    found, false_alarms, missed, cleared = (readout(count, 0) for count in counts)
    rows = [
        row([f"Is {yes}"], [tag("td", found, class_="lp-right"), missed]),
        row([f"Is {no}"], [false_alarms, tag("td", cleared, class_="lp-right")]),
    ]
    header = [f"{dataset.judged_on.capitalize()} rows", f"Predicted {yes}", f"Predicted {no}"]
    return table("confusion", header, rows, kind)


def scoreboard_panel(playback: Playback) -> Panel:
    dataset, sides, judged = playback.dataset, playback.sides, playback.dataset.judged_on
    if len(sides) == 1:
        rows = [
            metrics_row(
                [f"{part.capitalize()} ({len(rows.y):,} rows)"],
                sides[0].counts(part),
                "lp-main" * (part == judged),
            )
            for part, rows in reversed(dataset.parts.items())
        ]
        counts = confusion_table(sides[0].counts(judged), dataset)
    else:
        labels: list[list[Content]] = [[swatch(side.colour), side.name] for side in sides]
        pairs = [(label, side.counts(judged)) for label, side in zip(labels, sides, strict=True)]
        rows = [metrics_row(label, each, "lp-main") for label, each in pairs]
        tallies = [row(label, (readout(count, 0) for count in each)) for label, each in pairs]
        counts = table(
            "confusion",
            [f"{judged.capitalize()} rows", "Found", "False alarm", "Missed", "Cleared"],
            tallies,
        )
    corner = "" if len(sides) == 1 else f"{len(dataset.parts[judged].y):,} {judged} rows"
    metrics = table("metrics", [corner, *METRICS.values()], [*rows, baseline_row(dataset)])
    about = f"at threshold {playback.threshold:g}; positive is {dataset.question.class_names[1]}"
    return Panel("metrics", ["Metrics ", tag("small", about)], board=[metrics, counts])

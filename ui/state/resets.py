"""Telling the visitor which of their choices a change has taken away."""

from collections.abc import Collection

from data.phrases import listed

from .opening import OPENING
from .scene import Scene

# The choices whose loss might go unnoticed, each with its name for the visitor
WORTH_TELLING = {
    "target": "the target",
    "positive": "the positive class",
    "cut": "the value where the positive class begins",
    "features": "the choice of features",
    "row": "what a row stands for",
    "names": "the names that you gave to columns",
    "kinds": "the column types that you chose",
    "as_written": "the guesses that you undid",
    "missing": "the values that you marked as missing",
    "unpooled": "the choice to keep every level",
    "levels": "the order of levels that you chose",
    "logs": "the logs that you added",
    "squares": "the squares that you added",
    "interactions": "the interactions that you added",
    "keep_rows": "the rows that you brought back",
    "skip_rows": "the rows that you left out",
    "added": "the points that you added",
    "removed": "the points that you removed",
    "start": "the weights that you set by hand",
    "per": "the units that you chose",
    "plot": "the features of the effect plot",
    "axes": "the features on the axes",
}


def reset_notices(lost: Collection[str], cause: str) -> list[str]:
    nouns = [noun for name, noun in WORTH_TELLING.items() if name in lost]
    return [f"{cause}, so the app reset {listed(nouns, len(nouns), len(nouns))}."] if nouns else []


def side_effects(before: Scene, after: Scene, asked: Collection[str]) -> list[str]:
    """A notice of what changed without being asked for."""
    lost = {name for name in before.changes if name not in asked and after[name] != before[name]}
    if before.start == OPENING.start:  # the visitor did not set these weights
        lost.discard("start")
    if before.sample != after.sample:  # the choices about the old data are kept for its return
        return reset_notices(lost & {"start"}, "The data changed")
    if before.target != after.target:
        return reset_notices(lost - {"positive", "cut"}, "The target changed")
    if before.classes != after.classes:
        return reset_notices(lost, "The classes changed")
    if (before.size, before.noise) != (after.size, after.noise):
        return reset_notices(lost, "The rows changed")
    return reset_notices(lost, "The model's inputs changed")

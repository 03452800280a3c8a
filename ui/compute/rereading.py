"""The visitor's choices, carried over to a file that has been read in another way."""

from dataclasses import replace
from typing import NamedTuple

from data import ReadOptions, Table
from data.modelling.question import Question
from ui.state.fields import FIELDS, ON_LINES
from ui.state.renaming import rename_columns
from ui.state.resets import reset_notices
from ui.state.scene import Scene

from .classes import with_usual_classes
from .workbench import Workbench

LISTS_OF_COLUMNS = (
    *("names", "features", "axes", "kinds", "as_written", "missing", "unpooled"),
    *("levels", "logs", "squares", "interactions", "plot"),
)


class Outline(NamedTuple):
    """What must be known of a table once it has been read again."""

    file_names: dict[str, str]
    read_as: ReadOptions
    question: Question


def outline_of(bench: Workbench) -> Outline:
    table = bench.table()
    return Outline(table.file_names, table.read_as, bench.question())


def carry_over(bench: Workbench, before: Outline) -> tuple[Scene, list[str]]:
    """The scene with every choice that still has a meaning, and a notice of the others."""
    old, table = bench.scene, bench.table()
    in_file = _same_columns(before, table)
    scene = replace(old, names=tuple((in_file[a], b) for a, b in old.names if a in in_file))
    in_use = {b: a for a, b in bench.with_scene(scene).table().file_names.items()}
    same = {name: in_use[in_file[a]] for name, a in before.file_names.items() if a in in_file}
    scene = rename_columns(scene, same.get)
    lost = {name for name in LISTS_OF_COLUMNS if len(scene[name] or ()) < len(old[name] or ())}
    stale = set(ON_LINES) if table.read_as.sheet != before.read_as.sheet else set()
    if old.features and not scene.features:
        stale.add("features")
    if old.row_column and not scene.row_column:
        stale.add("row")
    scene = scene.without(stale)
    question = bench.with_scene(scene).question()
    if question.target != same.get(before.question.target):
        stale |= {"target", *FIELDS["target"].resets, *_hand_set_start(scene)}
    if question.features != tuple(map(same.get, before.question.features)):
        stale |= {*FIELDS["features"].resets, *_hand_set_start(scene)}
    if not {*(scene.positive or ()), *before.question.positive} <= {*(question.classes or ())}:
        stale |= {"positive", "added"}
    elif scene.added and question.positive != before.question.positive:  # a new guess
        scene = replace(scene, positive=before.question.positive)
    lost |= stale & set(old.changes)
    scene = scene.without(stale)
    if "classes" in stale:
        scene = with_usual_classes(bench.with_scene(scene))
    return scene, reset_notices(lost, "The table is now different")


def _hand_set_start(scene: Scene) -> list[str]:
    return [] if isinstance(scene.start, str) else ["start"]


def _same_columns(before: Outline, table: Table) -> dict[str, str]:
    """Each old name in the file with its new one. An encoding or a header changes only names."""
    old, new = before.read_as, table.read_as
    earlier, columns = list(before.file_names.values()), list(table.file_names.values())
    is_cut_alike = (old.sheet, old.separator) == (new.sheet, new.separator)
    if is_cut_alike and len(columns) == len(earlier):
        return dict(zip(earlier, columns, strict=True))
    return {name: name for name in earlier if name in columns}

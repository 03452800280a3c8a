"""A scene as the parameters of an address, and back. docs/links.md lists them."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from core import InputError
from data import ReadOptions, Table
from data.modelling.question import pose_question
from data.phrases import named, quoted
from data.reading.labels import in_alphabetical_order, level_codes

from .fields import FIELDS
from .renaming import Rename, rename_classes, rename_columns, rename_levels
from .scene import DEFAULTS, Scene
from .value_kinds import AUTO

Parameters = dict[str, list[str]]
LESSON, FINGERPRINT, COURSE = "lesson", "columns", "course"
NO_LESSON = "none"  # a course's lesson, opened as an ordinary scene
NOT_FIELDS = (LESSON, FINGERPRINT, COURSE)


def write_link(scene: Scene, base: Scene) -> Parameters:
    """Only what differs from `base`, which is the default scene, a lesson's or a course's."""
    # A field that the link's other changes would reset must be written even if it equals the base.
    plain = base.but(**{name: scene[name] for name in DEFAULTS if scene[name] != base[name]})
    differing = (n for n in DEFAULTS if scene[n] != base[n] or scene[n] != plain[n])
    return {
        name: [AUTO] if scene[name] is None else FIELDS[name].values.write(scene[name])
        for name in differing
    }


def read_link(parameters: Parameters, base: Scene) -> tuple[Scene, list[str]]:
    """The scene, and a note on each value that had to fall back to its default."""
    changes: dict[str, Any] = {}
    notes = []
    for name, texts in parameters.items():
        if name in FIELDS:
            try:
                is_unset = texts == [AUTO] and DEFAULTS[name] is None
                changes[name] = None if is_unset else FIELDS[name].values.read(texts)
            except (ValueError, RecursionError):
                notes.append(
                    f"The link's {name}, {quoted(texts[-1])}, is not valid, so the default is used."
                )
    if unknown := [name for name in parameters if name not in (*FIELDS, *NOT_FIELDS)]:
        notes.append(f"The link's {named(unknown)} means nothing here, and was ignored.")
    return base.but(**changes), notes


def without_strange_names(
    scene: Scene, table: Table, whose: str = "link"
) -> tuple[Scene, list[str]]:
    """A link may name columns or classes that its sample does not have."""
    names = set(table.frame.columns)
    known = rename_columns(scene, lambda name: name if name in names else None)
    question = pose_question(table, known.choices)
    marked = (label for name, label in known.missing if name == question.target)
    classes = {*(question.classes or ()), *marked}
    known = rename_classes(known, lambda label: label if label in classes else None)
    known = rename_levels(known, lambda name: {x: x for x in _levels_of(table, name)}.get)
    wrong = [name for name in DEFAULTS if known[name] != scene[name]]
    notes = [
        f"The {whose}'s choice of {name} is not in this data, so the default is used."
        for name in wrong
    ]
    return scene.without(wrong), notes


def fingerprint(table: Table) -> str:
    return hashlib.sha256("\n".join(table.file_names.values()).encode()).hexdigest()[:6]


def by_position(scene: Scene, table: Table, classes: Sequence[str]) -> Scene:
    """An upload's names and labels are its data too, so a link counts them instead."""
    marks = [m for m in scene.missing if m[0] in table.frame and table.is_numeric(m[0])]
    scene = replace(scene, missing=tuple(marks), names=())
    scene = rename_levels(scene, lambda name: _position_in(_levels_of(table, name)))
    scene = rename_classes(scene, _position_in(in_alphabetical_order(classes)))
    return rename_columns(
        rename_sheet(scene, _position_in(table.sheets)), _position_in(list(table.frame.columns))
    )


def by_name(
    linked: Scene,
    columns: Sequence[str],
    table_of: Callable[[Scene], Table],
    marks: Sequence[tuple[str, str]] = (),
) -> tuple[Scene, Table] | None:
    """Undoes `by_position`, if the file has the fingerprint in `columns`.

    The labels among `marks` are added, since no link holds them.
    """
    plain = replace(linked, sheet=None, kinds=(), as_written=())
    try:
        table = table_of(plain)
        linked = rename_sheet(linked, entry_of(table.sheets))
        if linked.sheet:
            table = table_of(plain := replace(plain, sheet=linked.sheet))
        if [fingerprint(table)] != columns:
            return None
        linked = rename_columns(linked, entry_of(list(table.frame.columns)))
        if linked.record(ReadOptions) != plain.record(ReadOptions):
            table = table_of(linked)
        linked = rename_levels(linked, lambda name: entry_of(_levels_of(table, name)))
        labels = [m for m in marks if m[0] in table.frame and not table.is_numeric(m[0])]
        linked = replace(linked, missing=(*linked.missing, *labels))
        classes = pose_question(table, linked.choices).classes or ()
    except InputError:
        return None  # it is another file
    return rename_classes(linked, entry_of(in_alphabetical_order(classes))), table


def _levels_of(table: Table, name: str) -> tuple[str, ...]:
    is_category = name in table.frame and not table.is_numeric(name)
    return level_codes(table.frame[name])[1] if is_category else ()


def rename_sheet(scene: Scene, rename: Rename) -> Scene:
    return replace(scene, sheet=scene.sheet and rename(scene.sheet))


def _position_in(names: Sequence[str]) -> Rename:
    return {name: str(position) for position, name in enumerate(names, 1)}.get


def entry_of(names: Sequence[str]) -> Rename:
    return {str(position): name for position, name in enumerate(names, 1)}.get

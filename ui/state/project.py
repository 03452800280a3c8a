"""A visitor's work as one file, and back. docs/project-file.md describes the format."""

import hashlib
from dataclasses import asdict
from typing import Any, NamedTuple

from core import InputError
from data.export.project_file import ENDING, Container, damaged, pack
from data.limits import limits
from data.reading.packing import is_project

from .fields import UPLOAD
from .notes import LONGEST_TEXT, LONGEST_TITLE, Notes
from .own_lesson import OwnLesson, check_controls
from .pin import Pin
from .saved_pins import read_pins, write_curves, write_pin
from .saved_values import entry, read_scene, require, texts, write_scene
from .scene import Scene
from .upload import Upload

__all__ = ["ENDING", "Project", "dump_project", "is_project", "load_project"]

TABLE_PART = "table"
LONGEST_FILE_NAME = 255


class Project(NamedTuple):
    upload: Upload | None  # None if the scene is about a sample
    scene: Scene
    pins: tuple[Pin, ...] = ()
    notes: Notes = Notes()
    lesson: OwnLesson | None = None


def dump_project(project: Project) -> bytes:
    upload = project.upload if project.scene.is_on_a_file else None
    document = {
        "table": {"name": upload.name} if upload else None,
        "scene": write_scene(project.scene),
        "notes": asdict(project.notes),
        "lesson": project.lesson._asdict() if project.lesson else None,
        "pins": [write_pin(pin, upload) for pin in project.pins],
    }
    attachments = {TABLE_PART: upload.raw} if upload else {}
    for pin in project.pins:
        attachments |= write_curves(pin)
    return pack(document, attachments)


def load_project(raw: bytes) -> Project:
    """Raises InputError if it is damaged, newer or too large. Its table is not read yet."""
    container = Container(raw)
    document = container.document()
    scene = read_scene(entry(document, "scene", dict))
    require((scene.sample == UPLOAD) == (document.get("table") is not None), "table")
    notes = _read_notes(entry(document, "notes", dict, {}))
    lesson = None if document.get("lesson") is None else _read_lesson(document["lesson"])
    upload = _read_upload(document["table"], container) if scene.sample == UPLOAD else None
    pins = read_pins(entry(document, "pins", list, []), container, upload)
    return Project(upload, scene, pins, notes, lesson)


def _read_upload(saved: Any, container: Container) -> Upload:
    name = entry(saved, "name", str)
    require(0 < len(name) <= LONGEST_FILE_NAME, "name")
    raw = container.part(TABLE_PART, limits().megabytes, "Its table")
    return Upload(name, raw, hashlib.sha256(raw).hexdigest())


def _read_notes(saved: dict[str, Any]) -> Notes:
    notes = Notes(entry(saved, "title", str, ""), entry(saved, "text", str, ""))
    require(len(notes.title) <= LONGEST_TITLE and len(notes.text) <= LONGEST_TEXT, "notes")
    return notes


def _read_lesson(saved: Any) -> OwnLesson:
    lesson = OwnLesson(
        title=entry(saved, "title", str),
        question=entry(saved, "question", str),
        answers=texts(saved, "answers"),
        right=entry(saved, "right", int),
        experiment=entry(saved, "experiment", str, ""),
        explanation=entry(saved, "explanation", str, ""),
        controls=texts(saved, "controls"),
    )
    try:
        check_controls(lesson)  # the rest may be a draft
    except InputError as error:
        raise damaged(f"its lesson cannot be played. {error}".removesuffix(".")) from error
    return lesson

"""The work that a project file took the place of. It is kept, so that opening can be undone."""

from typing import NamedTuple

from data.phrases import counted, listed, quoted

from .notes import Notes
from .own_lesson import OwnLesson
from .pin import Pin
from .scene import Scene
from .upload import Upload


class Work(NamedTuple):
    """All that a project file can take the place of."""

    upload: Upload | None
    scene: Scene
    parked: dict[str, Scene]
    pins: list[Pin]
    notes: Notes
    lesson: OwnLesson | None


class Replaced(NamedTuple):
    work: Work
    by: str  # the project file's name
    message: str
    is_undone: bool = False  # so that `work` is the project's


def in_words(work: Work, with_table: bool, with_settings: bool = True) -> str:
    parts = {
        f"the table {quoted(work.upload and work.upload.name)}": with_table and work.upload,
        "the settings": with_settings,
        counted(len(work.pins), "pinned run"): work.pins,
        "the notes": work.notes,
        "the lesson": work.lesson,
    }
    held = [words for words, is_held in parts.items() if is_held]
    return listed(held, len(held))

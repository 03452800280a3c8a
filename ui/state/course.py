"""A file of the teacher's course, as every visitor gets it."""

from collections.abc import Mapping
from typing import NamedTuple

from .own_lesson import OwnLesson
from .scene import Scene
from .upload import Upload

PREFIX = "course:"  # and the file's name: its key, as a scene's `sample` and among the lessons
IS_PUBLIC = "Everyone who can open this app can see the course's data."


class CourseFile(NamedTuple):
    """All visitors share it, so nobody may change it."""

    name: str  # without its ending
    upload: Upload | None  # None for a project about a sample
    scene: Scene
    lesson: OwnLesson | None
    is_project: bool  # it brings settings, where a table brings only data
    columns: tuple[str, ...]
    digest: str  # of the whole file

    @property
    def key(self) -> str:
        return PREFIX + self.name


Course = Mapping[str, CourseFile]  # by key

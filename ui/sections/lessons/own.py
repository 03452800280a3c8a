"""Teachers' lessons, in the form that the built-in ones have."""

from dataclasses import replace

from ui.lessons import LESSONS
from ui.lessons.record import Lesson
from ui.state.fields import UPLOAD
from ui.state.own_lesson import MINE, OwnLesson, is_finished
from ui.state.scene import Scene
from ui.state.visit import OWN, Visit

from .own_text import as_line, as_paragraphs

TABLE = f"lesson:{MINE}"  # the visitor's upload, as the data of their own lesson


def all_lessons(here: Visit) -> dict[str, Lesson]:
    lessons = LESSONS | {
        key: _playable(key, file.lesson, file.scene)
        for key, file in here.course.items()
        if file.lesson
    }
    return lessons | ({MINE: _playable(MINE, *here.preview)} if here.preview else {})


def follow_own_lesson(here: Visit) -> None:
    """The visitor's own lesson is their text on the Playground's scene, as it would be saved."""
    own, scene, preview = here.own_lesson, here.scenes[OWN], None
    here.tables.pop(TABLE, None)
    if own and is_finished(own):
        if scene.sample == UPLOAD and here.upload:
            here.tables[TABLE], scene = here.upload, replace(scene, sample=TABLE)
        preview = own, scene.but(tab=Scene.tab, presenter=False)
    if preview != here.preview:
        here.preview = preview
        for progress in (here.scenes, here.stages, here.answers, here.last_working):
            progress.pop(MINE, None)


def _playable(key: str, own: OwnLesson, scene: Scene) -> Lesson:
    return Lesson(
        key,
        as_line(own.title),
        scene.but(presenter=False, controls=Scene.controls),
        as_paragraphs(own.question),
        tuple(map(as_line, own.answers)),
        own.right,
        as_paragraphs(own.experiment),
        as_paragraphs(own.explanation),
        own.controls,
    )

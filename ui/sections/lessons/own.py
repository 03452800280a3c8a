"""Teachers' lessons, in the form that the built-in ones have."""

from ui.lessons import LESSONS
from ui.lessons.record import Lesson
from ui.state.course import Course
from ui.state.own_lesson import OwnLesson
from ui.state.scene import Scene

from .own_text import as_line, as_paragraphs


def all_lessons(course: Course) -> dict[str, Lesson]:
    return LESSONS | {
        key: _playable(key, file.lesson, file.scene) for key, file in course.items() if file.lesson
    }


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

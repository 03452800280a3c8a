"""Where the visitor is in each lesson, and the moves that change it. The visit holds it all."""

from ui.lessons.record import Lesson
from ui.state.visit import visit

from .own import all_lessons

PREDICT, TRY, SEE_WHY = STAGES = ("Predict", "Try", "See why")


def lessons() -> dict[str, Lesson]:
    return all_lessons(visit())


def stage_of(lesson: Lesson) -> str:
    """A link that changes the lesson's scene shows that scene, with no prediction first."""
    here = visit()
    stage, scene_then = here.stages.get(lesson.key, (PREDICT, lesson.scene))
    is_changed = here.scene.but(presenter=False) != scene_then
    return TRY if stage == PREDICT and is_changed else stage


def go_to(stage: str) -> None:
    here = visit()
    here.stages[here.lesson] = stage, here.scene.but(presenter=False)


def answer(choice: int) -> None:
    visit().answers[visit().lesson] = choice
    go_to(TRY)


def open_lesson(key: str) -> None:
    here = visit()
    here.scenes[key] = here.scenes.get(key, lessons()[key].scene).but(
        presenter=here.scene.presenter
    )
    here.lesson = key
    here.notices.clear()


def start_again() -> None:
    here = visit()
    here.scene = lessons()[here.lesson].scene.but(presenter=here.scene.presenter)
    here.answers.pop(here.lesson, None)
    here.stages.pop(here.lesson, None)
    here.notices.clear()

"""Keeping a visit in step with a course folder that the teacher may change at any time."""

from data.phrases import quoted
from ui.state.course import CourseFile
from ui.state.fields import ABOUT_THE_FILE
from ui.state.scene import Scene
from ui.state.visit import OWN, visit

from .course import course


def follow_the_course() -> None:
    here = visit()
    before, here.course = here.course, course()
    for key, old in before.items():
        new = here.course.get(key)
        if not new or new.digest != old.digest:
            here.notices += _let_go_of(old, new)


def _let_go_of(old: CourseFile, new: CourseFile | None) -> list[str]:
    """Drops what the visit held about the old file, and says so if the visitor would notice."""
    here, key = visit(), old.key
    is_in_use, losses = here.scenes[OWN].sample == key or here.scene_key == key, []
    if here.answers.pop(key, None) is not None or here.scene_key == key:
        losses.append("Its lesson starts again." if new and new.lesson else "Its lesson is gone.")
    for by_lesson in (here.scenes, here.stages, here.last_working):
        by_lesson.pop(key, None)
    if here.scene_key == key:
        here.scene_key = OWN  # until the page is entered
    if not new or (new.columns, new.scene.sample) != (old.columns, old.scene.sample):
        here.parked.pop(key, None)
        here.last_working.pop(OWN, None)
        if (own := here.scenes[OWN]).sample == key:
            fresh = new.scene if new else Scene()
            here.scenes[OWN] = own.but(**fresh.only(("sample", "start", *ABOUT_THE_FILE)))
            losses.append("Your choices of columns were reset." if new else "A sample is shown.")
    event = "has changed" if new else "is no longer in the course"
    news = " ".join([f"The file {quoted(old.name)} {event}.", *losses])
    return [news] if is_in_use or losses else []

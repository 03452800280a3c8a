"""What one visit holds: its scene, its upload, and what has been worked out from them."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from data.export.scoring import Predictor
from data.phrases import quoted
from data.samples import SAMPLES
from ui.figures.views import BOUNDARY, WEIGHTS

from .course import Course, CourseFile
from .fields import ABOUT_THE_FILE
from .links import Parameters
from .memory import Memory
from .notes import Notes
from .opening import OPENING
from .own_lesson import OwnLesson
from .pin import Pin
from .replaced import Replaced
from .resets import side_effects
from .scene import Changes, Scene, takes_fields
from .upload import Upload

OWN, LIVE, VISIT = "own", "live", "visit"
# The fields that no link can bring back, each with its name for the visitor
KINDS_OF_WORK = {
    "upload": "your uploaded file",
    "refused": "the file that was not opened",
    "pins": "your pinned runs",
    "notes": "your notes",
    "own_lesson": "your own lesson",
    "replaced": "the work that was kept for Undo",
    "loaded": "the model that you loaded",
    "to_score": "the file that you were scoring",
    "case": "the values that you typed in Predict",
    "answers": "your answers in the lessons",
}


@dataclass(eq=False)
class Visit:
    """All of it outlasts a reload or a lost connection: see `ui.hosting.keeping`."""

    # A lesson has a scene of its own, so that opening it costs the visitor nothing.
    scenes: dict[str, Scene] = field(default_factory=lambda: {OWN: OPENING})
    scene_key: str = OWN  # of the scene on show: OWN, or a lesson's key
    base: Scene = field(default_factory=Scene)  # what that scene began as; a link names the rest
    lesson: str = ""
    last_working: dict[str, Scene] = field(default_factory=dict)
    parked: dict[str, Scene] = field(default_factory=dict)  # by sample, for its choices
    upload: Upload | None = None
    tables: dict[str, Upload] = field(default_factory=dict)  # of lessons, by their scene's `sample`
    course: Course = field(default_factory=dict)  # as it was when this run began
    course_key: str = ""  # of the file that the visitor's own scene began from
    arrived: dict[str, Upload] = field(default_factory=dict)  # by uploader, until it is drawn
    incoming: Upload | None = None
    refused: tuple[Upload, str] | None = None  # kept, with the reason, for the overrides to rescue
    awaited: Parameters | None = None  # a link's choices for a file not yet uploaded
    pins: list[Pin] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    own_lesson: OwnLesson | None = None  # it may be a draft
    preview: tuple[OwnLesson, Scene] | None = None  # that lesson, as the Lessons page last had it
    replaced: Replaced | None = None  # by a project file
    has_opened_project: bool = False  # so any scene may come from an upload, and none is shared
    unopened: str = ""  # why a project file was refused
    loaded: tuple[str, Predictor] | None = None  # a model file's name, and its model
    to_score: Upload | None = None
    case: dict[str, float | str] = field(default_factory=dict)  # the what-if values, by column
    miss_cost: float = 5.0  # of a false negative, where a false positive costs 1
    answers: dict[str, int] = field(default_factory=dict)  # the chosen one, by lesson
    stages: dict[str, tuple[str, Scene]] = field(default_factory=dict)  # each with its scene then
    notices: list[str] = field(default_factory=list)  # shown until the next change
    lost: list[str] = field(default_factory=list)  # kinds of work that the tab had before
    has_new_target: bool = False  # whose classes the next run must choose
    problems: int = 0  # shown in this run
    drawn_page: str = ""  # whose widgets the browser holds; none while the page is changing
    is_live: bool = False  # the page has a live section
    is_drawn: bool = False  # its last run was not interrupted
    memory: Memory = field(default_factory=Memory)

    def begin_run(self) -> None:
        self.problems, self.is_live, self.is_drawn = 0, False, False
        self.memory.failures.clear()

    @property
    def work(self) -> list[str]:
        return [kind for kind in KINDS_OF_WORK if getattr(self, kind)]

    @property
    def files(self) -> list[Upload]:
        refused = self.refused[0] if self.refused else None
        aside = self.replaced.work.upload if self.replaced else None
        held = (self.upload, self.incoming, refused, aside, self.to_score, *self.arrived.values())
        return [file for file in dict.fromkeys((*held, *self.tables.values())) if file]

    @property
    def megabytes(self) -> float:
        pins = [*self.pins, *(self.replaced.work.pins if self.replaced else ())]
        return sum(file.megabytes for file in self.files) + sum(pin.megabytes for pin in pins)

    def drop_results(self) -> None:
        self.memory = Memory()
        for file in self.files:
            file.table_megabytes = 0.0

    @property
    def course_file(self) -> CourseFile | None:
        """The one that the scene on show comes from. A project may be about a sample."""
        if self.scene_key != OWN:
            return self.course.get(self.scene_key)
        file = self.course.get(self.scene.sample) or self.course.get(self.course_key)
        return file if file and file.scene.sample == self.scene.sample else None

    @property
    def scene(self) -> Scene:
        return self.scenes[self.scene_key]

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self.scenes[self.scene_key] = scene


def visit() -> Visit:
    return st.session_state[VISIT]


@takes_fields
def change(**changes: Any) -> None:
    here = visit()
    here.notices.clear()
    old, new = here.scene.sample, changes.get("sample", here.scene.sample)
    if old != new and here.scene_key == OWN:
        here.parked[old] = here.scene
        here.awaited = here.refused = None
        here.course_key = ""
        if new in here.parked:
            changes = {**here.parked[new].only(ABOUT_THE_FILE), **changes}
        elif new in SAMPLES:
            changes = {"classes": SAMPLES[new].classes, **changes}
        elif new in here.course:
            changes = {**here.course[new].scene.only(ABOUT_THE_FILE), **changes}
        changes = {**_view_for(new, here.scene), **changes}
    elif old != new and new == here.base.sample and here.base.is_on_a_file:
        changes = {**here.base.only(ABOUT_THE_FILE), **changes}
    before, here.scene = here.scene, here.scene.but(**changes)
    here.has_new_target |= (
        before.target != here.scene.target and "classes" not in changes and old == new
    )
    here.notices += side_effects(before, here.scene, changes)


def choose_data(name: str) -> None:
    """From a menu. A course's project brings its settings too."""
    here = visit()
    file, before = here.course.get(name), here.scene
    if not file or not file.is_project or here.scene_key != OWN:
        change(sample=name)
        return
    change(sample=file.scene.sample)
    here.scene = here.parked.get(name, file.scene).but(presenter=before.presenter)
    here.course_key = name
    here.notices[:] = [
        f"{quoted(file.name)} has its own settings. Your browser's Back button returns to yours."
    ]


def _view_for(sample: str, scene: Scene) -> Changes:
    """Pictures are best seen in the view of their weights, and other data is not."""
    was_pictures, is_pictures = (
        name in SAMPLES and bool(SAMPLES[name].picture) for name in (scene.sample, sample)
    )
    if is_pictures and scene.show == BOUNDARY.name:
        return {"show": WEIGHTS.name}
    return {"show": BOUNDARY.name} if was_pictures and scene.show == WEIGHTS.name else {}

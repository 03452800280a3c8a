"""What one visit holds: its scene, its upload, and what has been worked out from them."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from data.export.scoring import Predictor

from .fields import ABOUT_THE_FILE
from .links import Parameters
from .memory import Memory
from .pin import Pin
from .scene import Scene, takes_fields
from .upload import Upload

OWN, LIVE = "own", "live"


@dataclass
class Visit:
    # A lesson has a scene of its own, so that opening it costs the visitor nothing.
    scenes: dict[str, Scene] = field(default_factory=lambda: {OWN: Scene()})
    scene_key: str = OWN  # of the scene on show: OWN, or a lesson's key
    base: Scene = field(default_factory=Scene)  # what that scene began as; a link names the rest
    lesson: str = ""
    last_working: dict[str, Scene] = field(default_factory=dict)
    history: dict[str, tuple[str, Scene]] = field(default_factory=dict)  # by address, for Back
    addressed: tuple[str, dict[str, Scene]] | None = None  # the lesson and scenes at the last one
    addressed_at: float = 0.0
    parked: dict[str, Scene] = field(default_factory=dict)  # by sample, for its choices
    upload: Upload | None = None
    incoming: Upload | None = None
    refused: tuple[Upload, str] | None = None  # kept, with the reason, for the overrides to rescue
    awaited: Parameters | None = None  # a link's choices for a file not yet uploaded
    pins: list[Pin] = field(default_factory=list)
    loaded: tuple[str, Predictor] | None = None  # a model file's name, and its model
    to_score: Upload | None = None
    case: dict[str, float | str] = field(default_factory=dict)  # the what-if values, by column
    answers: dict[str, int] = field(default_factory=dict)  # the chosen one, by lesson
    notices: list[str] = field(default_factory=list)  # shown until the next change
    problems: int = 0  # shown in this run
    is_live: bool = False  # the page has a live section
    is_drawn: bool = False  # its last run was not interrupted
    memory: Memory = field(default_factory=Memory)

    def begin_run(self) -> None:
        self.problems, self.is_live, self.is_drawn = 0, False, False
        self.memory.failures.clear()

    @property
    def scene(self) -> Scene:
        return self.scenes[self.scene_key]

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self.scenes[self.scene_key] = scene


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    return st.session_state["visit"]


@takes_fields
def change(**changes: Any) -> None:
    here = visit()
    here.notices.clear()
    old, new = here.scene.sample, changes.get("sample", here.scene.sample)
    if old != new and here.scene_key == OWN:
        here.parked[old] = here.scene
        here.awaited = here.refused = None
        if new in here.parked:
            changes = {**here.parked[new].only(ABOUT_THE_FILE), **changes}
    here.scene = here.scene.but(**changes)

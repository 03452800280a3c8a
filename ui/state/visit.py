"""What one visit holds: its scene, its upload, and what has been worked out from them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from core import InputError
from data import ReadOptions
from data.export.scoring import Predictor

from .fields import ABOUT_THE_FILE
from .scene import Scene, takes_fields

Result = TypeVar("Result")
OWN, LIVE = "own", "live"


@dataclass(eq=False)
class Upload:
    name: str
    raw: bytes
    identity: str
    options: ReadOptions = field(default_factory=ReadOptions)  # while it is not the scene's file
    megabytes: float = 0.0  # in memory, with its table, once it has been read


@dataclass
class Visit:
    # A lesson has a scene of its own, so that opening it costs the visitor nothing.
    scenes: dict[str, Scene] = field(default_factory=lambda: {OWN: Scene()})
    scene_key: str = OWN  # of the scene on show: OWN, or a lesson's key
    lesson: str = ""
    last_working: dict[str, Scene] = field(default_factory=dict)
    history: dict[str, tuple[str, Scene]] = field(default_factory=dict)  # by address, for Back
    addressed: tuple[str, dict[str, Scene]] | None = None  # the lesson and scenes at the last one
    addressed_at: float = 0.0
    parked: dict[str, Scene] = field(default_factory=dict)  # by sample, for its choices
    upload: Upload | None = None
    incoming: Upload | None = None
    refused: tuple[Upload, str] | None = None  # kept, with the reason, for the overrides to rescue
    awaited: dict[str, list[str]] | None = None  # a link's choices for a file not yet uploaded
    pins: list[Any] = field(default_factory=list)
    loaded: tuple[str, Predictor] | None = None  # a model file's name, and its model
    to_score: Upload | None = None
    case: dict[str, float | str] = field(default_factory=dict)  # the what-if values, by column
    notices: list[str] = field(default_factory=list)  # shown until the next change
    problems: int = 0  # shown in this run
    is_live: bool = False  # the page has a live section
    is_drawn: bool = False  # its last run was not interrupted
    memory: dict[str, dict[Hashable, Any]] = field(default_factory=dict)
    failures: dict[Hashable, InputError] = field(default_factory=dict)  # of this run

    def begin_run(self) -> None:
        self.problems, self.is_live, self.is_drawn = 0, False, False
        self.failures.clear()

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


def remember(kind: str, key: Hashable, work: Callable[[], Result], keep: int = 1) -> Result:
    """The latest few results of a kind, for this visit alone.

    Streamlit's own caches would replay the progress bar, and hash only a sample of large arrays.
    """
    here = visit()
    results = here.memory.setdefault(kind, {})
    if (kind, key) in here.failures:  # several parts of a page ask for the same thing
        raise here.failures[kind, key]
    # Only single steps on `results`: a run that was abandoned may still be finishing its work.
    result: Result | None = results.pop(key, None)
    if result is None:
        for oldest in list(results)[: max(len(results) + 1 - keep, 0)]:
            results.pop(oldest, None)  # before the work, so that both are never in memory
        try:
            result = work()
        except InputError as error:
            here.failures[kind, key] = error
            raise
    results[key] = result
    return result

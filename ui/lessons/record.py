"""What a lesson is made of."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from ui.state.scene import Scene


class Picture(Enum):
    """A drawing made for one idea, which takes the place of the player's usual panels."""

    THREE_SCALES = auto()
    ROW_COSTS = auto()
    THRESHOLD = auto()
    ERROR_BY_DEGREE = auto()
    PENALTY_PATHS = auto()
    ODDS_RATIO = auto()
    SOFTMAX = auto()


class Lesson(NamedTuple):
    """Its texts are Markdown."""

    key: str  # its name in a link, so it never changes
    title: str
    scene: Scene
    question: str
    answers: tuple[str, ...]
    right: int  # among the answers
    experiment: str
    explanation: str
    controls: tuple[str, ...] = ()
    # The views on offer, each with the names of its panels. Any other shows its first two.
    views: Mapping[str, tuple[str, ...]] = {}
    picture: Picture | None = None
    formulas: tuple[str, ...] = ()  # LaTeX
    source: tuple[Callable[..., Any], ...] = ()  # the engine's own code for the formulas

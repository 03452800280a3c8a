"""What a lesson is made of."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ui.state.scene import Scene


class Lesson(NamedTuple):
    """Its texts are Markdown."""

    key: str  # its name in a link, so it never changes
    title: str
    scene: Scene
    controls: tuple[str, ...]
    question: str
    answers: tuple[str, ...]
    right: int  # among the answers
    experiment: str
    explanation: str
    formulas: tuple[str, ...]  # LaTeX
    source: tuple[Callable[..., Any], ...]  # the engine's own code for the formulas
    has_odds_calculator: bool = False
    has_threshold_explorer: bool = False

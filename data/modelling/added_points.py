"""Training points that were placed by hand, and the class that each belongs to.

A point is (x1, x2, label), with 1 for the positive class and 0 for the negative one. Where the
positive class has changed so that neither fits, it is (x1, x2, the classes that it may be of).
"""

from typing import Any

from .question import Question

Points = tuple[tuple[Any, ...], ...]


def label_in(question: Question, point: tuple[Any, ...]) -> bool | None:
    """None if the point may be of a positive class or of a negative one."""
    if not isinstance(point[2], str):
        return point[2] == 1
    sides = {name in question.positive for name in point[2:]}
    return sides.pop() if len(sides) == 1 and question.classes else None


def with_positive(points: Points, question: Question, positive: tuple[str, ...]) -> Points:
    """The same points, each still in its own class, for another choice of the positive class."""

    def sides(chosen: tuple[str, ...]) -> list[list[str]]:
        classes = sorted(question.classes or ())
        return [[name for name in classes if (name in chosen) == side] for side in (False, True)]

    before, after, moved = sides(question.positive), sides(positive), []
    for point in points:
        own = sorted(point[2:]) if isinstance(point[2], str) else before[point[2] == 1]
        label = [after.index(own)] if own in after else own
        moved.append((*point[:2], *label) if own else point)
    return tuple(moved)

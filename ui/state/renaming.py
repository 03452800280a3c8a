"""A scene with other names for its columns or classes. A choice whose name has none is dropped."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .scene import Scene

Rename = Callable[[str], str | None]


def rename_columns(scene: Scene, rename: Rename) -> Scene:
    changes: dict[str, Any] = {
        name: scene[name] and rename(scene[name]) for name in ("target", "row_column")
    }
    for name in ("features", "unpooled", "logs", "squares", "axes", "plot"):
        changes[name] = scene[name] and tuple(filter(None, map(rename, scene[name])))
    for name in ("kinds", "as_written", "missing", "per"):
        changes[name] = tuple((new, value) for old, value in scene[name] if (new := rename(old)))
    changes["levels"] = tuple((new, *order) for old, *order in scene.levels if (new := rename(old)))
    pairs = (tuple(map(rename, pair)) for pair in scene.interactions)
    changes["interactions"] = tuple(pair for pair in pairs if all(pair))
    return replace(scene, **changes)


def rename_levels(scene: Scene, rename_in: Callable[[str], Rename]) -> Scene:
    """`rename_in` gives the renaming of one column's levels."""
    orders = ((name, *filter(None, map(rename_in(name), order))) for name, *order in scene.levels)
    return replace(scene, levels=tuple(order for order in orders if len(order) > 1))


def rename_classes(scene: Scene, rename: Rename) -> Scene:
    points = (
        (*point[:2], *(rename(each) if isinstance(each, str) else each for each in point[2:]))
        for point in scene.added
    )
    return replace(
        scene,
        positive=scene.positive and tuple(filter(None, map(rename, scene.positive))),
        of_class=scene.of_class and rename(scene.of_class),
        added=tuple(point for point in points if None not in point),
    )

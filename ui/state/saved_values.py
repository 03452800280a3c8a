"""Values from a project file's JSON. Each is checked as it is taken out."""

from contextlib import suppress
from typing import Any, TypeVar

from core import InputError
from data.export.project_file import NEWER, damaged
from data.phrases import quoted

from .fields import FIELDS, UPLOAD
from .scene import DEFAULTS, Scene

_Value = TypeVar("_Value")


def require(is_valid: object, name: str) -> None:
    if not is_valid:
        raise damaged(f"{quoted(name)} is not valid")


def entry(record: Any, name: str, kind: type[_Value], if_absent: _Value | None = None) -> _Value:
    value = record.get(name, if_absent) if isinstance(record, dict) else None
    require(type(value) is kind, name)
    return value  # type: ignore[return-value]


def texts(record: Any, name: str) -> tuple[str, ...]:
    items = entry(record, name, list, [])
    require(all(isinstance(item, str) for item in items), name)
    return tuple(items)


def write_scene(scene: Scene) -> dict[str, Any]:
    """Only what differs from the defaults. A course's table becomes an upload."""
    return scene.changes | ({"sample": UPLOAD} if scene.is_on_a_file else {})


def read_scene(changes: dict[str, Any]) -> Scene:
    for name in changes:
        if name not in FIELDS:
            raise InputError(f"{NEWER} The setting {quoted(name)} is not known here.")
    scene = Scene(**{name: _as_in_a_link(name, value) for name, value in changes.items()})
    require(scene.sample == UPLOAD or not scene.is_on_a_file, "sample")
    return scene


def _as_in_a_link(name: str, saved: Any) -> Any:
    """A value is valid if it comes back from a link as it went in."""
    if saved is None and DEFAULTS[name] is None:
        return None
    kind: Any = FIELDS[name].values
    is_valid, value = False, None
    with suppress(ValueError, TypeError, RecursionError):
        saved = _with_tuples(saved)
        written = kind.write(saved)
        value = kind.read(written)
        is_valid = value == saved and all(isinstance(text, str) for text in written)
    require(is_valid, name)
    return value


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value

"""The kinds of value that a field can hold.

Each kind writes a value as the texts of a link's parameter, and reads it back. Reading a text that
is not valid raises ValueError.
"""

import json
import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

AUTO = "auto"  # None, in a link
LONGEST_LIST = 2_000


@dataclass(frozen=True)
class Number:
    """A whole one if `low` is. Its control is a slider, a menu or else a box to type in."""

    low: float
    high: float
    usual: tuple[float, ...] = ()  # suggested in the box's help
    step: float | None = None  # for a slider
    unset: str = ""  # the word for None, where None is allowed
    labels: Mapping[Any, str] = field(default_factory=dict)  # for a menu of every value

    @property
    def is_whole(self) -> bool:
        return isinstance(self.low, int)

    def write(self, value: float | None) -> list[str]:
        return [AUTO if value is None else repr(value).removesuffix(".0")]

    def read(self, texts: list[str]) -> float | None:
        if self.unset and texts[-1].strip().lower() == AUTO:
            return None
        number = int(texts[-1]) if self.is_whole else float(texts[-1])
        return _checked(number, self.low <= number <= self.high)


@dataclass(frozen=True)
class OneOf:
    labels: Mapping[str, str]  # by value
    words: Mapping[str, str] = field(default_factory=dict)  # in a link, if not the value itself

    def write(self, value: str) -> list[str]:
        return [self.words.get(value, value)]

    def read(self, texts: list[str]) -> str:
        meant = {self.words.get(value, value): value for value in self.labels}
        return meant[_checked(texts[-1], texts[-1] in meant)]


class Switch:
    def write(self, is_on: bool) -> list[str]:
        return ["on" if is_on else "off"]

    def read(self, texts: list[str]) -> bool:
        return _checked(texts[-1], texts[-1] in ("on", "off")) == "on"


class Text:
    def write(self, text: str) -> list[str]:
        return [text]

    def read(self, texts: list[str]) -> str:
        return texts[-1]


@dataclass(frozen=True)
class Names:
    """A link repeats its parameter for each name."""

    allowed: Collection[str] | None = None

    def write(self, names: tuple[str, ...]) -> list[str]:
        return list(names) or [""]

    def read(self, texts: list[str]) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(filter(None, texts)))
        is_allowed = self.allowed is None or set(names) <= set(self.allowed)
        return _checked(names, len(names) <= LONGEST_LIST and is_allowed)


@dataclass(frozen=True)
class JsonList:
    is_valid: Callable[[Any], object]  # of one item
    most: int = LONGEST_LIST

    def write(self, items: tuple[Any, ...]) -> list[str]:
        return [json.dumps(items, separators=(",", ":"))]

    def read(self, texts: list[str]) -> tuple[Any, ...]:
        items = json.loads(texts[-1])
        _checked(items, isinstance(items, list) and len(items) <= self.most)
        _checked(items, all(map(self.is_valid, items)))
        return tuple(tuple(item) if isinstance(item, list) else item for item in items)


@dataclass(frozen=True)
class NameOrWeights:
    labels: Mapping[str, str]  # by name

    def write(self, value: str | tuple[float, ...]) -> list[str]:
        return [value] if isinstance(value, str) else JsonList(is_finite).write(value)

    def read(self, texts: list[str]) -> str | tuple[float, ...]:
        kind = JsonList(is_finite) if texts[-1].startswith("[") else OneOf(self.labels)
        return kind.read(texts)


Values = Number | OneOf | Switch | Text | Names | JsonList | NameOrWeights
_Value = TypeVar("_Value")


def _checked(value: _Value, is_valid: object) -> _Value:
    if not is_valid:
        raise ValueError(value)
    return value


def is_finite(item: Any) -> bool:
    return isinstance(item, int | float) and abs(item) < 1e50 and math.isfinite(item)


def is_point(item: Any) -> bool:
    """Its place, and then its label or the names of its classes."""
    if not isinstance(item, list) or len(item) < 3 or not all(map(is_finite, item[:2])):
        return False
    return all(isinstance(each, str) for each in item[2:]) or (
        len(item) == 3 and is_finite(item[2])
    )


def is_line(item: Any) -> bool:
    return isinstance(item, int) and 0 < item < 2**31


def is_two_texts(item: Any) -> bool:
    return isinstance(item, list) and [type(part) for part in item] == [str, str]


def is_name_and_labels(item: Any) -> bool:
    return isinstance(item, list) and len(item) > 1 and all(isinstance(x, str) for x in item)


def is_name_and_size(item: Any) -> bool:
    is_pair = isinstance(item, list) and len(item) == 2
    return is_pair and isinstance(item[0], str) and is_finite(item[1]) and item[1] > 0

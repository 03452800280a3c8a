"""A property that is worked out once for each object.

Python 3.11's own has one lock for all objects of a class, so one visitor's long fit would hold up
everyone else's. From Python 3.12 on, it is the same as this one.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class cached_property(Generic[_Value]):
    def __init__(self, work: Callable[[Any], _Value]) -> None:
        self._work, self.__doc__ = work, work.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> _Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._work.__name__] = self._work(instance)
        return value

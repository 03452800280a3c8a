"""Lets a caller stop long work, with no argument passed down through every function."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

_ask: ContextVar[Callable[[], None]] = ContextVar("ask", default=lambda: None)


def chance_to_cancel() -> None:
    """Long loops call this at least a few times a second."""
    _ask.get()()


def with_chances_to_cancel(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        chance_to_cancel()
        yield item


@contextmanager
def cancellable(ask: Callable[[], None]) -> Iterator[None]:
    """`ask` is called at each chance in this thread. It cancels the work by raising."""
    token = _ask.set(ask)
    try:
        yield
    finally:
        _ask.reset(token)

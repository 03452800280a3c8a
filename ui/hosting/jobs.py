"""Long work on a shared server: it is estimated first, waits in line, and shows its progress."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import streamlit as st

from core import InputError
from core.arrays import Progress
from core.cancelling import cancellable
from data.limits import limits, within_memory
from ui.compute.estimates import FEWER_FEATURES, refuse_long_work

from .internals import Container
from .page_queue import leave_page_queue, wait_for_pages
from .startup import give_memory_back

QUICK, LONG = 0.25, 2.0  # seconds
REDRAW, PAUSE_EVERY = 0.15, 0.02
WAITING = "Waiting for another visitor's work…"

# Each waiting line bounds the memory in use, and a short job never queues behind a long one.
_SHORT_JOBS, _LONG_JOBS = threading.Semaphore(1), threading.Semaphore(1)
_bar: ContextVar[Container] = ContextVar("bar")


class _OutOfTime(BaseException):
    """Not an InputError, which the work itself might catch and take for a fault in the data."""


def place_progress_bar(owner: str) -> None:
    _bar.set(st.container(key=f"progress-{owner}").empty())


@contextmanager
def waiting_for_others() -> Iterator[Callable[[], None]]:
    """Gives what to call, again and again, while another visitor does the same work."""
    has_waited = False

    def wait() -> None:
        nonlocal has_waited
        has_waited = True
        leave_page_queue()
        _bar.get().progress(0.0, WAITING)

    try:
        yield wait
    finally:
        if has_waited:
            _bar.get().empty()


@contextmanager
def job(label: str, seconds: float, needs_memory: bool = False) -> Iterator[Progress]:
    """Drawing the bar is also where Streamlit abandons the work if the visitor has moved on."""
    refuse_long_work(label, seconds)
    must_queue = seconds > QUICK or needs_memory
    bar, line = _bar.get(), _LONG_JOBS if seconds > LONG else _SHORT_JOBS
    began, drawn = time.thread_time(), time.monotonic()
    next_look, done = drawn + PAUSE_EVERY, 0.0

    def progress(share: float) -> None:
        nonlocal done
        done = min(max(share, 0.0), 1.0)
        look_up()

    def look_up() -> None:
        nonlocal drawn, next_look
        if (now := time.monotonic()) < next_look:
            return
        if time.thread_time() - began > 2 * limits().seconds:
            raise _OutOfTime
        if now - drawn > REDRAW:
            drawn = now
            bar.progress(done, f"{label}…")
        if must_queue:
            wait_for_pages()
        next_look = time.monotonic() + PAUSE_EVERY

    if must_queue:
        leave_page_queue()
        bar.progress(0.0, f"{label}…")
        while not line.acquire(timeout=REDRAW):
            bar.progress(0.0, WAITING)
    first_drawn = drawn
    try:
        with within_memory(), cancellable(look_up):
            yield progress
    except _OutOfTime:
        raise InputError(
            f"{label} was stopped: it ran past this server's time limit. {FEWER_FEATURES}"
        ) from None
    finally:
        if must_queue:
            give_memory_back()
            line.release()
        if must_queue or drawn != first_drawn:
            bar.empty()

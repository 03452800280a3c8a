"""A queue for Python's one lock, so that a whole class gets its answers quickly.

Threads that all run at once spend much of their time handing that lock around, and all finish
late. So page runs go one after another, and long jobs work in the gaps between them.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 1.0  # seconds; after this a page runs alongside whatever is holding it up
LONGEST_PAUSE = 0.2

_front = threading.Lock()
_answering: set[int] = set()  # the threads that someone expects an answer from at once
_mine = threading.local()


@contextmanager
def in_page_queue() -> Iterator[None]:
    _answering.add(threading.get_ident())
    _mine.is_first = _front.acquire(timeout=PATIENCE)
    try:
        yield
    finally:
        leave_page_queue()


def leave_page_queue() -> None:
    """Lets the next page run: at the end of a run, or as soon as it turns out to be long."""
    _answering.discard(threading.get_ident())
    if getattr(_mine, "is_first", False):  # a control that is drawn alone never joined
        _mine.is_first = False
        _front.release()


def wait_for_pages() -> None:
    until = time.monotonic() + LONGEST_PAUSE
    while _answering and time.monotonic() < until:
        time.sleep(0.005)

"""Taking turns at Python's one lock, so that a whole class gets its answers quickly.

Threads that all run at once spend much of their time handing that lock around, and all finish
late. So page runs go one after another, and long jobs work in the gaps between them.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 1.0  # seconds; after this a page runs alongside whatever is holding it up
LONGEST_PAUSE = 0.2

_turn = threading.Lock()
_answering: set[int] = set()  # the threads that someone expects an answer from at once
_mine = threading.local()


@contextmanager
def taking_a_turn() -> Iterator[None]:
    _answering.add(threading.get_ident())
    _mine.has_turn = _turn.acquire(timeout=PATIENCE)
    try:
        yield
    finally:
        stand_aside()


def stand_aside() -> None:
    """Gives up the turn: at the end of a run, or as soon as it turns out to be long."""
    _answering.discard(threading.get_ident())
    if _mine.has_turn:
        _mine.has_turn = False
        _turn.release()


def let_others_answer() -> None:
    until = time.monotonic() + LONGEST_PAUSE
    while _answering and time.monotonic() < until:
        time.sleep(0.005)

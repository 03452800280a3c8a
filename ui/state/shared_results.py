"""What has been worked out from public data, so that a whole class works it out only once."""

import pickle
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar, cast
from weakref import WeakValueDictionary

LOOK_UP_EVERY = 0.15  # seconds
BOOKKEEPING = 4_000  # bytes for an entry and the objects of its key, beyond their pickles

_Result = TypeVar("_Result")


@dataclass
class _Entry:
    turn: threading.Lock = field(default_factory=threading.Lock)
    packed: bytes | None = None
    size: int = 0


class SharedResults:
    """The results that were used last, up to `most_bytes`.

    Each is kept as a pickle, and every caller gets a copy. So its size is known, nobody can change
    it for the others, and it keeps nothing else alive. Only our own pickles are ever loaded.
    """

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.held_bytes = most_bytes, 0
        self._lock = threading.Lock()
        self._kept: dict[Hashable, _Entry] = {}  # the last used comes last
        # Also those that are only waited for: a result too large to keep still reaches its waiters.
        self._entries: WeakValueDictionary[Hashable, _Entry] = WeakValueDictionary()

    def get(
        self, key: Hashable, work: Callable[[], _Result], wait: Callable[[], None] = lambda: None
    ) -> _Result:
        """One caller works while the others wait. If its work raises, the next one takes over.

        A caller that waits calls `wait` a few times a second, which may raise to give up.
        """
        with self._lock:
            entry = self._entries.setdefault(key, _Entry())
        while not entry.turn.acquire(timeout=LOOK_UP_EVERY):
            wait()
        try:
            if entry.packed is None:
                entry.packed = pickle.dumps(work(), pickle.HIGHEST_PROTOCOL)
                entry.size = len(entry.packed) + len(pickle.dumps(key)) + BOOKKEEPING
        finally:
            entry.turn.release()
        self._keep(key, entry)
        return cast(_Result, pickle.loads(entry.packed))

    def _keep(self, key: Hashable, entry: _Entry) -> None:
        if entry.size > self.most_bytes:
            return
        with self._lock:
            if self._kept.pop(key, None) is None:
                self.held_bytes += entry.size
            self._kept[key] = entry
            while self.held_bytes > self.most_bytes:
                self.held_bytes -= self._kept.pop(next(iter(self._kept))).size

"""Every visit on this server: kept while its visitor is away, and freed when they stay away."""

import os
import threading
import time
from dataclasses import dataclass, field
from functools import cache
from weakref import WeakKeyDictionary

from data.limits import limits
from ui.state.visit import Visit

from .internals import end_sessions, is_connected, session_identity
from .startup import give_memory_back

SETTING = "LOGIT_PLAYGROUND_KEEP_MINUTES"
KEEP = 60 * float(os.environ.get(SETTING, 40))  # seconds
KEEP_RESULTS = min(60.0, KEEP / 2)  # they are large, and can be worked out again
LOOK_EVERY = min(5.0, max(KEEP / 10, 0.1))
MEGABYTES_BESIDE_FILES = 0.5  # allowed for an absent visitor's scenes, notes and model


@dataclass
class _Stay:
    token: str | None
    sessions: dict[str, float] = field(default_factory=dict)  # when each was last connected
    seen: float = 0.0

    @property
    def is_present(self) -> bool:
        return any(map(is_connected, self.sessions))


_lock, _has_freed = threading.RLock(), threading.Event()
_stays: WeakKeyDictionary[Visit, _Stay] = WeakKeyDictionary()
_by_token: dict[str, Visit] = {}  # this is what keeps a visit alive without a session


def keep(here: Visit, token: str | None) -> None:
    with _lock:
        _start_sweeping()
        _stays[here] = _Stay(token)
        if token:
            _by_token[token] = here
        attend(here)


def find(token: str | None) -> Visit | None:
    return _by_token.get(token or "")


def attend(here: Visit | None) -> bool:
    """Notes that this session is showing the visit. It is false if the visit is no longer kept."""
    with _lock:
        if stay := here and _stays.get(here):
            stay.seen = stay.sessions[session_identity()] = time.monotonic()
        return bool(stay)


def empty(here: Visit) -> None:
    """In place, since a session may still refer to the visit."""
    with _lock:
        vars(here).update(vars(Visit()))
        if stay := _stays.get(here):
            _end_sessions(stay, absent_for=0)


def make_room(megabytes: float, asking: Visit | None = None) -> bool:
    """Whether this much fits beside the other visits, once absent ones have given way.

    Their results go first. Then their work goes, beginning with whoever left first.
    """
    with _lock:
        others = {each: stay for each, stay in _stays.items() if each is not asking}
        absent = [each for each, stay in others.items() if not stay.is_present]
        absent.sort(key=lambda each: (bool(each.work), others[each].seen))
        room = limits().server_megabytes - megabytes
        room -= sum(each.megabytes for each in others if each not in absent)
        if room < 0:
            return False  # nobody's work is given up in vain
        for give_way in (_drop_results, _drop):
            for each in list(absent):
                if sum(one.megabytes + MEGABYTES_BESIDE_FILES for one in absent) <= room:
                    return True
                give_way(each)
                if each not in _stays:
                    absent.remove(each)
        return True


def _drop_results(here: Visit) -> None:
    here.drop_results()
    _end_sessions(_stays[here], absent_for=0)


def _drop(here: Visit) -> None:
    empty(here)
    _by_token.pop(_stays.pop(here).token or "", None)


def _end_sessions(stay: _Stay, absent_for: float) -> None:
    """A session's callbacks refer to the data that they were drawn from."""
    since = time.monotonic() - absent_for
    ended = [
        name for name, seen in stay.sessions.items() if seen <= since and not is_connected(name)
    ]
    if ended:
        end_sessions(ended)
        for name in ended:
            del stay.sessions[name]
        _has_freed.set()


def sweep() -> None:
    with _lock:
        now = time.monotonic()
        for here, stay in list(_stays.items()):
            for name in filter(is_connected, stay.sessions):
                stay.seen = stay.sessions[name] = now
            _end_sessions(stay, absent_for=KEEP_RESULTS)
            if now - stay.seen > KEEP:
                _drop(here)
                _has_freed.set()
            elif now - stay.seen > KEEP_RESULTS:
                _drop_results(here)
        make_room(0)


@cache
def _start_sweeping() -> None:
    """On a thread of its own, because an idle server runs no page."""

    def sweep_for_ever() -> None:
        while True:
            time.sleep(LOOK_EVERY)
            if _has_freed.is_set():  # by now the server has ended those sessions
                _has_freed.clear()
                give_memory_back()
            sweep()

    threading.Thread(target=sweep_for_ever, daemon=True).start()

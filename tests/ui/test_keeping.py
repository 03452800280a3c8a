"""When memory is short, absent visitors give way: their results first, and then their work."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import pytest

from data.limits import LIMITS, SETTING
from ui.hosting import keeping
from ui.state.upload import Upload
from ui.state.visit import Visit


@pytest.fixture
def visits(monkeypatch):
    """Three visitors, each with a file of 1 MB and a table of 9, on a server with room for 32."""
    monkeypatch.setenv(SETTING, "small")
    monkeypatch.setitem(LIMITS, "small", replace(LIMITS["small"], server_megabytes=32))
    monkeypatch.setattr(keeping, "_stays", WeakKeyDictionary())
    monkeypatch.setattr(keeping, "_by_token", {})
    monkeypatch.setattr(keeping, "is_connected", lambda session: session == "present")
    monkeypatch.setattr(keeping, "end_sessions", lambda sessions: None)
    made = []
    for name in ("present", "left first", "left last"):
        monkeypatch.setattr(keeping, "session_identity", lambda name=name: name)
        made.append(Visit(upload=Upload("t.csv", bytes(10**6), name, table_megabytes=9)))
        keeping.keep(made[-1], name)
    return made


@pytest.mark.parametrize(
    ("wanted", "fits", "left"),
    [
        (1, True, [10, 10, 10]),
        (5, True, [10, 1, 10]),
        (19, True, [10, 1, 1]),
        (20, True, [10, 0, 1]),
        (22, True, [10, 0, 0]),
        (23, False, [10, 10, 10]),
    ],
)
def test_no_more_is_given_up_than_is_needed(visits, wanted, fits, left):
    assert keeping.make_room(wanted) == fits
    assert [each.megabytes for each in visits] == left
    assert [keeping.find(name) is not None for name in ("left first", "left last")] == [
        megabytes > 0 for megabytes in left[1:]
    ]


@pytest.mark.parametrize(("minutes", "left"), [(0.5, 10), (30, 1), (41, 0)])
def test_work_is_kept_for_half_an_hour_and_more(visits, minutes, left):
    for stay in keeping._stays.values():
        stay.seen -= 60 * minutes
    keeping.sweep()
    assert [each.megabytes for each in visits] == [10, left, left]

"""One result for many callers: who works it out, who may change it, and how long it is kept."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core import InputError
from ui.state.shared_results import SharedResults

CLASS = 30


class Cancelled(BaseException):
    pass


def never():
    raise AssertionError("It was worked out again.")


@pytest.mark.parametrize("room", [10**6, 0])
@pytest.mark.parametrize("mishap", [None, Cancelled, InputError])
def test_of_thirty_at_once_one_works_and_the_next_takes_over_if_it_stops(mishap, room):
    shared, workers, waiting, all_wait = SharedResults(room), [], set(), threading.Event()

    def wait():
        waiting.add(threading.get_ident())
        if len(waiting) == CLASS - 1:
            all_wait.set()

    def work():
        workers.append(threading.get_ident())
        assert all_wait.wait(60)
        if mishap and len(workers) == 1:
            raise mishap("stopped")
        return [42]

    with ThreadPoolExecutor(CLASS) as pool:
        asked = [pool.submit(shared.get, "key", work, wait) for _ in range(CLASS)]
    stopped = 1 if mishap else 0
    assert [each.result() for each in asked if not each.exception()] == [[42]] * (CLASS - stopped)
    assert len(workers) == 1 + stopped


def test_a_caller_can_stop_waiting_and_other_keys_do_not_wait():
    shared = SharedResults(10**6)

    def give_up():
        raise Cancelled

    def work():
        with pytest.raises(Cancelled):
            shared.get("key", never, give_up)
        return shared.get("other", lambda: 1, give_up) + 1

    assert shared.get("key", work) == shared.get("key", never) == 2


def test_nobody_can_change_what_another_gets():
    shared = SharedResults(10**6)
    for work in (lambda: {"w": np.zeros(3)}, never, never):
        result = shared.get("key", work)
        assert not result["w"].any()
        result.pop("w")[:] = 1


def test_the_results_used_last_are_kept_within_the_bytes():
    shared = SharedResults(350_000)
    for key in "abcad":
        shared.get(key, lambda: bytes(100_000))
        assert shared.held_bytes <= 350_000
    shared.get("too large", lambda: bytes(400_000))
    assert [len(shared.get(key, never)) for key in "acd"] == [100_000] * 3
    assert shared.get("b", lambda: "again") == shared.get("too large", lambda: "again") == "again"


def test_a_result_keeps_neither_its_maker_nor_their_thread_alive():
    shared, rows = SharedResults(10**6), np.arange(9)
    thread = threading.Thread(target=shared.get, args=("key", lambda rows=rows: rows[:2]))
    thread.start()
    thread.join()
    gone = weakref.ref(rows), weakref.ref(thread)
    del rows, thread
    gc.collect()
    assert [each() for each in gone] == [None, None]
    assert shared.get("key", never).tolist() == [0, 1]

"""Work on several columns at once, which pays because Arrow works outside Python's lock."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from core.cancelling import chance_to_cancel, with_chances_to_cancel

Item = TypeVar("Item")
Result = TypeVar("Result")

MANY_ROWS = 20_000


def side_by_side(work: Callable[[Item], Result], items: Iterable[Item], rows: int) -> list[Result]:
    if rows <= MANY_ROWS:
        return [work(item) for item in with_chances_to_cancel(items)]
    pool = ThreadPoolExecutor(4)
    try:
        try:
            futures = [pool.submit(work, item) for item in items]
        except RuntimeError as error:  # no room for another thread's stack
            raise MemoryError from error
        while wait(futures, timeout=0.05).not_done:
            chance_to_cancel()
        return [future.result() for future in futures]
    finally:
        pool.shutdown(cancel_futures=True)

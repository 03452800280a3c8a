"""Settings for the whole process, made once, that let a small server carry a class."""

import gc
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pyarrow as pa
from threadpoolctl import threadpool_limits

from data.limits import limits

from .internals import cap_uploads, keep_uploads_in_memory

COLLECT_AFTER = 5.0  # seconds

_has_garbage = threading.Event()


def prepare_server() -> None:
    """Called before every run of a page."""
    _set_up()
    _has_garbage.set()


@cache
def _set_up() -> None:
    cap_uploads(limits().megabytes)
    keep_uploads_in_memory()
    # Visitors already keep every core busy, and idle BLAS threads spin. The limit remembers the
    # thread that set it, and a visitor's thread would keep their upload alive for ever.
    with ThreadPoolExecutor(1) as elsewhere:
        elsewhere.submit(threadpool_limits, 1, "blas").result()
    # Arrow's own allocator keeps what each thread has freed, and every run has a new thread.
    pa.set_memory_pool(pa.system_memory_pool())
    threading.Thread(target=_collect_garbage, daemon=True).start()


def _collect_garbage() -> None:
    """In place of Streamlit's collection after every run, which takes longer than most runs."""
    while _has_garbage.wait():
        time.sleep(COLLECT_AFTER)
        _has_garbage.clear()
        gc.collect()


def give_memory_back() -> None:
    """Returns freed memory to the system: NumPy's too, since it shares the allocator."""
    gc.collect()
    pa.system_memory_pool().release_unused()

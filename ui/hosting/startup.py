"""Settings for the whole process, made once, that let a small server carry a class."""

import gc
from functools import cache

import pyarrow as pa
from threadpoolctl import threadpool_limits

from data.limits import limits

from .internals import cap_uploads, keep_uploads_in_memory


@cache
def prepare_server() -> None:
    cap_uploads(limits().megabytes)
    keep_uploads_in_memory()
    # Visitors already keep every core busy, and idle BLAS threads spin.
    threadpool_limits(1, "blas")
    # Arrow's own allocator keeps what each thread has freed, and every run has a new thread.
    pa.set_memory_pool(pa.system_memory_pool())
    # Streamlit collects garbage after every run; this spares it the imported modules.
    gc.collect()
    gc.freeze()


def give_memory_back() -> None:
    """Returns freed memory to the system: NumPy's too, since it shares the allocator."""
    pa.system_memory_pool().release_unused()

"""Settings for the whole process, made once, that let a small server carry a class."""

import gc
from functools import cache

import pyarrow as pa
from starlette.formparsers import MultiPartParser
from streamlit import config
from threadpoolctl import threadpool_limits

from data.limits import limits


@cache
def prepare_server() -> None:
    # The server checks only this limit, not the widget's.
    config.set_option(
        "server.maxUploadSize", min(limits().megabytes, config.get_option("server.maxUploadSize"))
    )
    # Starlette would otherwise spool any upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = 2**62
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

"""The one place where a workbench is tied to a visit and to this server's queues."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache
from typing import Any

from data import ReadOptions, Table
from data.limits import limits
from ui.compute.workbench import Workbench
from ui.state.scene import Scene
from ui.state.shared_results import SharedResults
from ui.state.upload import Upload
from ui.state.visit import visit

from .course import shared_table
from .jobs import job, waiting_for_others
from .uploads import read_upload

SHARE_FOR_RESULTS, MOST_MEGABYTES = 0.25, 250  # of the memory that the limits allow for files


@cache
def shared_results() -> SharedResults:
    megabytes = min(limits().server_megabytes * SHARE_FOR_RESULTS, MOST_MEGABYTES)
    return SharedResults(int(megabytes * 1e6))


def visitor_bench(scene: Scene | None = None) -> Workbench:
    """For the scene on show, unless another is given."""
    here = visit()
    public = {key: file.upload for key, file in here.course.items() if file.upload}

    def read(file: Upload, options: ReadOptions) -> Table:
        if file not in public.values():
            return read_upload(file, options)
        if options == file.options:
            return shared_table(file)
        return read_upload(replace(file), options)  # a copy, since reading records its size

    def share(file: Upload | None, key: Hashable, work: Callable[[], Any]) -> Any:
        if here.has_opened_project or (file and file not in public.values()):
            return work()
        with waiting_for_others() as wait:
            return shared_results().get(key, work, wait)

    tables = here.tables | public
    return Workbench(scene or here.scene, here.upload, here.memory, job, read, tables, share)

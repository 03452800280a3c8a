"""The one place where a workbench is tied to a visit and to this server's queues."""

from dataclasses import replace

from data import ReadOptions, Table
from ui.compute.workbench import Workbench
from ui.state.scene import Scene
from ui.state.upload import Upload
from ui.state.visit import visit

from .course import shared_table
from .jobs import job
from .uploads import read_upload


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

    return Workbench(scene or here.scene, here.upload, here.memory, job, read, here.tables | public)

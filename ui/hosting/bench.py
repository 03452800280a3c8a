"""The one place where a workbench is tied to a visit and to this server's queues."""

from ui.compute.workbench import Workbench
from ui.state.scene import Scene
from ui.state.visit import visit

from .jobs import job
from .uploads import read_upload


def visitor_bench(scene: Scene | None = None) -> Workbench:
    """For the scene on show, unless another is given."""
    here = visit()
    return Workbench(scene or here.scene, here.upload, here.memory, job, read_upload, here.tables)

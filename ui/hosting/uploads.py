"""Taking a file in. It replaces the data on show only once it has proved usable."""

from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd

from core import InputError
from data import ReadOptions, Table, read_table
from data.limits import limits
from data.modelling.question import Choices, check_target, pose_question
from data.modelling.several import guess_classes
from data.phrases import quoted
from data.reading.packing import unpacked_size
from ui.compute.estimates import reading_seconds
from ui.state import links
from ui.state.fields import ABOUT_THE_FILE, ON_LINES, UPLOAD
from ui.state.resets import reset_notices
from ui.state.scene import Scene
from ui.state.upload import Upload
from ui.state.visit import change, visit

from .jobs import job
from .keeping import make_room


class ServerFullError(InputError):
    pass


def read_upload(upload: Upload, options: ReadOptions) -> Table:
    with opening(upload, "Reading the file"):
        table = read_table(upload.raw, upload.name, options)
        admit(upload, table.frame)
    upload.columns = links.fingerprint(table)
    return table


@contextmanager
def opening(upload: Upload, label: str) -> Iterator[None]:
    """Around any work on a file's bytes. A full server refuses it before the memory is spent."""
    # Capped, because the limits on size already bound this work.
    seconds, size = min(reading_seconds(upload.raw), limits().seconds), unpacked_size(upload.raw)
    with job(label, seconds, needs_memory=size > 1e6):
        require_room(upload, 4 * min(size / 1e6, limits().megabytes))
        yield


def admit(upload: Upload, frame: pd.DataFrame) -> None:
    """Counts the file, its table and the arrays made from it against the server's memory."""
    needed = (frame.memory_usage().sum() + 8 * frame.size) / 1e6
    require_room(upload, len(upload.raw) / 1e6 + needed)
    upload.table_megabytes = needed


def require_room(upload: Upload, megabytes: float) -> None:
    here = visit()
    beside = sum(each.megabytes for each in here.files if each not in (upload, here.upload))
    if not make_room(megabytes + beside, here):
        raise ServerFullError(
            "The server is too full of other visitors' files. Try again in a few minutes."
        )


def receive(upload: Upload, insist: bool = False) -> None:
    """`insist` takes a table even if the guessed target has only one class."""
    here = visit()
    earlier = here.scene if here.scene.sample == UPLOAD else here.parked.get(UPLOAD, Scene())
    try:
        linked = _with_linked_choices(upload)
        kept = None if linked else _with_earlier_choices(upload, earlier)
        about_file, table = linked or kept or _with_no_choices(upload)
        if about_file.target is None:
            question = pose_question(table, Choices())
            if not insist and question.classes is not None and len(question.classes) < 2:
                check_target(question)
            if not linked and about_file.changes.keys().isdisjoint(("classes", "positive", "cut")):
                about_file = about_file.but(classes=guess_classes(table, question))
    except ServerFullError as error:  # nothing is kept, since no override could help
        here.notices.append(f"{quoted(upload.name)} was not opened. {error}")
        return
    except InputError as error:
        here.refused = upload, f"{quoted(upload.name)} was not opened. {error}"
        return
    notices = [_OTHER_COLUMNS] if here.awaited and not linked else []
    notices += _about_earlier_choices(earlier, about_file, bool(kept))
    here.upload = upload
    here.parked.pop(UPLOAD, None)
    start = here.scene.start if isinstance(here.scene.start, str) else Scene.start
    start = about_file.changes.get("start", start)
    change(sample=UPLOAD, start=start, **about_file.only(ABOUT_THE_FILE))
    here.refused = here.awaited = None
    here.notices += notices
    here.last_working.clear()
    here.lost = [kind for kind in here.lost if kind != "upload"]
    key = upload.identity, here.scene.record(ReadOptions)
    here.memory.remember("table", key, lambda: table)


_OTHER_COLUMNS = (
    "This file's columns are not those that the link was made for, so only its settings apply."
)


def _with_linked_choices(upload: Upload) -> tuple[Scene, Table] | None:
    """The file's choices from the link that opened this visit, if they are for these columns."""

    def table_of(scene: Scene) -> Table:
        return read_upload(upload, scene.record(ReadOptions))

    if not (awaited := visit().awaited):
        return None
    linked = links.read_link(awaited, Scene())[0]
    return links.by_name(linked, awaited.get(links.FINGERPRINT, []), table_of)


def _with_earlier_choices(upload: Upload, earlier: Scene) -> tuple[Scene, Table] | None:
    """A corrected copy of the last file keeps its choices. Its rows may be on other lines."""
    last, scene = visit().upload, Scene(**earlier.only(ABOUT_THE_FILE)).without(ON_LINES)
    if not last or upload.options != ReadOptions() or not scene.without(["classes"]).changes:
        return None
    try:
        table = read_upload(upload, scene.record(ReadOptions))
    except ServerFullError:
        raise
    except InputError:  # the last file's way of reading does not suit this one
        return None
    if upload.columns != last.columns:
        return None
    return links.without_strange_names(scene, table)[0], table


def _with_no_choices(upload: Upload) -> tuple[Scene, Table]:
    return Scene(**vars(upload.options)), read_upload(upload, upload.options)


def _about_earlier_choices(earlier: Scene, now: Scene, are_kept: bool) -> list[str]:
    lost = [
        name for name in ABOUT_THE_FILE if name in earlier.changes and now[name] != earlier[name]
    ]
    kept = ["This file has the same columns as your last one, so your choices still apply."]
    return [*(kept if are_kept else []), *reset_notices(lost, "This is a new file")]

"""Saving a visit as a project file, and opening one. It replaces work only once it proves whole."""

from contextlib import suppress

from core import InputError
from data import ReadOptions
from data.phrases import quoted
from ui.compute.workbench import Workbench
from ui.state.fields import UPLOAD
from ui.state.links import without_strange_names
from ui.state.notes import Notes
from ui.state.opening import OPENING
from ui.state.own_lesson import MINE, is_finished
from ui.state.project import Project, dump_project, load_project
from ui.state.replaced import Replaced, Work, in_words
from ui.state.scene import Scene
from ui.state.upload import Upload
from ui.state.visit import OWN, visit

from .bench import visitor_bench
from .jobs import job
from .uploads import opening, read_upload, require_room

SHOWN = 300  # characters of the notes, when a project is opened


def current_project() -> Project:
    here = visit()
    return Project(
        visitor_bench().upload, here.scene, tuple(here.pins), here.notes, here.own_lesson
    )


def save_project(project: Project) -> tuple[bytes, str]:
    """The file, and why this server could not open it again, if it could not."""
    with job("Saving the project", len(project.upload.raw) * 4e-8 if project.upload else 0):
        raw = dump_project(project)
        try:
            load_project(raw)
        except InputError as error:
            return raw, str(error)
    try:
        visitor_bench(project.scene).table()
    except InputError as error:
        return raw, str(error)
    return raw, ""


def open_project(file: Upload) -> None:
    here = visit()
    try:
        with opening(file, "Opening the project"):
            project = load_project(file.raw)
        bench = Workbench(project.scene, project.upload, job=job, read=read_upload)
        table = bench.table()
        if project.upload and here.upload:  # the earlier file stays, for Undo
            require_room(project.upload, project.upload.megabytes + len(here.upload.raw) / 1e6)
    except InputError as error:
        here.unopened = f"{quoted(file.name)} was not opened. {error} Your work is unchanged."
        return
    scene, notices = project.scene, list[str]()
    with suppress(InputError):  # the page says why the scene cannot be used
        scene, notices = without_strange_names(scene, table, "project")
    if here.replaced:
        notices.append(f"Undo for {quoted(here.replaced.by)} is no longer possible.")
    parked = here.parked | {here.scene.sample: here.scene}
    upload, pins = project.upload or here.upload, list(project.pins)
    opened = Work(upload, scene, parked, pins, project.notes, project.lesson)
    earlier, here.has_opened_project = _exchange(opened), True
    has_table, had_settings = bool(project.upload), earlier.scene not in (OPENING, Scene(), scene)
    message = f"Opened {quoted(file.name)}, with {in_words(opened, has_table)}."
    if gone := in_words(earlier, has_table, had_settings):
        here.replaced = Replaced(earlier, file.name, f"{message} It replaced your work: {gone}.")
    else:
        here.replaced, notices = None, [message, *notices]
    here.notices += notices
    if project.notes:
        here.notices.append(_start_of(project.notes))
    if project.lesson and is_finished(project.lesson):
        here.lesson = MINE
        here.notices.append("To play its lesson, open Lessons. You can edit it under Share.")
    if project.upload:
        key = project.upload.identity, scene.record(ReadOptions)
        if key == bench.table_key:
            here.memory.remember("table", key, lambda: table)
    here.lost = [kind for kind in here.lost if kind not in here.work]


def _start_of(notes: Notes) -> str:
    words = " — ".join(filter(None, (notes.title, notes.text)))
    more = "… The rest is under Share, in “Save a project file”." if words[SHOWN:] else ""
    return f"Its notes: {words[:SHOWN]}{more}"


def undo_or_redo() -> None:
    """Whichever work goes aside is kept as it is now, so that neither direction loses any."""
    here = visit()
    if replaced := here.replaced:
        aside = _exchange(replaced.work)
        here.replaced = replaced._replace(work=aside, is_undone=not replaced.is_undone)


def _exchange(work: Work) -> Work:
    """Puts this work on show, and returns the work that was."""
    here = visit()
    earlier = Work(
        here.upload, here.scenes[OWN], here.parked, here.pins, here.notes, here.own_lesson
    )
    here.upload, here.scenes[OWN], here.parked, here.pins, here.notes, here.own_lesson = work
    if work.scene.sample == UPLOAD:
        here.parked.pop(UPLOAD, None)
    if earlier.upload and earlier.upload is not work.upload:
        earlier.upload.table_megabytes = 0.0
        here.memory.pop("table", None)
    here.refused = here.awaited = None
    here.unopened, here.has_new_target = "", False
    here.notices.clear()
    here.last_working.pop(OWN, None)
    return earlier

"""The course's files, each read once for all visitors. No upload ever comes here."""

import hashlib
import logging
import threading
from dataclasses import replace

from core import InputError
from data import ReadOptions, Table, read_table
from data.limits import limits, refuse_above
from data.modelling.question import check_target
from data.modelling.several import guess_classes
from ui.compute.workbench import Workbench
from ui.state.course import PREFIX, Course, CourseFile
from ui.state.own_lesson import is_finished
from ui.state.project import Project, is_project, load_project
from ui.state.scene import Scene
from ui.state.upload import Upload

from .course_folder import Listed, left_out, list_folder

# Of the memory that the limits allow for all visitors' files
SHARE_FOR_FILES, SHARE_FOR_TABLES = 0.5, 0.25
NO_ROOM = "The course's other files already fill the memory that the limits allow."

_log = logging.getLogger(__name__)
_lock = threading.RLock()
_opened: dict[Listed, CourseFile | str] = {}  # or why it could not be opened
_tables: dict[Upload, tuple[Table, float]] = {}  # with its megabytes; the last used comes last
_reported: set[str] = set()


def course() -> Course:
    """The course as its folder is now. Only a new or changed file is read."""
    with _lock:
        listing, problems = list_folder()
        _forget(_opened.keys() - set(listing))
        files = {}
        for listed in listing:
            if listed not in _opened:
                _opened[listed] = _open_or_explain(listed)
            if isinstance(file := _opened[listed], CourseFile):
                files[file.key] = file
            else:
                problems.append(left_out(listed.path, file))
        _report(problems)
        return files


def shared_table(file: Upload) -> Table:
    """A course's file, read in the way that the teacher chose. Nobody may change the result."""
    with _lock:
        if file not in _tables:
            table = read_table(file.raw, file.name, file.options)
            _tables[file] = table, table.frame.memory_usage().sum() / 1e6
        _tables[file] = _tables.pop(file)
        room = limits().server_megabytes * SHARE_FOR_TABLES
        while len(_tables) > 1 and sum(size for _, size in _tables.values()) > room:
            del _tables[next(iter(_tables))]
        return _tables[file][0]


def _forget(gone: set[Listed]) -> None:
    if gone:  # the files that did not fit get another try
        gone |= {listed for listed, file in _opened.items() if file == NO_ROOM}
    for listed in gone:
        if isinstance(file := _opened.pop(listed), CourseFile) and file.upload:
            _tables.pop(file.upload, None)


def _report(problems: list[str]) -> None:
    """Each problem once, for as long as it lasts."""
    for problem in problems:
        if problem not in _reported:
            _log.warning("Course: %s", problem)
    _reported.clear()
    _reported.update(problems)


def _open_or_explain(listed: Listed) -> CourseFile | str:
    try:
        return _open(listed)
    except (InputError, OSError) as error:
        return str(error)
    except Exception as error:  # every page asks for the course, so no file may stop it
        return f"It could not be read: {error!r}"


def _open(listed: Listed) -> CourseFile:
    refuse_above(limits().megabytes, listed.size / 1e6, "The file", "MB")
    raw, key = listed.path.read_bytes(), PREFIX + listed.name
    digest, has_settings = hashlib.sha256(raw).hexdigest(), is_project(raw)
    if has_settings:
        project = load_project(raw)
    else:
        project = Project(Upload(listed.path.name, raw, digest), Scene())
    scene, upload = project.scene, project.upload
    if upload:
        _require_room(upload)
        scene = replace(scene, sample=key)
        identity = f"{key} {upload.identity}"
        upload = Upload(upload.name, upload.raw, identity, scene.record(ReadOptions))
    tables = {key: upload} if upload else {}
    bench = Workbench(scene, read=lambda file, _: shared_table(file), tables=tables)
    table, question = bench.table(), bench.question()
    if not has_settings:
        if question.classes is not None and len(question.classes) < 2:
            check_target(question)
        scene = scene.but(classes=guess_classes(table, question))
    columns = tuple(table.frame.columns)
    lesson = project.lesson if project.lesson and is_finished(project.lesson) else None
    return CourseFile(listed.name, upload, scene, lesson, has_settings, columns, digest)


def _require_room(upload: Upload) -> None:
    held = (file.upload for file in _opened.values() if isinstance(file, CourseFile))
    megabytes = sum(each.megabytes for each in (upload, *held) if each)
    if megabytes > limits().server_megabytes * SHARE_FOR_FILES:
        raise InputError(NO_ROOM)

"""The browser's address. It gives the scene on arrival and on Back, and follows every change."""

import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

import streamlit as st

from core import InputError
from data import Table
from data.modelling.question import Question
from data.phrases import quoted

from . import links
from .course import PREFIX, CourseFile
from .fields import ABOUT_THE_FILE, UPLOAD
from .scene import Scene
from .visit import OWN, visit


class Reader(Protocol):
    """A scene's data. A link is checked against its columns and classes."""

    def table(self) -> Table: ...

    def question(self) -> Question: ...


ReaderFor = Callable[[Scene], Reader]


def enter(lessons: Mapping[str, Scene], is_lessons_page: bool) -> None:
    """Makes the page's scene the current one."""
    here = visit()
    here.lesson = here.lesson if here.lesson in lessons else next(iter(lessons))
    here.scene_key = here.lesson if is_lessons_page else OWN
    here.base = lessons[here.lesson] if is_lessons_page else Scene()
    here.scenes.setdefault(here.scene_key, here.base)


def read_address(
    lessons: Mapping[str, Scene], is_lessons_page: bool, if_empty: Scene, reader_for: ReaderFor
) -> None:
    """Enters the page with the scene that the address names."""
    here, parameters = visit(), _parameters()
    file, wanted = _linked_file(parameters), parameters.get(links.LESSON, [""])[-1]
    if file and file.key in lessons and is_lessons_page:
        wanted = file.key
    elif wanted == links.NO_LESSON:
        wanted = ""
    here.lesson = wanted or here.lesson
    enter(lessons, is_lessons_page)
    if parameters == current_link(reader_for):
        return
    here.notices.clear()
    if not is_lessons_page:
        here.awaited, here.course_key = None, file.key if file else ""
        if here.scene.is_on_a_file:
            here.parked[here.scene.sample] = here.scene
    if links.COURSE in parameters and not file:
        here.notices.append(_no_such_file(parameters[links.COURSE][-1]))
        for_file = _for_the_file(parameters)
        parameters = {name: texts for name, texts in parameters.items() if name not in for_file}
    if parameters:
        _open(parameters, file.scene if file and not is_lessons_page else here.base, reader_for)
    elif not is_lessons_page:
        here.scene = if_empty
    if wanted and wanted not in lessons:
        here.notices.append("The link's lesson does not exist, so the first one is shown.")


def page_for_course(page: str, lessons: Mapping[str, Scene]) -> str:
    """The page that the address means: a lesson opens as a lesson, and other files do not."""
    parameters = _parameters()
    file = _linked_file(parameters)
    if not file or page not in ("Playground", "Lessons"):
        return page
    is_lesson = file.key in lessons and parameters.get(links.LESSON) != [links.NO_LESSON]
    return "Lessons" if is_lesson else "Playground"


def _linked_file(parameters: links.Parameters) -> CourseFile | None:
    name = parameters.get(links.COURSE, [""])[-1]
    return visit().course.get(PREFIX + unicodedata.normalize("NFC", name))


def _no_such_file(name: str) -> str:
    advice = (
        "A link names a file exactly, without its ending. The Playground's sidebar lists the files."
        if visit().course
        else "This server has no course files."
    )
    return f"The link's course file, {quoted(name)}, is not here or could not be read. {advice}"


def _for_the_file(parameters: links.Parameters) -> set[str]:
    """The names of the parameters that mean nothing on other data."""
    names = {"sample", links.FINGERPRINT, *ABOUT_THE_FILE}
    return names | {"start"} if parameters.get("start", [""])[-1].startswith("[") else names


def _parameters() -> links.Parameters:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _open(parameters: links.Parameters, base: Scene, reader_for: ReaderFor) -> None:
    here = visit()
    if parameters.get("sample") and parameters["sample"][-1] == UPLOAD:
        if scene := _on_the_upload(parameters, reader_for):
            here.scene = scene
            return
        for_file = _for_the_file(parameters)
        here.awaited = {name: texts for name, texts in parameters.items() if name in for_file}
        here.notices += links.read_link(here.awaited, Scene())[1]
        parameters = {name: texts for name, texts in parameters.items() if name not in for_file}
    here.scene, notes = links.read_link(parameters, base)
    here.notices += notes
    with suppress(InputError):
        here.scene, notes = links.without_strange_names(here.scene, reader_for(here.scene).table())
        here.notices += notes


def _on_the_upload(parameters: links.Parameters, reader_for: ReaderFor) -> Scene | None:
    """The link's scene, if this visit holds the file that it was made for."""
    here = visit()
    if not here.upload or here.scene_key != OWN:
        return None
    linked, notes = links.read_link(parameters, Scene())
    latest = here.parked.get(UPLOAD, Scene())
    linked = replace(linked, names=latest.names)  # no link holds them
    if links.FINGERPRINT not in parameters:  # it names no columns, so their choices stay
        scene: Scene | None = replace(linked, **latest.only(ABOUT_THE_FILE))
    else:
        found = links.by_name(
            linked, parameters[links.FINGERPRINT], lambda s: reader_for(s).table(), latest.missing
        )
        scene = found[0] if found else None
    if scene:
        here.notices += notes
    return scene


def current_link(reader_for: ReaderFor) -> links.Parameters:
    here = visit()
    scene, extra = here.scene, {} if here.scene_key == OWN else {links.LESSON: [here.scene_key]}
    base = here.base
    if file := here.course_file:
        base, extra = file.scene, {links.COURSE: [file.name]}
        if file.lesson and here.scene_key == OWN:
            extra[links.LESSON] = [links.NO_LESSON]
    elif scene.sample in here.tables:  # a lesson's own table is as private as an upload
        scene = replace(scene, **base.only(("sample", *ABOUT_THE_FILE)))
    elif scene.sample == UPLOAD:
        try:
            reader = reader_for(scene)
            table, classes = reader.table(), list(reader.question().classes or ())
            scene, extra = (
                links.by_position(scene, table, classes),
                {links.FINGERPRINT: [links.fingerprint(table)]},
            )
        except InputError:
            scene = scene.without(ABOUT_THE_FILE)
    link = extra | links.write_link(scene, base)
    if here.awaited and here.scene_key == OWN:
        return {n: texts for n, texts in link.items() if n not in ABOUT_THE_FILE} | here.awaited
    return link or {"sample": [scene.sample]}  # an empty address means the opening scene


def write_address(reader_for: ReaderFor, only_if_changed: bool = False) -> None:
    """The browser may have moved since it asked for this run, so by default it is always told."""
    link = current_link(reader_for)
    if not only_if_changed or link != _parameters():
        st.query_params.from_dict(link)

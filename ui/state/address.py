"""The browser's address: read once on arrival, and written after each run."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Protocol
from urllib.parse import urlencode

import streamlit as st

from core import InputError
from data import Table
from data.modelling.question import Question

from . import links
from .fields import ABOUT_THE_FILE, UPLOAD
from .scene import Scene
from .visit import OWN, visit

SETTLING = 1.0  # seconds
REMEMBERED = 50


class Reader(Protocol):
    """A scene's data. A link is checked against its columns and classes."""

    def table(self) -> Table: ...

    def question(self) -> Question: ...


ReaderFor = Callable[[Scene], Reader]


def enter(lessons: Mapping[str, Scene], is_lessons_page: bool, reader_for: ReaderFor) -> None:
    """Makes the page's scene the current one. A new visit takes it from the address."""
    here, is_new = visit(), "arrived" not in st.session_state
    parameters = _parameters() if is_new else {}
    wanted = parameters.get(links.LESSON, [here.lesson])[-1]
    here.lesson = wanted if wanted in lessons else next(iter(lessons))
    _follow_back_button(is_lessons_page)
    here.scene_key = here.lesson if is_lessons_page else OWN
    here.base = lessons[here.lesson] if is_lessons_page else Scene()
    here.scenes.setdefault(here.scene_key, here.base)
    if parameters:
        _open(parameters, reader_for)
        if wanted and wanted not in lessons:
            here.notices.append("The link's lesson does not exist, so the first one is shown.")
    st.session_state["arrived"] = True


def _follow_back_button(is_lessons_page: bool) -> None:
    """An address that this visit wrote earlier brings its scene back.

    An empty one does not, since the menu empties it too. Nor does any just after a change, when
    the browser may simply not have heard of the new address yet.
    """
    here, address = visit(), urlencode(_parameters(), doseq=True)
    is_settled = time.monotonic() - here.addressed_at > SETTLING
    is_unchanged = here.addressed == (here.lesson, here.scenes)
    if address and is_settled and is_unchanged and address in here.history:
        key, scene = here.history[address]
        if is_lessons_page == (key != OWN):
            here.scenes[key] = scene
            here.lesson = key if is_lessons_page else here.lesson


def _parameters() -> links.Parameters:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _open(parameters: links.Parameters, reader_for: ReaderFor) -> None:
    here = visit()
    if parameters.get("sample") and parameters["sample"][-1] == UPLOAD:
        for_file = {"sample", links.FINGERPRINT, *ABOUT_THE_FILE}
        if parameters.get("start", [""])[-1].startswith("["):
            for_file.add("start")
        here.awaited = {name: texts for name, texts in parameters.items() if name in for_file}
        here.notices += links.read_link(here.awaited, Scene())[1]
        parameters = {name: texts for name, texts in parameters.items() if name not in for_file}
    here.scene, notes = links.read_link(parameters, here.base)
    here.notices += notes
    with suppress(InputError):
        here.scene, notes = links.without_strange_names(here.scene, reader_for(here.scene).table())
        here.notices += notes


def current_link(reader_for: ReaderFor) -> links.Parameters:
    here = visit()
    scene, extra = here.scene, {} if here.scene_key == OWN else {links.LESSON: [here.scene_key]}
    if scene.sample == UPLOAD:
        try:
            reader = reader_for(scene)
            table, classes = reader.table(), list(reader.question().classes or ())
            scene, extra = (
                links.by_position(scene, table, classes),
                {links.FINGERPRINT: [links.fingerprint(table)]},
            )
        except InputError:
            scene = scene.without(ABOUT_THE_FILE)
    link = extra | links.write_link(scene, here.base)
    if here.awaited and here.scene_key == OWN:
        return {n: texts for n, texts in link.items() if n not in ABOUT_THE_FILE} | here.awaited
    return link


def write_address(reader_for: ReaderFor) -> None:
    here, link = visit(), current_link(reader_for)
    if link != _parameters():
        st.query_params.from_dict(link)
        here.addressed_at = time.monotonic()
    here.addressed = here.lesson, dict(here.scenes)
    latest = {urlencode(link, doseq=True): (here.scene_key, here.scene)}
    here.history = dict([*here.history.items()][-REMEMBERED:]) | latest

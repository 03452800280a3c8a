"""The frame around every page: menu, style, sidebar, notices and address."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from core import InputError
from ui.compute.classes import with_possible_classes, with_usual_classes
from ui.controls.forget import forget_button
from ui.controls.sidebar import sidebar
from ui.controls.widgets import live_part
from ui.hosting.bench import visitor_bench
from ui.hosting.course_changes import follow_the_course
from ui.hosting.jobs import place_progress_bar
from ui.hosting.page_queue import in_page_queue
from ui.hosting.pages import page_file
from ui.hosting.startup import prepare_server
from ui.hosting.tab import ADDRESS_IS_UNREAD, join_visit, tell_tab_what_is_held
from ui.sections.lessons.own import all_lessons, follow_own_lesson
from ui.sections.shared.notices import explaining_problems, show_notices
from ui.state.address import enter, page_for_course, read_address, write_address
from ui.state.opening import OPENING
from ui.state.scene import Scene
from ui.state.tabs import Tab
from ui.state.visit import visit

HERE = Path(__file__).parent
PAGES = ("playground", "data", "evaluate", "explain", "compare", "predict", "lessons")
LOGO, STYLE, PRESENTER_STYLE = (
    (HERE / "assets" / name).read_text(encoding="utf-8")
    for name in ("logo.svg", "app.css", "presenter.css")
)

_is_answering = ContextVar("is_answering", default=False)


def navigate() -> None:
    prepare_server()
    with _answering():
        current = _menu()
        tab = st.container(key="browser-tab")
        if not join_visit(tab):
            return
        place_progress_bar("page")
        visit().begin_run()
        follow_the_course()
        follow_own_lesson(visit())
        is_arriving = bool(st.session_state.get(ADDRESS_IS_UNREAD))
        _enter(current.title)
        _fit_classes_to_target()
        if current.title == "Evaluate" and visit().scene.tab == Tab.COEFFICIENTS.word:
            _leave_the_coefficients(is_arriving)
        with _keeping_the_address(), explaining_problems():
            _draw(current)
        tell_tab_what_is_held(tab)


def _enter(title: str) -> None:
    scenes = {key: lesson.scene for key, lesson in all_lessons(visit()).items()}
    if st.session_state.get(ADDRESS_IS_UNREAD):
        if_empty = OPENING if title == "Playground" else Scene()
        meant = page_for_course(title, scenes)
        read_address(scenes, meant == "Lessons", if_empty, visitor_bench)
        st.session_state[ADDRESS_IS_UNREAD] = False
        if meant != title:
            st.switch_page(page_file(meant.lower()))
    else:
        enter(scenes, title == "Lessons")


def _fit_classes_to_target() -> None:
    """Here and not in a widget's callback, since the table may have to be read first."""
    here = visit()
    with suppress(InputError):  # the page says why there is no table
        if here.has_new_target:
            here.scene = with_usual_classes(visitor_bench())
        here.scene, notices = with_possible_classes(visitor_bench())
        here.notices += notices
    here.has_new_target = False


def _leave_the_coefficients(is_by_link: bool) -> None:
    """Links of version 1 name that tab on Evaluate, so no other address may."""
    if is_by_link:
        st.switch_page(page_file("explain"))
    visit().scene = visit().scene.but(tab="")


def _draw(current: st.Page) -> None:
    is_presenting = visit().scene.presenter and current.title in ("Playground", "Lessons")
    st.html(f"<style>{STYLE}{PRESENTER_STYLE if is_presenting else ''}</style>")
    if visit().drawn_page != current.title:
        visit().drawn_page = ""
    has_sidebar = current.title != "Lessons" and not is_presenting
    if has_sidebar:
        sidebar()
    show_notices(current.title)
    current.run()
    if has_sidebar:
        with st.sidebar:
            forget_button()
    visit().drawn_page = current.title


@contextmanager
def _answering() -> Iterator[None]:
    """Around a run of the whole page, or of its live section alone."""
    token = _is_answering.set(True)
    try:
        with in_page_queue():
            yield
    finally:
        _is_answering.reset(token)


@contextmanager
def _keeping_the_address() -> Iterator[None]:
    """A change enters the history before its long work begins, so that Back can undo it."""
    here = visit()
    write_address(visitor_bench)
    yield
    write_address(visitor_bench, only_if_changed=True)
    here.is_drawn = True
    if not here.problems:
        here.last_working[here.scene_key] = here.scene


def live_section(draw: Callable[[], None]) -> None:
    """The part of a page that shows the result of training."""
    live_part(lambda: _draw_live(draw))


def _draw_live(draw: Callable[[], None]) -> None:
    with ExitStack() as alone:
        place_progress_bar("live")
        if not _is_answering.get():
            alone.enter_context(_answering())
            visit().begin_run()
            alone.enter_context(_keeping_the_address())
        visit().is_live = True
        with explaining_problems():
            draw()


def _menu() -> st.Page:
    # No icons: Streamlit would fetch a page's icon from another host, for the browser's tab.
    pages = [
        st.Page(page_file(name), title=name.capitalize(), default=name == PAGES[0])
        for name in PAGES
    ]
    current = st.navigation(pages, position="top")
    st.set_page_config(f"{current.title} · Logit Playground", LOGO, "wide")
    st.logo(LOGO, size="large")
    return current


def page(render: Callable[[], None]) -> None:
    """Each page ends with this. On a cold server, a deep link runs the page's file, not app.py."""
    if _is_answering.get():
        with explaining_problems():
            render()
    else:
        navigate()

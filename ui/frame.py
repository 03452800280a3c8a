"""The frame around every page: menu, style, sidebar, notices and address."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from ui.controls.sidebar import sidebar
from ui.hosting.bench import visitor_bench
from ui.hosting.jobs import place_progress_bar
from ui.hosting.page_queue import in_page_queue
from ui.hosting.startup import prepare_server
from ui.sections.shared.notices import explaining_problems, show_notices
from ui.state.address import enter, write_address
from ui.state.visit import LIVE, visit

from .lessons import LESSONS

HERE = Path(__file__).parent
PAGES = ("playground", "data", "evaluate", "compare", "predict", "lessons")
LESSON_SCENES = {key: lesson.scene for key, lesson in LESSONS.items()}
LOGO, STYLE, PRESENTER_STYLE = (
    (HERE / "assets" / name).read_text(encoding="utf-8")
    for name in ("logo.svg", "app.css", "presenter.css")
)

_is_answering = ContextVar("is_answering", default=False)


def page_file(name: str) -> Path:
    return HERE.parent / "pages" / f"{name}.py"


def navigate() -> None:
    prepare_server()
    with _answering():
        current = _menu()
        place_progress_bar("page")
        enter(LESSON_SCENES, current.title == "Lessons", visitor_bench)
        is_presenting = visit().scene.presenter and current.title in ("Playground", "Lessons")
        st.html(f"<style>{STYLE}{PRESENTER_STYLE if is_presenting else ''}</style>")
        if current.title != "Lessons" and not is_presenting:
            sidebar()
        show_notices(current.title)
        current.run()


@contextmanager
def _answering() -> Iterator[None]:
    """Around a run of the whole page, or of its live section alone."""
    token = _is_answering.set(True)
    try:
        with in_page_queue():
            here = visit()
            here.begin_run()
            yield
            write_address(visitor_bench)
            here.is_drawn = True
            if not here.problems:
                here.last_working[here.scene_key] = here.scene
    finally:
        _is_answering.reset(token)


@st.fragment(key=LIVE)
def live_section(draw: Callable[[], None]) -> None:
    """The part of a page that is drawn again, alone, when only the training has changed."""
    with nullcontext() if _is_answering.get() else _answering():
        place_progress_bar("live")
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

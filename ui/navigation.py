"""The frame around every page: menu, style, sidebar, notices and address."""

from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from .address import enter, write_address
from .controls.source import sidebar
from .jobs import answering
from .server import prepare_server
from .session import visit
from .views.notices import explaining_problems, show_notices

HERE = Path(__file__).parent
PAGES = ("playground", "data", "evaluate", "compare", "predict", "lessons")
LOGO, STYLE, PRESENTER_STYLE = (
    (HERE / name).read_text(encoding="utf-8") for name in ("logo.svg", "app.css", "presenter.css")
)

_is_navigating = ContextVar("is_navigating", default=False)


def page_file(name: str) -> Path:
    return HERE.parent / "pages" / f"{name}.py"


def navigate() -> None:
    prepare_server()
    # No icons: Streamlit would fetch a page's icon from another host, for the browser's tab.
    pages = [
        st.Page(page_file(name), title=name.capitalize(), default=name == PAGES[0])
        for name in PAGES
    ]
    current = st.navigation(pages, position="top")
    st.set_page_config(f"{current.title} · Logit Playground", LOGO, "wide")
    st.logo(LOGO, size="large")
    with answering():
        enter(is_lessons_page=current.title == "Lessons")
        is_presenting = visit().scene["presenter"] and current.title in ("Playground", "Lessons")
        st.html(f"<style>{STYLE}{PRESENTER_STYLE * is_presenting}</style>")
        if current.title != "Lessons":
            sidebar()
        show_notices(current.title)
        token = _is_navigating.set(True)
        try:
            current.run()
        finally:
            _is_navigating.reset(token)
        write_address()


def page(render: Callable[[], None]) -> None:
    """Each page ends with this. On a cold server, a deep link runs the page's file, not app.py."""
    if _is_navigating.get():
        with explaining_problems():
            render()
    else:
        navigate()

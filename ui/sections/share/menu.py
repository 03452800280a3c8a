"""The Share menu: a link, presenter mode, and one row for each thing that can be saved."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

import streamlit as st

from ui.controls.copy_button import copy_button
from ui.controls.widgets import bind, menu
from ui.hosting.bench import visitor_bench
from ui.hosting.internals import Container
from ui.hosting.jobs import place_progress_bar
from ui.sections.shared.notices import explaining_problems
from ui.state.address import current_link
from ui.state.course import IS_PUBLIC
from ui.state.fields import FIELDS, PRESENTABLE, UPLOAD
from ui.state.visit import change, visit

from .dialogs import close_dialog, is_open, open_dialog
from .lesson_dialog import MAKE_A_LESSON, lesson_dialog
from .project_dialog import project_dialog
from .report_dialog import report_dialog

SHARE = "Share"
WIDTH = 430


class Row(NamedTuple):
    title: str  # of its button and of its dialog
    icon: str
    about: str  # a few words beside the button
    draw: Callable[[], None]  # the inside of the dialog
    is_wide: bool = False


ROWS = [
    Row("Save a project file", ":material/save:", "Your data and all your work", project_dialog),
    Row("Save a report", ":material/description:", "One page to hand in or show", report_dialog),
    Row(MAKE_A_LESSON, ":material/school:", "Add a question for a class", lesson_dialog, True),
]


def share_menu(can_present: bool = True) -> None:
    menu(SHARE, partial(_contents, can_present), ":material/link:")
    for row in ROWS:
        if is_open(row.title):
            dialog = st.dialog(
                row.title, width="large" if row.is_wide else "medium", on_dismiss=close_dialog
            )
            dialog(_inside)(row)


def share_corner() -> None:
    """The menu in the top bar, for a page that has no row of menus."""
    with st.container(key="share-corner", width="content"):
        share_menu(can_present=False)


def _open_dialog(title: str) -> None:
    open_dialog(title)
    st.session_state[f"open {SHARE}"] = False


def _inside(row: Row) -> None:
    place_progress_bar("dialog")
    with explaining_problems():
        row.draw()


def _contents(can_present: bool) -> None:
    with st.container(key="share-menu", width=WIDTH, gap="xsmall"):
        _link()
        with st.container(key="share-rows", gap="xsmall"):
            if can_present:
                _present()
            for row in ROWS:
                with _row(row.title, row.icon, partial(_open_dialog, row.title)):
                    st.caption(row.about)


def _row(title: str, icon: str, act: Callable[[], None]) -> Container:
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    row.button(title, icon=icon, on_click=act, width=180)
    return row


def _link() -> None:
    st.markdown("**This link opens the app with all your current settings.**")
    query = urlencode(current_link(visitor_bench), doseq=True)
    link = f"{st.context.url or ''}?{query}".removesuffix("?")
    st.code(link, None, wrap_lines=True)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        copy_button("Copy the link", link)
        if visit().scene.sample == UPLOAD:
            st.caption(
                "It holds nothing from your file, not even the column names. Its choices apply "
                "once the file is uploaded again."
            )
        elif visit().course_file:
            st.caption(f"It opens the course's file too. {IS_PUBLIC}")
        else:
            st.caption("A link never holds uploaded data.")


def _present() -> None:
    field = FIELDS["controls"]
    with (
        _row("Present", ":material/co_present:", lambda: change(presenter=True)),
        st.popover("Choose its controls", type="tertiary"),
    ):
        st.multiselect(
            field.label,
            list(PRESENTABLE),
            format_func=PRESENTABLE.__getitem__,
            help=field.help,
            width=field.width,
            **bind("controls", list(visit().scene.controls)),
        )

"""Each column with its role, its missing cells and a small picture of it by class."""

from html import escape

import streamlit as st

from data.modelling.profiles import Profile, profile
from data.modelling.question import cases_of, column_of
from data.phrases import counted, quoted
from data.reading.values import find_value
from data.table import CATEGORY, NUMBER
from ui.compute.workbench import Workbench
from ui.controls.widgets import bind, pick
from ui.figures.style import CLASS_COLOURS
from ui.safe_text import as_typed, show_caption
from ui.state.fields import FIELDS
from ui.state.visit import change, visit

from .paging import PER_PAGE, first_on_page

WIDTHS = (6, 3, 5, 6)
ROLES = {NUMBER: "Number", CATEGORY: "Category"}


def show_columns(bench: Workbench) -> None:
    names, (negative, positive) = list(bench.table().frame.columns), bench.question().class_names
    with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
        ways = {False: "Fill the cell", True: "Drop the row"}
        field = FIELDS["drop_missing"]
        st.radio(
            field.label,
            list(ways),
            format_func=ways.__getitem__,
            horizontal=True,
            help=field.help,
            **bind(field.name, bench.choices.drop_missing),
        )
        first = first_on_page("Columns", len(names))
    show_caption(
        f"In each picture, {quoted(positive)} rows stand in orange and {quoted(negative)} rows "
        "hang in blue."
    )
    shown = names[first : first + PER_PAGE]
    profiles = bench.memory.remember(
        "profiles", (bench.data_key, first), lambda: _profiles(bench, shown)
    )
    for name, (picture, missing) in zip(shown, profiles, strict=True):
        _column_row(bench, name, picture, missing)


def _profiles(bench: Workbench, names: list[str]) -> list[tuple[Profile, int]]:
    table, question = bench.table(), bench.question()
    cases, _ = cases_of(table, question, bench.choices)
    columns = (column_of(table, name, bench.choices) for name in names)
    return [(profile(column, cases), int(column.isna().sum())) for column in columns]


def _column_row(bench: Workbench, name: str, picture: Profile, missing: int) -> None:
    question, kinds = bench.question(), dict(bench.reading.kinds)
    use = (
        "target"
        if name == question.target
        else "feature"
        if name in question.features
        else "not used"
    )
    about, role, bars, marks = st.container(border=True).columns(
        WIDTHS, vertical_alignment="center"
    )
    about.html(
        f"<b>{escape(name)}</b><br><small>{use} · {picture.summary} · {counted(missing, 'cell')} "
        "missing</small>"
    )
    with role:
        pick(
            f"role of {name}",
            f"Role of {as_typed(name)}",
            NUMBER if bench.table().is_numeric(name) else CATEGORY,
            ROLES,
            lambda kind: change(kinds=tuple((kinds | {name: kind}).items())),
            label_visibility="collapsed",
        )
    bars.html(_bars(picture))
    marked = [value for where, value in bench.choices.missing if where == name]
    marks.multiselect(
        f"Values of {as_typed(name)} that mean missing",
        list(dict.fromkeys(marked + picture.notable)),
        accept_new_options=True,
        placeholder="Pick or type a value that means missing",
        label_visibility="collapsed",
        select_all=False,
        **bind(f"marks of {name}", marked, lambda typed: _mark_missing(bench, name, typed)),
    )


def _mark_missing(bench: Workbench, name: str, typed: tuple[str, ...]) -> None:
    found = [find_value(bench.table(), name, text) for text in typed]
    others = tuple(mark for mark in bench.choices.missing if mark[0] != name)
    change(missing=others + tuple((name, value) for value in dict.fromkeys(found) if value))
    absent = (text for text, value in zip(typed, found, strict=True) if value is None)
    visit().notices += [f"{quoted(text)} does not occur in {quoted(name)}." for text in absent]


def _bars(picture: Profile) -> str:
    heights = 50 * picture.shares / (picture.shares.max(initial=0) or 1)
    blue, orange = CLASS_COLOURS
    bars = (
        f'<span title="{escape(name)}" style="background: linear-gradient(transparent '
        f"{50 - up:.0f}%, "
        f'{orange} 0 50%, {blue} 0 {50 + down:.0f}%, transparent 0)"></span>'
        for name, down, up in zip(picture.bins, *heights, strict=True)
    )
    return (
        '<div class="lp-profile" role="img" aria-label="Its values in each '
        f'class">{"".join(bars)}</div>'
    )

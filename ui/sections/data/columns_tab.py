"""Each column with its name, its type, its missing cells and a picture of the outcome's rate."""

import streamlit as st

from core import InputError
from data.modelling.breakdown import Breakdown, break_down
from data.modelling.question import Question, cases_of, column_of
from data.phrases import counted, quoted
from data.reading.values import find_value
from data.table import CATEGORY, NUMBER
from ui.compute.naming import checked_name, with_name
from ui.compute.workbench import Workbench
from ui.controls.widgets import bind, pick
from ui.safe_text import as_typed, show_caption
from ui.state.fields import FIELDS
from ui.state.visit import change, visit

from .paging import PER_PAGE, first_on_page
from .rates_picture import class_key, rates_picture

TYPES = {NUMBER: "Number", CATEGORY: "Category"}
NEW_NAME = "new name"  # in the session, from the typing until the next run


def show_columns(bench: Workbench) -> None:
    if NEW_NAME in st.session_state:
        _rename(bench, *st.session_state[NEW_NAME])
    names, question = list(bench.table().frame.columns), bench.question()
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
    shown = names[first : first + PER_PAGE]
    breakdowns = bench.memory.remember(
        "breakdowns", (bench.data_key, first), lambda: _breakdowns(bench, shown)
    )
    _explain_bars(question)
    for name, breakdown in zip(shown, breakdowns, strict=True):
        controls, picture = st.container(border=True).columns((4, 5), gap="medium")
        with controls:
            _column_controls(bench, name, breakdown)
        noun = "Cases" if question.rows.is_tally else "Rows"
        picture.html(rates_picture(name, breakdown, question.class_names, noun))


def _explain_bars(question: Question) -> None:
    what = f"how often {question.event}"
    if question.is_multiclass:
        what = f"the share of each class of {quoted(question.target)}"
    show_caption(
        f"Each bar shows {what}, in the training and test rows together. "
        "A column whose bars differ a lot may help to predict it."
    )
    if question.is_multiclass:
        st.html(class_key(question.class_names))


def _breakdowns(bench: Workbench, names: list[str]) -> list[Breakdown]:
    table = bench.table()
    cases, _ = cases_of(table, bench.question(), bench.choices)
    classes = len(bench.question().class_names)
    return [break_down(column_of(table, name, bench.choices), cases, classes) for name in names]


def _column_controls(bench: Workbench, name: str, breakdown: Breakdown) -> None:
    table, kinds = bench.table(), dict(bench.reading.kinds)
    in_file, label = table.file_names[name], as_typed(name)

    def ask_for(typed: str) -> None:
        st.session_state[NEW_NAME] = name, typed

    with st.container(horizontal=True):
        st.text_input(
            f"Name of {label}",
            icon=":material/edit:",
            label_visibility="collapsed",
            **bind(f"name of {in_file}", name, ask_for),
        )
        pick(
            f"role of {name}",
            f"Type of {label}",
            NUMBER if table.is_numeric(name) else CATEGORY,
            TYPES,
            lambda kind: change(kinds=tuple((kinds | {name: kind}).items())),
            label_visibility="collapsed",
            width=130,
        )
    marked = [value for where, value in bench.choices.missing if where == name]
    st.multiselect(
        f"Values of {label} that mean missing",
        list(dict.fromkeys(marked + breakdown.notable)),
        accept_new_options=True,
        placeholder="Pick or type a value that means missing",
        label_visibility="collapsed",
        select_all=False,
        **bind(f"marks of {name}", marked, lambda typed: _mark_missing(bench, name, typed)),
    )
    facts = [_use_of(bench, name), breakdown.summary, counted(breakdown.missing, "missing cell")]
    if in_file != name:
        facts.append(f"{quoted(in_file)} in the file")
    show_caption(", ".join(facts) + ".")


def _use_of(bench: Workbench, name: str) -> str:
    if name == bench.question().target:
        return "The target"
    return "A feature" if name in bench.question().features else "Not used"


def _rename(bench: Workbench, old: str, typed: str) -> None:
    """Not in the callback, since the table may have to be read first."""
    here = visit()
    here.notices.clear()
    try:
        if old in bench.table().frame and (new := checked_name(bench, old, typed)) != old:
            source = bench.source, bench.table().read_as.sheet
            here.scene = with_name(bench, old, new)
            here.pins[:] = [p.renamed(old, new) if p.source == source else p for p in here.pins]
            if old in here.case:
                here.case[new] = here.case.pop(old)
    except InputError as error:
        here.notices.append(str(error))
    del st.session_state[NEW_NAME]
    st.rerun()


def _mark_missing(bench: Workbench, name: str, typed: tuple[str, ...]) -> None:
    found = [find_value(bench.table(), name, text) for text in typed]
    others = tuple(mark for mark in bench.choices.missing if mark[0] != name)
    change(missing=others + tuple((name, value) for value in dict.fromkeys(found) if value))
    absent = (text for text, value in zip(typed, found, strict=True) if value is None)
    visit().notices += [f"{quoted(text)} does not occur in {quoted(name)}." for text in absent]

"""The model as a formula, with ways to add a term and to choose a category's reference level."""

from functools import partial

import streamlit as st

from core import Column
from core.prepare.products import count_terms
from core.prepare.terms import Terms
from data.modelling.chosen_terms import chosen_terms, formula, ordering, removal
from data.modelling.question import Choices
from data.phrases import counted, listed, quoted
from ui.compute.studies import planned_terms
from ui.compute.workbench import Workbench
from ui.controls.widgets import bind, pick
from ui.state.fields import MOST_EDITS
from ui.state.scene import Changes, changing
from ui.state.visit import change

INTERACTION, SQUARE, LOG = "Interaction", "Square", "Log"
WHAT_IT_DOES = {
    INTERACTION: "An interaction lets the effect of one feature depend on another feature.",
    SQUARE: "A square lets the effect of a number bend, for example rise and then fall.",
    LOG: "The natural log replaces the column, also in its square and its interactions. Each "
    "doubling then has the same effect. All values must be above zero.",
}
MOST_OFFERED, MOST_LISTED = 500, 12  # levels


def show_build(bench: Workbench) -> None:
    terms, question, intercept = planned_terms(bench), bench.question(), bench.scene.intercept
    count = intercept + count_terms(terms.columns, terms.degree, terms.widths)
    weights = counted(count * question.score_count, "weight")
    if question.is_multiclass:
        weights += f", of which the AIC counts {count * (question.score_count - 1):,}"
    st.code(formula(question.target, terms, intercept), language=None, wrap_lines=True)
    st.caption(
        f"Read ~ as “is predicted from”. The model has {weights}. "
        "What you choose here is used on every page."
    )
    added, levels = st.columns(2, gap="large")
    with added:
        st.markdown("**Add a term**")
        _offer_a_term(terms, bench.choices)
        _list_terms(terms, bench.choices)
    with levels:
        st.markdown("**Reference level**")
        _offer_an_order(terms, bench.choices)


def _apply(changes: Changes) -> None:
    change(**changes)


def _offer_a_term(terms: Terms, choices: Choices) -> None:
    kind = st.radio(
        "Kind of term",
        list(WHAT_IT_DOES),
        key="kind of term",
        horizontal=True,
        label_visibility="collapsed",
    )
    st.caption(WHAT_IT_DOES[kind])
    offered = [c.name for c in terms.columns if kind == INTERACTION or c.levels is None]
    if len(offered) < (2 if kind == INTERACTION else 1):
        needed = "two features" if kind == INTERACTION else "a feature that is a number"
        st.text(f"This needs {needed}.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = [st.selectbox("Feature", offered, key="feature of term")]
        if kind == INTERACTION:
            others = [name for name in offered if name != names[0]]
            names.append(st.selectbox("Second feature", others, key="second feature of term"))
        why_not = _why_not(kind, [c for c in terms.columns if c.name in names], terms, choices)
        changes = _adding(kind, names, choices)
        st.button("Add", type="primary", disabled=bool(why_not), on_click=partial(_apply, changes))
    if why_not:
        st.caption(why_not)


def _adding(kind: str, names: list[str], choices: Choices) -> Changes:
    if kind == INTERACTION:
        return changing(interactions=(*choices.interactions, (names[0], names[1])))
    if kind == SQUARE:
        return changing(squares=(*choices.squares, names[0]))
    return changing(logs=(*choices.logs, names[0]))


def _why_not(kind: str, columns: list[Column], terms: Terms, choices: Choices) -> str:
    first, last, degree = columns[0], columns[-1], terms.degree
    is_paired = last.name in first.times or first.name in last.times
    if {INTERACTION: is_paired, SQUARE: first.squared, LOG: first.log}[kind]:
        return "The model has this term."
    if kind != LOG and degree > 1 and all(column.levels is None for column in columns):
        return f"Degree {degree} already gives the model this term."
    if kind == INTERACTION and len(choices.interactions) >= MOST_EDITS:
        return f"A model can have at most {MOST_EDITS} interactions."
    return ""


def _list_terms(terms: Terms, choices: Choices) -> None:
    for index, term in enumerate(chosen_terms(terms.columns, choices)):
        meaning = term.meaning if term.is_used else "not used with the current features"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"• {term.name}, {meaning}")
            remove = partial(_apply, removal(choices, [term]))
            st.button("Remove", key=f"remove term {index}", size="small", on_click=remove)


def _offer_an_order(terms: Terms, choices: Choices) -> None:
    categories = {terms.columns[each.column].name: each for each in terms.categories}
    if not categories:
        st.caption("No feature is a category. The Data page can turn a number into a category.")
        return
    st.caption("The odds ratios compare each other level of a category with its reference level.")
    with st.container(horizontal=True):
        name = st.selectbox("Category", list(categories), key="category to order")
        category = categories[name]
        labels = terms.columns[category.column].levels or ()
        seen = [labels[level] for level in (*category.kept, *category.pooled)][:MOST_OFFERED]
        chosen = {column: order for column, *order in choices.levels}.get(name, [])
        reference, others = seen[0], seen[1:]
        following = [level for level in chosen if level in others]

        def put_first(level: str) -> None:
            _apply(ordering(choices, name, [level, *(x for x in following if x != level)]))

        pick("reference level", "Reference level", reference, {x: x for x in seen}, put_first)
    if len(others) > 1:
        st.multiselect(
            "Order of the other levels",
            others,
            placeholder="Choose the second level, then the third, and so on",
            **bind(
                "order of levels",
                following,
                lambda levels: _apply(ordering(choices, name, [reference, *levels])),
            ),
        )
    order = [terms.level_name(category, g) for g in (category.kept[:1], *category.groups)]
    st.text(f"The order is {listed(map(quoted, order), len(order), MOST_LISTED)}.")
    if chosen and chosen[0] != reference:
        st.text(f"No complete row has {quoted(chosen[0])}, so it cannot be the reference.")
    if chosen:
        reset = partial(_apply, ordering(choices, name, []))
        st.button("Return to the usual order", size="small", on_click=reset)

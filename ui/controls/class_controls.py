"""The controls that turn a target's values into classes: all of them, some, or a cut."""

import streamlit as st

from data.modelling.added_points import with_positive
from data.modelling.question import ALL, TWO, Question
from data.modelling.several import why_not_all_classes
from data.modelling.target import MOST_CLASSES, SEVERAL
from data.table import CATEGORY
from ui.safe_text import show_caption
from ui.state.fields import FIELDS
from ui.state.visit import change, visit

from .from_records import help_or_reason
from .number_box import number_box
from .widgets import bind, pick

CUT = "cut"


def class_controls(question: Question, is_numeric: bool) -> None:
    if question.several:
        _all_or_two(question, is_numeric)
    elif SEVERAL[-1] < len(question.classes or ()) <= MOST_CLASSES:
        show_caption(f"{why_not_all_classes(question)} So the model sets some against the rest.")
    if not question.is_multiclass:
        _positive_class(question)


def _all_or_two(question: Question, is_numeric: bool) -> None:
    """Whole numbers can be cut. To set some against the rest, they become a category."""
    kinds, field = visit().scene.kinds, FIELDS["classes"]
    labels = dict(field.labels)  # the browser holds the chosen name, so no name may vary
    is_made_category = (question.target, CATEGORY) in kinds
    if is_numeric or (is_made_category and all(c.lstrip("-").isdigit() for c in question.several)):
        labels[CUT] = "Low against high"

    def choose(chosen: str) -> None:
        others = tuple(kind for kind in kinds if kind[0] != question.target)
        if chosen == TWO and is_numeric:
            change(classes=TWO, kinds=(*others, (question.target, CATEGORY)), cut=None)
        elif chosen == CUT and not is_numeric:
            change(classes=TWO, kinds=others, positive=None)
        else:
            change(classes=ALL if chosen == ALL else TWO)

    current = ALL if question.is_multiclass else CUT if is_numeric else TWO
    st.radio(
        field.label,
        list(labels),
        format_func=labels.__getitem__,
        **help_or_reason(field.name),
        **bind(field.name, current, choose),
    )


def _positive_class(question: Question) -> None:
    common = help_or_reason("positive")

    def choose(labels: tuple[str, ...]) -> None:
        change(positive=labels, added=with_positive(visit().scene.added, question, labels))

    if question.classes is None:
        number_box(FIELDS["cut"], question.cut, width="stretch", **common)
    elif len(question.classes) == 2 and len(question.positive) == 1:
        names, (current,) = {label: label for label in question.classes}, question.positive
        pick(
            "positive class",
            FIELDS["positive"].label,
            current,
            names,
            lambda label: choose((label,)),
            **common,
        )
    elif len(question.classes) <= MOST_CLASSES:
        binding = bind("positive", list(question.positive), choose)
        st.multiselect("Positive classes", list(question.classes), **binding, **common)

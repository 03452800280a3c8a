"""Can it be trusted? The findings first, and then a picture for each check."""

import streamlit as st

from data.explaining.study import Study
from data.explaining.trust.review import Review, Topic
from data.phrases import named, quoted
from ui.compute.reviews import influential_rows, residuals_along, review_of
from ui.compute.studies import study_of
from ui.compute.workbench import Workbench
from ui.figures.explain.trust import influence_panel, linearity_panel, vif_panel
from ui.player.component import project
from ui.safe_text import show_caption
from ui.sections.shared.notices import show_checks

PICTURED = (Topic.OVERLAP, Topic.INFLUENCE, Topic.LINEARITY)


def show_trust(bench: Workbench) -> None:
    (study, _), review = study_of(bench), review_of(bench)
    tone = "some" if review.findings else "unknown" if review.bends is None else "none"
    with st.container(key=f"findings-{tone}"):
        st.text(review.headline)
        show_checks((check for _, check in review.findings), "finding")
    topic = _choose_topic(review)
    if topic == Topic.OVERLAP:
        _show_overlap(study, review)
    elif study.inference is None:
        st.text("This check is measured in standard errors, and this fit has none.")
    elif topic == Topic.INFLUENCE:
        _show_influence(bench, review)
    else:
        _show_linearity(bench, study, review)


def _choose_topic(review: Review) -> Topic:
    """It opens on the first finding's picture, and stays there to show what a remedy did."""
    found = [topic for topic, _ in review.findings if topic in PICTURED]
    st.session_state.setdefault("trust topic", (found or PICTURED)[0].value)
    chosen = st.container(key="choose-check").segmented_control(
        "Check",
        [topic.value for topic in PICTURED],
        required=True,
        label_visibility="collapsed",
        key="trust topic",
    )
    return Topic(chosen)


def _show_overlap(study: Study, review: Review) -> None:
    columns, factors = study.model.columns, review.overlap.factors
    chart, words = st.columns([2, 1], gap="medium")
    if factors:
        with chart:
            panel = vif_panel(review.overlap, [column.name for column in columns])
            project("vif", "How much the features overlap.", [panel])
    with words:
        st.text(
            "The variance inflation factor (VIF) says how well a feature can be calculated from "
            "the others. At 1 there is no overlap. At 9, its standard error is about 3 times as "
            "large as it would be with none."
        )
        st.text("Overlap makes single odds ratios unsure. It does little harm to predictions.")
        notes = []
        if any(columns[column].levels for column in factors):
            notes.append("A category has one VIF for all its levels (the generalised VIF).")
        if any(len(source) > 1 for source in study.model.preparation.sources):
            notes.append("Squares and interactions always overlap, so they are not counted.")
        if spare := [column.name for place, column in enumerate(columns) if place not in factors]:
            notes.append(f"Constant or redundant, and so without a VIF: {named(spare)}.")
        if notes:
            show_caption(" ".join(notes))


def _show_influence(bench: Workbench, review: Review) -> None:
    assert review.influence
    chart, words = st.columns(2, gap="medium")
    with chart:
        project("influence", "The most influential rows.", [influence_panel(review.influence)])
    with words:
        st.text(
            f"Cook's distance says how far the coefficients would move without one "
            f"{review.influence.unit}. Some always have the most influence, and that is no reason "
            "to leave them out. Check these in your file, and correct any mistake."
        )
        st.dataframe(
            influential_rows(bench, review.influence),
            hide_index=True,
            height=250 if review.influence.unit == "subject" else "content",
            alt="The most influential rows",
        )


def _show_linearity(bench: Workbench, study: Study, review: Review) -> None:
    if review.bends is None:
        st.text("This check needs a model with an intercept.")
        return
    if not review.bends:
        st.text("No feature is a number with three or more values, so there is no line to check.")
        return
    places = {study.model.columns[column].name: column for column in review.bends}
    question = study.dataset.question
    chart, words = st.columns([2, 1], gap="medium")
    with words:
        # A new finding turns the picture to its feature.
        bent = [name for name, column in places.items() if review.has_bend(column)]
        if bent and st.session_state.get("trust bend") != bent[0]:
            st.session_state.update({"trust bend": bent[0], "trust feature": bent[0]})
        name = st.selectbox("Feature", list(places), key="trust feature")
        rival, event = 1, f"that {question.event}"
        if question.is_multiclass:
            first, *others = classes = question.class_names
            chosen = st.selectbox("Class", others)
            rival, event = classes.index(chosen), f"of {quoted(chosen)} against {quoted(first)}"
        st.text(
            "The line is what the model assumes. Each dot is what the data say, in one band of "
            "values. If the dots bend away from the line, the model has the wrong shape."
        )
        st.text(
            "The test finds a bend here."
            if review.has_bend(places[name])
            else "The test finds no clear bend here."
        )
        show_caption(
            "The dots are partial residuals. Other features are held at their median or most "
            "common level. The test tries a square and a cube, and a log if nearly all "
            "values are above zero. It can miss other shapes."
        )
    with chart:
        panel = linearity_panel(residuals_along(bench, places[name], rival), name, event)
        project("linearity", "Whether the log-odds are linear.", [panel])

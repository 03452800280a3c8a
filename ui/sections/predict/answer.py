"""The model's answer for one case, and the reasons for it."""

from typing import NamedTuple

import numpy as np
import streamlit as st

from core import InputError, Model
from core.arrays import Floats
from data.export.scoring import Predictor
from data.phrases import quoted
from ui.figures.one_case import contributions_panel, probabilities_panel
from ui.player.component import project
from ui.safe_text import as_typed


class _Reasons(NamedTuple):
    names: list[str]
    added: Floats
    sentence: str


@np.errstate(over="ignore", invalid="ignore")
def show_answer(predictor: Predictor, case: Floats) -> None:
    model = predictor.model
    for column, value in zip(model.columns, case, strict=True):
        if column.log and value <= 0:
            raise InputError(
                f"The model uses the log of {quoted(column.name)}, and a number that is zero or "
                "less has no log. Type a number above zero."
            )
    if not np.isfinite(model.scores(case[None]).sum()):
        raise InputError("A value is too large for the model to make a prediction.")
    show = _several_classes if model.is_softmax else _two_classes
    show(predictor, case)


def _two_classes(predictor: Predictor, case: Floats) -> None:
    probability = float(predictor.model.predict_proba(case[None])[0])
    with st.container(horizontal=True):
        st.metric(f"Probability of {as_typed(predictor.class_names[1])}", f"{probability:.1%}")
        label = predictor.class_names[probability >= predictor.threshold]
        st.metric(f"Predicted class, at threshold {predictor.threshold:g}", as_typed(label))
    why = _reasons(predictor.model, case, predictor.typical_row)
    panel = contributions_panel(why.names, why.added)
    project("contributions", "How much each feature adds to the log-odds.", [panel])
    st.caption(f"{why.sentence} The sigmoid turns that into the probability.")


def _several_classes(predictor: Predictor, case: Floats) -> None:
    """The reasons are those for the predicted class against its closest rival."""
    model, names = predictor.model, predictor.class_names
    probabilities = model.predict_proba(case[None])[0]
    first, second = np.argsort(-model.scores(case[None])[0], kind="stable")[:2].tolist()
    with st.container(horizontal=True):
        st.metric("Predicted class", as_typed(names[first]))
        st.metric("Its probability", f"{probabilities[first]:.1%}")
        st.metric("Next most likely class", as_typed(names[second]))
    why = _reasons(model.one_against(first, second), case, predictor.typical_row)
    panels = [
        probabilities_panel(names, probabilities),
        contributions_panel(why.names, why.added, {second: names[second], first: names[first]}),
    ]
    project("contributions", "The probability of each class, and the reasons.", panels)
    leader, rival = (as_typed(quoted(names[code])) for code in (first, second))
    st.caption(
        f"Softmax turns the scores of the classes into probabilities. The score of {leader} minus "
        f"the score of {rival} is the log-odds of one against the other. {why.sentence}"
    )


def _reasons(model: Model, case: Floats, typical_row: Floats) -> _Reasons:
    typical, added = model.contributions(case, typical_row)
    score = float(model.scores(case[None])[0])
    hint = "" if any(added.values()) else " Change a value to see what it adds."
    return _Reasons(
        [" × ".join(model.columns[index].label for index in source) for source in added],
        np.array(list(added.values())),
        f"A typical training row has log-odds {typical:.3f}. Your values add "
        f"{score - typical:+z.3f}, which gives {score:.3f}.{hint}",
    )

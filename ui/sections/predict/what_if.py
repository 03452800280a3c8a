"""One case, typed in: its probability, and what each feature adds."""

import numpy as np
import streamlit as st

from core import InputError, sigmoid
from core.arrays import Floats
from data.export.scoring import Predictor
from data.phrases import quoted
from ui.controls.number_box import ANY_NUMBER, number_box
from ui.controls.widgets import pick
from ui.figures.stills import contributions_panel
from ui.player.component import project
from ui.safe_text import as_typed, show_note
from ui.state.fields import Field
from ui.state.visit import visit

MOST_INPUTS = 60


def show_what_if(predictor: Predictor) -> None:
    model = predictor.model
    inputs, answer = st.columns((2, 3), gap="medium")
    with inputs.container(height=500 if len(model.columns) > 12 else "content", border=False):
        case = _ask(predictor)
    with np.errstate(over="ignore", invalid="ignore"):
        typical, added = model.contributions(case, predictor.typical_row)
        score = float(model.scores(case[None])[0])
    if not np.isfinite(score):
        raise InputError("A value is too large for the model to make a prediction.")
    probability = float(sigmoid(score))
    with answer:
        with st.container(horizontal=True):
            st.metric(f"Probability of {as_typed(predictor.class_names[1])}", f"{probability:.1%}")
            label = predictor.class_names[probability >= predictor.threshold]
            st.metric(f"Predicted class, at threshold {predictor.threshold:g}", as_typed(label))
        names = [" × ".join(model.columns[index].name for index in source) for source in added]
        project(
            "contributions",
            "How much each feature adds to the log-odds.",
            [contributions_panel(names, np.array(list(added.values())))],
        )
        st.caption(
            f"A typical training row has log-odds {typical:.3f}. Your values add "
            f"{score - typical:+.3f}, which gives {score:.3f}. The sigmoid turns that into the "
            "probability."
        )
        for column, value in zip(model.columns, case, strict=True):
            if predictor.far_outside(column.name, value):
                show_note(
                    f"{quoted(column.name)} is far outside the training range, so this "
                    "prediction is not reliable."
                )


def _ask(predictor: Predictor) -> Floats:
    """The inputs start at the typical row, and what is typed outlasts a change of model."""
    model, typed = predictor.model, visit().case
    terms = model.preparation.terms
    case, cells = predictor.typical_row, st.columns(2)
    known = {c.column: (c.kept + c.pooled)[:500] for c in terms.categories}
    for index, column in enumerate(model.columns[:MOST_INPUTS]):
        place, label = cells[index % 2], as_typed(column.name)

        def keep(value: float | str, name: str = column.name) -> None:
            typed[name] = value

        value = typed.get(column.name)
        if column.levels:
            levels = [column.levels[level] for level in known[index]]
            value = value if value in levels else column.levels[int(case[index])]
            with place:
                pick(
                    f"level of {column.name}", label, value, {x: x for x in (*levels, value)}, keep
                )
            case[index] = column.levels.index(value)
        elif column.levels is None:
            low, high = predictor.ranges.get(column.name, (0.0, 0.0))
            if isinstance(value, float):
                case[index] = value
            elif column.name not in predictor.commonest:  # a mean has more digits than are useful
                digits = -int(np.floor(np.log10((high - low) / 10 or 1)))
                case[index] = round(float(case[index]), digits)
            units = predictor.form(column.name).units
            name = f"{column.name} ({units[0]})" if units else column.name
            with place:
                number_box(
                    Field(f"value of {column.name}", ANY_NUMBER, name),
                    float(case[index]),
                    keep=keep,
                    width="stretch",
                    help=f"The training rows have values from {low:g} to {high:g}.",
                )
    if len(model.columns) > MOST_INPUTS:
        st.caption(f"The features after the first {MOST_INPUTS} are held at their typical values.")
    return case

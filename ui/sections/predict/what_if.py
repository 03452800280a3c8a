"""One case, typed in, beside the model's answer."""

import streamlit as st

from core.arrays import Floats
from data.export.scoring import Predictor
from data.phrases import quoted
from ui.controls.number_box import ANY_NUMBER, number_box
from ui.controls.widgets import pick
from ui.safe_text import as_typed, show_note
from ui.state.fields import Field
from ui.state.visit import visit

from .answer import show_answer
from .pixels import Pictures, show_pixels

MOST_INPUTS = 64


def show_what_if(predictor: Predictor, pictures: Pictures | None = None) -> None:
    model = predictor.model
    inputs, answer = st.columns((1, 2) if model.is_softmax else (2, 3), gap="medium")
    above, room = inputs.empty(), 420 if pictures else 500
    with inputs.container(height=room if len(model.columns) > 12 else "content", border=False):
        case = _ask(predictor)
    if pictures:
        with above:
            show_pixels(pictures, case)
    with answer:
        show_answer(predictor, case)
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

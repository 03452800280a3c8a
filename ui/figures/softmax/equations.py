"""Each class's score as an equation in the file's own units: whole and exact, or in short."""

from core.equation import in_file_units, write_out_classes
from data.phrases import quoted

from ..equation_box import equation_box, short_line, short_sum, whole_sum
from ..glossary import term
from ..panel import Content, Spec, tag
from ..playback import Playback, Side
from ..style import short_names

MOST_COEFFICIENTS = 200  # each is sent for every frame, and written again at every frame
MOST_SHORT_LINES = 3


def equations(playback: Playback, side: Side) -> Spec:
    """With enough digits to use by hand."""
    dataset = playback.dataset
    parts = [part.X for part in dataset.parts.values()]
    preparation, coefficients, digits = write_out_classes(
        side.run.model.preparation, side.path, parts
    )
    sums = [
        block
        for c, name in enumerate(dataset.question.class_names)
        for block in whole_sum(f"score of {quoted(name)}", preparation, coefficients[:, c], digits)
    ]
    return equation_box(sums, ["Predict the class with the highest score. "], preparation, dataset)


def short_equations(playback: Playback, side: Side) -> Spec:
    """With many classes, or in a race's narrow panels, the first class stands for them all."""
    names = short_names(playback.dataset.question.class_names, 16)
    preparation, coefficients = in_file_units(side.run.model.preparation, side.path.swapaxes(1, 2))
    has_room = len(names) <= MOST_SHORT_LINES and len(playback.sides) == 1
    rule: list[Content] = [
        term("probabilities"),
        " = ",
        term("softmax"),
        f"(the {len(names)} ",
        term("scores"),
    ]
    lines = [short_line([tag("span", *rule, "), where" if has_room else "). For example,")])]
    for c, name in enumerate(names if has_room else names[:1]):
        terms = short_sum(playback, preparation, coefficients[:, c])
        lines.append(short_line([tag("span", f"score of “{name}” ≈ "), *terms]))
    return tag("div", *lines)

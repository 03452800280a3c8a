"""Any control by its name, as a page, a lesson or a link asks for it."""

from collections.abc import Callable

from .data_controls import sample
from .from_records import plain_control
from .rate import learning_rate
from .training_controls import gradient, solver, start, stop_early
from .view_controls import choose_view, hand

# These need more than a field's record.
_HAND_MADE: dict[str, Callable[[], object]] = {
    "sample": sample,
    "gradient": gradient,
    "learning_rate": learning_rate,
    "solver": solver,
    "start": start,
    "tolerance": stop_early,
    "show": choose_view,
    "hand": hand,
}


def show_controls(*names: str) -> None:
    for name in names:
        if name in _HAND_MADE:
            _HAND_MADE[name]()
        else:
            plain_control(name)

"""The test between two pinned models. Pins hold no rows, so these are read again."""

from collections.abc import Hashable
from dataclasses import replace

from core import InputError
from core.inference import why_no_inference
from data.explaining.nested_models import Entrant, Nested, compare_nested
from ui.state.pin import Pin

from .fits import optimum_settings
from .workbench import Workbench


def model_of(pin: Pin) -> Hashable:
    """Equal for runs that differ only in how they were trained, or in their split."""
    split = ("split", "test_share", "split_seed", "drop_missing", "added")
    choices = pin.scene.without(split).choices
    return pin.source, replace(choices, features=tuple(sorted(pin.features))), _form(pin)


def _form(pin: Pin) -> Hashable:
    return pin.scene.kinds, pin.settings.degree, pin.settings.intercept


def nested_pins(bench: Workbench, first: Pin, second: Pin) -> Nested | str:
    """The test, or why there is none."""
    if first.source != second.source:
        return "They use different data."
    if (first.target, first.classes) != (second.target, second.classes):
        return "They predict different classes."
    for pin in (first, second):
        if why_no_inference(pin.settings):
            return f"The test needs log-loss with no penalty or class weights, unlike {pin.letter}."
    settings = [optimum_settings(pin.settings) for pin in (first, second)]
    if settings[0].solver != settings[1].solver:
        return "Only one of them is Firth's fit."
    if first.scene.is_on_a_file and bench.source != first.source[0]:
        return "Their file is not open now."
    benches = [bench.with_scene(pin.scene).on_complete_rows() for pin in (first, second)]

    def work() -> Nested | str:
        try:
            entrants, seconds = [], 0.0
            for pin, its, each in zip((first, second), benches, settings, strict=True):
                entrants.append(Entrant(pin.letter, its.dataset(), each))
                seconds += 2 * its.seconds(each)
            with bench.job("Testing the two models", seconds) as progress:
                return compare_nested(entrants[0], entrants[1], progress)
        except InputError as error:
            return str(error)

    key = first.letter, second.letter, *(its.data_key for its in benches), *settings
    return bench.memory.remember("nested test", key, work, keep=4)

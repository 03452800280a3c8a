"""The buttons that pin runs and remove them, and the measure that they are compared on."""

from ui.compute.pinning import pin_current, race_solvers, sweep_rates
from ui.state.visit import visit

ACTIONS = {
    "Pin the current run": (pin_current, "The run as it is set up on the Playground."),
    "Sweep the learning rate": (sweep_rates, "Five rates around the safe one."),
    "Race the solvers": (
        race_solvers,
        "Descent, momentum, Adam and Newton, each at its safe rate.",
    ),
}


def unpin(letter: str | None) -> None:
    visit().pins[:] = [pin for pin in visit().pins if letter not in (None, pin.letter)]

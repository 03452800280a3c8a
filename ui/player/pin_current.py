"""Pinning what the player shows."""

from ui.compute.pinning import pin_runs
from ui.compute.workbench import Workbench
from ui.state.pin import Pin

from .show import runs_on_show


def pin_current(bench: Workbench, pins: list[Pin]) -> None:
    pin_runs(bench, pins, [run.model.settings for run in runs_on_show(bench)])

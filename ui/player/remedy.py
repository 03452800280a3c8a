"""Which of a diagnosis's remedies becomes the button, and what it changes in the scene."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from core.diagnosis import Action, Diagnosis, Remedy
from core.solvers import SOLVERS
from ui.state.fields import FIELDS
from ui.state.scene import Changes, Scene, changing

from .verdict import button_name


class Button(NamedTuple):
    label: str
    changes: Changes


def choose_button(
    diagnosis: Diagnosis,
    scene: Scene,
    controls: Collection[str],
    is_affordable: Callable[[Scene], bool],
) -> Button | None:
    """The best remedy whose every change the visitor can see, and undo, in these controls."""
    for remedy in diagnosis.remedies:
        changes = _scene_changes(remedy, scene)
        needed = {FIELDS[name].control for name in changes}
        is_allowed = needed <= set(controls) and all(map(_is_in_range, changes.items()))
        if changes and is_allowed and is_affordable(scene.but(**changes)):
            return Button(button_name(remedy), changes)
    return None


def _scene_changes(remedy: Remedy, scene: Scene) -> Changes:
    if remedy.action == Action.FAIR_RATES and scene.is_race:
        return changing(fair=True)
    # The scene sets aside what a new solver cannot use, and keeps it for later.
    kept = SOLVERS[remedy.changes["solver"]].rules_out if "solver" in remedy.changes else {}
    return {
        name: value
        for name, value in remedy.changes.items()
        if name not in kept and value != scene.in_effect[name]
    }


def _is_in_range(change: tuple[str, Any]) -> bool:
    values = FIELDS[change[0]].values
    try:
        values.read(values.write(change[1]))
    except ValueError:
        return False
    return True

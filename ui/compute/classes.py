"""Keeping the choice between two classes and all classes true to the target."""

from data.modelling.question import ALL, TWO
from data.modelling.several import guess_classes, why_not_all_classes
from data.samples import SAMPLES
from ui.state.resets import side_effects
from ui.state.scene import Scene

from .workbench import Workbench


def with_usual_classes(bench: Workbench) -> Scene:
    """For a target that has just been chosen."""
    scene, question = bench.scene, bench.question()
    if not bench.upload and question.target == scene.but(target=None).choices.target:
        return scene.but(classes=SAMPLES[scene.sample].classes)
    return scene.but(classes=guess_classes(bench.table(), question))


def with_possible_classes(bench: Workbench) -> tuple[Scene, list[str]]:
    """A scene asks for all classes only if it gets them, since its controls go by what it asks."""
    scene = bench.scene
    if scene.classes != ALL or bench.question().is_multiclass:
        return scene, []
    notice = f"{why_not_all_classes(bench.question())} The model now has two classes."
    fallback = scene.but(classes=TWO)
    return fallback, [notice, *side_effects(scene, fallback, ["classes"])]

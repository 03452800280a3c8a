"""Training runs to compare, and adding each to a list of pins."""

import hashlib
from dataclasses import replace

from core import InputError, Run, Settings
from core.arrays import Floats
from core.diagnosis import diagnose
from core.error_rates import error_rates
from core.losses import LOG_LOSS, LOSSES
from core.metrics import always_guess
from core.solvers import DESCENT, SOLVERS
from data import ReadOptions
from data.modelling.dataset import Dataset
from data.phrases import counted
from data.samples import SAMPLES
from ui.figures.threshold import THRESHOLDS
from ui.state.pin import LETTERS, Pin
from ui.state.scene import DEFAULTS

from .estimates import refuse_long_training
from .workbench import Workbench

RACERS = [solver for solver in SOLVERS.values() if not solver.own_cost]  # they share one cost


def sweep_rates(bench: Workbench, pins: list[Pin]) -> None:
    settings = bench.scene.settings
    solver = settings.solver if SOLVERS[settings.solver].update_rule else DESCENT.name
    settings = replace(settings, solver=solver, learning_rate=None)
    safe = bench.run(replace(settings, steps=0)).learning_rate or 1.0
    # The middle one is the safe rate itself: rounded, it would be a second run of the same name.
    rates = [None if n == 1 else float(f"{safe * n:.2g}") for n in (0.01, 0.1, 1, 5, 30)]
    pin_runs(bench, pins, [replace(settings, learning_rate=rate) for rate in rates])


def race_solvers(bench: Workbench, pins: list[Pin]) -> None:
    entrants = []
    for solver in RACERS:
        unusable = {name: DEFAULTS[name] for name in solver.rules_out}
        entrants.append(
            replace(bench.scene.settings, solver=solver.name, learning_rate=None, **unusable)
        )
    pin_runs(bench, pins, entrants)


def pin_runs(bench: Workbench, pins: list[Pin], entrants: list[Settings]) -> None:
    """All that are not pinned already, or else none."""
    pinned = [pin.settings for pin in pins if _is_on_the_same_data(pin, bench)]
    entrants = [settings for settings in dict.fromkeys(entrants) if settings not in pinned]
    free = sorted(set(LETTERS) - {pin.letter for pin in pins})
    if len(entrants) > len(free):
        raise InputError(
            f"Nothing was pinned. You can pin at most {len(LETTERS)} runs. First remove "
            f"{counted(len(entrants) - len(free), 'run')} under Compare."
        )
    if len(entrants) > 1:
        refuse_long_training("Training them all", entrants, bench.seconds)
    lettered = zip(free, entrants, strict=False)
    pins += [_pin(bench, letter, bench.run(settings)) for letter, settings in lettered]


def _is_on_the_same_data(pin: Pin, bench: Workbench) -> bool:
    its_own = pin.source[0], pin.scene.record(ReadOptions), pin.scene.choices
    return its_own == (bench.source, bench.reading, bench.choices)


def _digest_of_rows(dataset: Dataset) -> str:
    digest = hashlib.sha256()
    for name, part in dataset.parts.items():
        digest.update(name.encode())
        for array in (part.lines, part.y):
            digest.update(array.astype("<f8").tobytes())
    return digest.hexdigest()


def _pin(bench: Workbench, letter: str, run: Run) -> Pin:
    dataset = bench.dataset()
    parts, question = dataset.parts, dataset.question
    costs = {
        (loss, part): values[:-1]
        for loss in LOSSES
        for part, values in bench.measurements(run, loss).measured.items()
    }
    return Pin(
        letter=letter,
        source=(bench.source, bench.table().read_as.sheet),
        rows=_digest_of_rows(dataset),
        scene=bench.scene,
        target=question.target,
        classes=question.class_names if question.is_multiclass else (),
        features=question.features,
        about_data=_about_the_data(bench),
        about_columns={
            "Marked as missing": list(bench.scene.missing),
            "Column types": list(bench.scene.kinds),
            "Rare levels": [(name, "kept apart") for name in bench.scene.unpooled],
            "Logs": [(c.name, "log") for c in dataset.columns if c.log],
            "Squares": [(c.name, "squared") for c in dataset.columns if c.squared],
            "Reference levels": [
                (c.name, c.levels[0]) for c in dataset.columns if c.levels and c.keep_first
            ],
        },
        interactions=tuple((c.name, other) for c in dataset.columns for other in c.times),
        settings=run.model.settings,
        rate=run.learning_rate if run.model.settings.steps else None,
        finding=diagnose(run).finding,
        steps=run.frame_steps,
        costs=costs,
        error_rates=_error_rates(bench, run),
        judged_on=dataset.judged_on,
        baseline=float(always_guess(dataset.train.y, parts[dataset.judged_on].y).accuracy),
    )


def _error_rates(bench: Workbench, run: Run) -> dict[str, Floats]:
    dataset = bench.dataset()
    if run.model.is_softmax:
        counts = bench.measurements(run, LOG_LOSS.name).counts
        return {name: 1 - each.accuracy[:-1] for name, each in counts.items()}
    with bench.job("Scoring every step", min(len(run.path) * dataset.row_count * 2e-8, 10)):
        return {
            name: error_rates(run, X, y, THRESHOLDS) for name, (X, y, _) in dataset.parts.items()
        }


def _about_the_data(bench: Workbench) -> dict[str, str]:
    dataset, scene, question = bench.dataset(), bench.scene, bench.question()
    split = f"{scene.split}, {scene.test_share:.0%}, seed {scene.split_seed}"
    is_generated = not bench.upload and SAMPLES[scene.sample].generate
    return {
        "Data": f"{bench.title}, noise {scene.noise:g}" if is_generated else bench.title,
        "Rows": f"{dataset.row_count:,}",
        "Positive class": "none" if question.is_multiclass else question.class_names[1],
        "Split": "none" if scene.split == "none" else split,
        "Missing cells": "rows dropped" if scene.drop_missing else "filled",
    }

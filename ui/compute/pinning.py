"""Runs kept for comparison. A pin holds curves and figures only, never the rows."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from core import InputError, Run, Settings
from core.arrays import Floats, Indices
from core.diagnosis import Finding, diagnose
from core.metrics import always_guess
from core.solvers import DESCENT, SOLVERS
from data.phrases import named
from ui.figures.measures import MEASURE_NAMES
from ui.hosting.jobs import refuse_long_work
from ui.state.scene import DEFAULTS, Scene
from ui.state.visit import visit

from .workbench import Workbench

MOST_PINS = 12
RACERS = [solver for solver in SOLVERS.values() if not solver.own_cost]  # they share one cost


class Pin(NamedTuple):
    letter: str
    rows_key: Hashable  # equal where the rows, their labels and the split are the same
    data_key: Hashable
    about_data: dict[str, str]
    settings: Settings
    rate: float | None
    finding: Finding
    steps: Indices
    curves: dict[tuple[str, str], Floats]  # by measure and part
    judged_on: str
    baseline: float


def pin_current(bench: Workbench) -> None:
    for run in bench.rivals() if bench.scene.is_race else [bench.played()]:
        _pin(bench, run)


def sweep_rates(bench: Workbench) -> None:
    settings = bench.scene.settings
    solver = settings.solver if SOLVERS[settings.solver].update_rule else DESCENT.name
    settings = replace(settings, solver=solver, learning_rate=None)
    safe = bench.run(replace(settings, steps=0)).learning_rate or 1.0
    rates = [float(f"{safe * factor:.2g}") for factor in (0.01, 0.1, 1, 5, 30)]
    _pin_all(bench, [replace(settings, learning_rate=rate) for rate in rates])


def race_solvers(bench: Workbench) -> None:
    entrants = []
    for solver in RACERS:
        unusable = {name: DEFAULTS[name] for name in solver.rules_out}
        entrants.append(
            replace(bench.scene.settings, solver=solver.name, learning_rate=None, **unusable)
        )
    _pin_all(bench, entrants)


def _pin_all(bench: Workbench, entrants: list[Settings]) -> None:
    refuse_long_work("Training them all", sum(map(bench.seconds, entrants)))
    for settings in entrants:
        _pin(bench, bench.run(settings))


def _pin(bench: Workbench, run: Run) -> None:
    pins, dataset, choices = visit().pins, bench.dataset(), bench.choices
    if any((pin.data_key, pin.settings) == (bench.data_key, run.model.settings) for pin in pins):
        return
    if len(pins) >= MOST_PINS:
        raise InputError(f"Up to {MOST_PINS} runs can be pinned. Remove some on the Compare page.")
    question, judged = dataset.question, dataset.parts[dataset.judged_on]
    # Error rates are at one threshold, so that pins made at different times can be compared.
    even = Workbench(bench.scene.but(threshold=Scene.threshold))
    curves = {
        (measure, part): values[:-1]
        for measure in MEASURE_NAMES
        for part, values in even.measurements(run, measure).measured.items()
    }
    rows = tuple(
        hash(array.tobytes()) for part in dataset.parts.values() for array in (part.lines, part.y)
    )
    split = f"{choices.split}, {choices.test_share:.0%}, seed {choices.split_seed}"
    about = {
        "Data": f"{bench.title}, {dataset.row_count:,} rows",
        "Positive": f"{question.target} is {question.class_names[1]}",
        "Features": named(question.features),
        "Split": "none" if choices.split == "none" else split,
    }
    letter = min(set("ABCDEFGHIJKL") - {pin.letter for pin in pins})
    baseline = float(always_guess(dataset.train.y, judged.y).accuracy)
    pins.append(
        Pin(
            letter=letter,
            rows_key=(bench.table_key, rows, choices.added),
            data_key=bench.data_key,
            about_data=about,
            settings=run.model.settings,
            rate=run.learning_rate,
            finding=diagnose(run).finding,
            steps=run.frame_steps,
            curves=curves,
            judged_on=dataset.judged_on,
            baseline=baseline,
        )
    )

"""Training runs to compare, and adding each to a list of pins."""

from dataclasses import replace

from core import InputError, Run, Settings
from core.diagnosis import diagnose
from core.metrics import always_guess
from core.solvers import DESCENT, SOLVERS
from data.phrases import named
from ui.figures.measures import MEASURE_NAMES
from ui.state.pin import Pin
from ui.state.scene import DEFAULTS, Scene

from .estimates import refuse_long_work
from .workbench import Workbench

MOST_PINS = 12
RACERS = [solver for solver in SOLVERS.values() if not solver.own_cost]  # they share one cost


def pin_current(bench: Workbench, pins: list[Pin]) -> None:
    for run in bench.rivals() if bench.scene.is_race else [bench.played()]:
        _pin(bench, pins, run)


def sweep_rates(bench: Workbench, pins: list[Pin]) -> None:
    settings = bench.scene.settings
    solver = settings.solver if SOLVERS[settings.solver].update_rule else DESCENT.name
    settings = replace(settings, solver=solver, learning_rate=None)
    safe = bench.run(replace(settings, steps=0)).learning_rate or 1.0
    rates = [float(f"{safe * factor:.2g}") for factor in (0.01, 0.1, 1, 5, 30)]
    _pin_all(bench, pins, [replace(settings, learning_rate=rate) for rate in rates])


def race_solvers(bench: Workbench, pins: list[Pin]) -> None:
    entrants = []
    for solver in RACERS:
        unusable = {name: DEFAULTS[name] for name in solver.rules_out}
        entrants.append(
            replace(bench.scene.settings, solver=solver.name, learning_rate=None, **unusable)
        )
    _pin_all(bench, pins, entrants)


def _pin_all(bench: Workbench, pins: list[Pin], entrants: list[Settings]) -> None:
    refuse_long_work("Training them all", sum(map(bench.seconds, entrants)))
    for settings in entrants:
        _pin(bench, pins, bench.run(settings))


def _pin(bench: Workbench, pins: list[Pin], run: Run) -> None:
    dataset, choices = bench.dataset(), bench.choices
    if any((pin.data_key, pin.settings) == (bench.data_key, run.model.settings) for pin in pins):
        return
    if len(pins) >= MOST_PINS:
        raise InputError(f"Up to {MOST_PINS} runs can be pinned. Remove some on the Compare page.")
    question, judged = dataset.question, dataset.parts[dataset.judged_on]
    # Error rates are at one threshold, so that pins made at different times can be compared.
    even = bench.with_scene(bench.scene.but(threshold=Scene.threshold))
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

"""Pins in a project file. Their curves are saved too, so that opening it trains nothing."""

import math
from collections.abc import Hashable
from dataclasses import asdict
from typing import Any

import numpy as np

from core import InputError, Settings
from core.arrays import Floats
from core.diagnosis import OF_A_RACE, Finding
from core.losses import LOSSES
from core.settings import RANGES
from data.export.project_file import Container, damaged
from data.samples import SampleOptions
from ui.figures.measures import ERROR_RATE
from ui.figures.threshold import THRESHOLDS

from .fields import UPLOAD
from .pin import ABOUT_COLUMNS, ABOUT_DATA, LETTERS, Pin
from .saved_values import entry, read_scene, require, texts, write_scene
from .scene import names_of
from .upload import Upload
from .value_kinds import is_two_texts

OWN_TABLE = "table"  # in place of the identity of the project's own file
MOST_FRAMES = 1_000  # the longest run keeps about 600
LARGEST_COST = 1e200
DOUBLE = "<f8"


def write_pin(pin: Pin, upload: Upload | None) -> dict[str, Any]:
    data, sheet = pin.source
    if isinstance(data, SampleOptions):
        source: object = asdict(data)
    else:
        source = OWN_TABLE if upload and data == upload.identity else str(data)
    return {
        "letter": pin.letter,
        "source": source,
        "sheet": sheet,
        "rows": pin.rows,
        "scene": write_scene(pin.scene),
        "target": pin.target,
        "classes": pin.classes,
        "features": pin.features,
        "about_data": pin.about_data,
        "about_columns": pin.about_columns,
        "interactions": pin.interactions,
        "settings": asdict(pin.settings),
        "rate": pin.rate,
        "finding": pin.finding.value,
        "steps": pin.steps.tolist(),
        "judged_on": pin.judged_on,
        "baseline": pin.baseline,
    }


def write_curves(pin: Pin) -> dict[str, bytes]:
    curves = pin.costs | {(ERROR_RATE, part): rates for part, rates in pin.error_rates.items()}
    return {
        _curve_name(pin.letter, *key): values.astype(DOUBLE).tobytes()
        for key, values in curves.items()
    }


def _curve_name(letter: str, measure: str, part: str) -> str:
    return f"pins/{letter}/{measure}-{part}.f64"


def read_pins(saved: list[Any], container: Container, upload: Upload | None) -> tuple[Pin, ...]:
    letters = [entry(each, "letter", str) for each in saved]
    require(len(set(letters) & set(LETTERS)) == len(letters), "letter")
    return tuple(_read_pin(each, container, upload) for each in saved)


def _read_pin(saved: dict[str, Any], container: Container, upload: Upload | None) -> Pin:
    scene, classes = read_scene(entry(saved, "scene", dict)), texts(saved, "classes")
    steps, judged_on = entry(saved, "steps", list), entry(saved, "judged_on", str)
    require(0 < len(steps) <= MOST_FRAMES, "steps")
    require(all(type(step) is int and _is_within(step, "steps") for step in steps), "steps")
    require(judged_on in ("train", "test"), "judged_on")
    require(entry(saved, "finding", str) in set(Finding) - OF_A_RACE, "finding")
    rate, sheet, baseline = saved.get("rate"), saved.get("sheet"), entry(saved, "baseline", float)
    require(rate is None or _is_within(rate, "learning_rate"), "rate")
    require(sheet is None or isinstance(sheet, str), "sheet")
    require(0 <= baseline <= 1, "baseline")
    about_data, about_columns = (entry(saved, n, dict) for n in ("about_data", "about_columns"))
    parts = dict.fromkeys(("train", judged_on))

    def curve(measure: str, part: str, largest: float, *width: int) -> Floats:
        shape = (len(steps), *width)
        raw = container.part(_curve_name(saved["letter"], measure, part), 1, "A pinned run")
        require(len(raw) == 8 * math.prod(shape), "steps")
        values = np.frombuffer(raw, DOUBLE).reshape(shape)
        require(np.all((values >= 0) & (values <= largest)), measure)
        return values

    thresholds = () if classes else (len(THRESHOLDS),)
    return Pin(
        letter=saved["letter"],
        source=(_read_source(saved, scene.sample, upload), sheet),
        rows=entry(saved, "rows", str),
        scene=scene,
        target=entry(saved, "target", str),
        classes=classes,
        features=texts(saved, "features"),
        about_data={heading: entry(about_data, heading, str) for heading in ABOUT_DATA},
        about_columns={heading: _pairs(about_columns, heading) for heading in ABOUT_COLUMNS},
        interactions=tuple(_pairs(saved, "interactions")),
        settings=_read_settings(entry(saved, "settings", dict)),
        rate=rate,
        finding=Finding(saved["finding"]),
        steps=np.array(steps),
        costs={(loss, part): curve(loss, part, LARGEST_COST) for loss in LOSSES for part in parts},
        error_rates={part: curve(ERROR_RATE, part, 1, *thresholds) for part in parts},
        judged_on=judged_on,
        baseline=baseline,
    )


def _is_within(value: object, setting: str) -> bool:
    low, high = RANGES[setting]
    return isinstance(value, int | float) and low <= value <= high


def _pairs(record: dict[str, Any], name: str) -> list[tuple[str, str]]:
    pairs = entry(record, name, list, [])
    require(all(map(is_two_texts, pairs)), name)
    return [(first, second) for first, second in pairs]


def _read_source(saved: dict[str, Any], sample: str, upload: Upload | None) -> Hashable:
    if sample == UPLOAD:
        identity = entry(saved, "source", str)
        return upload.identity if upload and identity == OWN_TABLE else identity
    options = read_scene(entry(saved, "source", dict)).record(SampleOptions)
    require(options.sample == sample, "source")
    return options


def _read_settings(saved: dict[str, Any]) -> Settings:
    """By the engine's rules, since a fit by hand or a swept rate lies outside a link's ranges."""
    require(set(saved) <= set(names_of(Settings)), "settings")
    for name, default in vars(Settings()).items():
        if isinstance(default, bool):
            entry(saved, name, bool, default)
    try:
        return Settings(**saved)
    except (InputError, OverflowError) as error:
        raise damaged("the settings of a pinned run are not valid") from error

"""A model as JSON text, and back. docs/model-file.md describes the format."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np

from .arrays import Floats
from .errors import InputError
from .model import Model
from .prepare.encoding import Column
from .prepare.preparation import Preparation
from .prepare.products import refuse_too_many
from .prepare.terms import Levels, Terms
from .settings import Settings

FORMAT, VERSION = "logit-playground-model", 2


def dump_model(model: Model, about: dict[str, Any] | None = None) -> str:
    """`about` is kept as it is, for whatever the caller wants to say of the model."""
    terms = model.preparation.terms
    columns = [
        asdict(column) | {"fill": fill, "origin": origin, "unit": unit}
        for column, fill, origin, unit in zip(
            terms.columns, terms.fills, terms.origin, terms.unit, strict=True
        )
    ]
    for category in terms.categories:
        columns[category.column] |= {"kept": category.kept, "pooled": category.pooled}
    document = {
        "format": FORMAT,
        "version": VERSION,
        "about": about or {},
        "settings": asdict(model.settings),
        "classes": model.classes,
        "columns": columns,
        "terms": model.preparation.names,
        "centre": model.preparation.centre.tolist(),
        "scale": model.preparation.scale.tolist(),
        "weights": model.weights.T.tolist(),
    }
    return json.dumps(document, indent=1, ensure_ascii=False, default=lambda number: number.item())


def load_model(text: str | bytes) -> Model:
    return load_model_and_about(text)[0]


def load_model_and_about(text: str | bytes) -> tuple[Model, dict[str, Any]]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            "This model file is damaged, or is not a model file: it is not JSON."
        ) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("This is not a Logit Playground model file.")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"This model file has format version {version}, and this Logit Playground reads up to "
            f"version {VERSION}. Update it to open the file."
        )
    try:
        _require(version in (1, VERSION), "its version is not a known one")
        if version == 1:
            document["classes"] = 2
        return _model(document), dict(document["about"])
    except KeyError as error:
        raise InputError(f"This model file is damaged: it has no {error}.") from error
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(f"This model file is damaged: {str(error).rstrip('.')}.") from error


def _model(document: dict[str, Any]) -> Model:
    settings, entries = Settings(**document["settings"]), document["columns"]
    _require(isinstance(settings.intercept, bool), "intercept is not true or false")
    columns = tuple(_column(entry) for entry in entries)
    _require(len({column.name for column in columns}) == len(columns), "a column is repeated")
    fills, origin, unit = (
        _numbers([entry[name] for entry in entries], (len(entries),), name)
        for name in ("fill", "origin", "unit")
    )
    categories = []
    for index, (column, entry) in enumerate(zip(columns, entries, strict=True)):
        if column.levels is not None:
            kept, pooled = tuple(entry["kept"]), tuple(entry["pooled"])
            known = range(max(len(column.levels), 1))
            listed = all(isinstance(level, int) and level in known for level in kept + pooled)
            _require(listed and fills[index] in known, "a level is out of range")
            categories.append(Levels(index, kept, pooled))
    terms = Terms(columns, fills, tuple(categories), settings.degree, origin, unit)
    try:
        refuse_too_many(columns, settings.degree, terms.widths)
    except InputError as error:
        raise ValueError("it has too many terms, or one of an unknown column") from error
    _require(len(set(terms.factors)) == len(terms.factors), "a level is repeated")
    _require(bool((fills[terms.logged] > 0).all()), "a logged column's fill is not positive")
    width = settings.intercept + len(terms.sources)
    centre, scale = (_numbers(document[name], (width,), name) for name in ("centre", "scale"))
    classes = document["classes"]
    _require(isinstance(classes, int) and classes >= 2, "the number of classes is not possible")
    shape = (width,) if classes == 2 else (classes, width)
    weights = _numbers(document["weights"], shape, "weights").T.copy()
    _require(bool((scale > 0).all() and (unit > 0).all()), "a scale is not positive")
    return Model(Preparation(terms, settings.intercept, centre, scale, classes), weights, settings)


def _column(entry: dict[str, Any]) -> Column:
    levels = None if entry["levels"] is None else tuple(entry["levels"])
    times = tuple(entry.get("times", ()))
    names = (entry["name"], *(levels or ()), *times)
    _require(all(isinstance(name, str) for name in names), "a name is not text")
    switches = {name: entry.get(name, False) for name in ("keep_first", "log", "squared")}
    _require(all(isinstance(on, bool) for on in switches.values()), "a switch is not true or false")
    return Column(entry["name"], levels, bool(entry["pool_rare"]), times=times, **switches)


def _numbers(values: Any, shape: tuple[int, ...], name: str) -> Floats:
    problem = f"“{name}” should be {' lists of '.join(map(str, shape))} numbers"
    try:
        numbers = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:  # text, or lists of unequal length
        raise ValueError(problem) from error
    _require(numbers.shape == shape and bool(np.isfinite(numbers).all()), problem)
    return numbers


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise ValueError(problem)

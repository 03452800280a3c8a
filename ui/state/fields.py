"""The values that each field of a scene may take, for controls and links alike."""

import json
import math
import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from core.prepare.split import SPLITS
from core.settings import CHOICES, RANGES
from data.modelling.cases import ROW_KINDS
from data.samples import SAMPLES
from data.table import CATEGORY, ENCODINGS, GUESS, NUMBER, SEPARATORS

from .scene import DEFAULTS, UPLOAD

AUTO = "auto"
MOST_EDITS = 50
LONGEST_LIST = 2_000

VIEWS = {
    "boundary": "Boundary",
    "slice": "Slice",
    "log_odds": "Log-odds",
    "surface": "Cost surface",
    "pull": "Pull",
    "weights": "Weights",
    "step": "One step",
}
HANDS = ("off", "fit", "negative", "positive")
YARDSTICKS = (AUTO, *CHOICES["loss"], "error")
TABS = (
    *("", "table", "columns", "checks"),
    *("scores", "threshold", "calibration", "validation", "coefficients", "mistakes"),
    *("case", "file", "export"),
)
PRESENTABLE = {
    "sample": "Data",
    "gradient": "Gradient",
    "learning_rate": "Learning rate",
    "steps": "Steps",
    "solver": "Solver",
    "start": "Start",
    "fair": "Fair rates",
    "show": "View",
    "hand": "Hands on",
    "threshold": "Threshold",
    "standardize": "Standardise",
    "intercept": "Intercept",
    "degree": "Degree",
    "l2": "L2 penalty",
    "l1": "L1 penalty",
    "batch_size": "Batch size",
    "balanced": "Balance the classes",
}
NUMBERS: dict[str, tuple[float, float]] = {
    "size": (20, 5_000),
    "noise": (0.0, 1.0),
    "header_line": (0, 200),
    "header_rows": (1, 2),
    "cut": (-1e300, 1e300),
    "test_share": (0.05, 0.9),
    "split_seed": (0, 9_999),
    "learning_rate": (1e-12, 1e4),
    "steps": (1, 20_000),
    "tolerance": (0.0, 0.01),
    "batch_size": (1, 1_000_000),
    "l2": (0.0, 1e3),
    "l1": (0.0, 1e3),
    "degree": RANGES["degree"],
    "seed": (0, 9_999),
    "threshold": (0.01, 0.99),
}


class Field(NamedTuple):
    """A value as the texts of a link's parameter, and back. Reading raises ValueError."""

    write: Callable[[Any], list[str]]
    read: Callable[[list[str]], Any]


def write_number(value: float | None) -> str:
    return AUTO if value is None else repr(value).removesuffix(".0")


def read_number(name: str, text: str) -> float | None:
    if text.strip().lower() == AUTO and DEFAULTS[name] is None:
        return None
    low, high = NUMBERS[name]
    number = int(text) if isinstance(low, int) else float(text)
    return _checked(number, low <= number <= high)


def _checked(value: Any, is_valid: object) -> Any:
    if not is_valid:
        raise ValueError(value)
    return value


def _number(name: str) -> Field:
    return Field(lambda value: [write_number(value)], lambda texts: read_number(name, texts[-1]))


def _one_of(words: dict[Any, str] | Collection[str]) -> Field:
    spelled = words if isinstance(words, dict) else {word: word for word in words}
    meant = {word: value for value, word in spelled.items()}
    return Field(
        lambda value: [spelled[value]], lambda texts: meant[_checked(texts[-1], texts[-1] in meant)]
    )


def _names(allowed: Collection[str] | None = None) -> Field:
    def read(texts: list[str]) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(filter(None, texts)))
        return _checked(names, len(names) <= LONGEST_LIST and set(names) <= set(allowed or names))

    return Field(lambda names: list(names) or [""], read)


def _list_of(is_valid: Callable[[Any], object], most: int) -> Field:
    def read(texts: list[str]) -> tuple[Any, ...]:
        items = json.loads(texts[-1])
        _checked(
            items, isinstance(items, list) and len(items) <= most and all(map(is_valid, items))
        )
        return tuple(tuple(item) if isinstance(item, list) else item for item in items)

    return Field(lambda items: [json.dumps(items, separators=(",", ":"))], read)


def _is_finite(item: Any) -> bool:
    return isinstance(item, int | float) and abs(item) < 1e50 and math.isfinite(item)


def _is_point(item: Any) -> bool:
    return isinstance(item, list) and len(item) == 3 and all(map(_is_finite, item))


def _is_line(item: Any) -> bool:
    return isinstance(item, int) and 0 < item < 2**31


def _is_two_texts(item: Any) -> bool:
    return isinstance(item, list) and [type(part) for part in item] == [str, str]


def _start() -> Field:
    named, weights = _one_of(CHOICES["start"]), _list_of(_is_finite, LONGEST_LIST)
    return Field(
        lambda start: (named if isinstance(start, str) else weights).write(start),
        lambda texts: (weights if texts[-1].startswith("[") else named).read(texts),
    )


_SWITCH = _one_of({True: "on", False: "off"})
_TEXT = Field(lambda text: [text], lambda texts: texts[-1])

FIELDS: dict[str, Field] = {
    **{name: _SWITCH for name, default in DEFAULTS.items() if isinstance(default, bool)},
    **{name: _number(name) for name in NUMBERS},
    **{name: _names() for name in ("positive", "features", "unpooled", "axes")},
    "sample": _one_of((*SAMPLES, UPLOAD)),
    "separator": _one_of(SEPARATORS),
    "decimal": _one_of({".": "point", ",": "comma"}),
    "encoding": _one_of(tuple(ENCODINGS)),
    "sheet": _TEXT,
    "target": _TEXT,
    "row": _one_of(ROW_KINDS),
    "row_column": _TEXT,
    "kinds": _list_of(lambda k: _is_two_texts(k) and k[1] in (NUMBER, CATEGORY), LONGEST_LIST),
    "as_written": _list_of(lambda k: _is_two_texts(k) and re.fullmatch(GUESS, k[1]), LONGEST_LIST),
    **{name: _list_of(_is_line, LONGEST_LIST) for name in ("keep_rows", "skip_rows")},
    "missing": _list_of(_is_two_texts, LONGEST_LIST),
    "split": _one_of(SPLITS),
    "added": _list_of(_is_point, MOST_EDITS),
    "removed": _list_of(_is_line, MOST_EDITS),
    "loss": _one_of(CHOICES["loss"]),
    "solver": _one_of(CHOICES["solver"]),
    "start": _start(),
    "show": _one_of(tuple(VIEWS)),
    "pair": _list_of(lambda weight: isinstance(weight, int) and weight >= 0, 2),
    "yardstick": _one_of(YARDSTICKS),
    "hand": _one_of(HANDS),
    "tab": _one_of(TABS),
    "controls": _names(PRESENTABLE),
}

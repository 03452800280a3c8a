"""Everything that a visitor has chosen, as one flat record. The rest is derived from it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, TypeVar

from core import Settings
from core.solvers import SOLVERS
from data import ReadOptions
from data.modelling.question import Choices
from data.samples import SAMPLES, SampleOptions

UPLOAD = "upload"  # stands in for a sample's name
Record = TypeVar("Record")


@dataclass(frozen=True)
class View:
    race: bool = False  # both gradients
    fair: bool = False  # each at its own safe rate
    show: str = "boundary"
    axes: tuple[str, ...] = ()  # the features of a slice
    pair: tuple[int, ...] = ()  # the weights of the cost surface
    yardstick: str = "auto"
    threshold: float = 0.5
    hand: str = "off"
    as_played: bool = False  # judge and use the run as played, not the finished fit
    tab: str = ""
    presenter: bool = False
    controls: tuple[str, ...] = ("gradient", "learning_rate", "start")


def names_of(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))


DEFAULTS: dict[str, Any] = {
    each.name: each.default
    for kind in (SampleOptions, ReadOptions, Choices, Settings, View)
    for each in fields(kind)
}

_ON_FEATURES = ("added", "removed", "axes", "pair", "hand")
_ON_TARGET = ("positive", "cut", *_ON_FEATURES)
_ON_COLUMNS = (
    "target",
    "row",
    "row_column",
    "features",
    "kinds",
    "as_written",
    "missing",
    "unpooled",
    *_ON_TARGET,
)
ABOUT_THE_FILE = tuple(dict.fromkeys((*names_of(ReadOptions), *_ON_COLUMNS)))

# What no longer means anything once a field has changed.
RESETS = {
    "sample": ABOUT_THE_FILE,
    **dict.fromkeys(("separator", "header_line", "header_rows", "encoding"), _ON_COLUMNS),
    "sheet": (*_ON_COLUMNS, "keep_rows", "skip_rows"),
    "as_written": _ON_FEATURES,
    **dict.fromkeys(("size", "noise"), ("added", "removed")),
    "target": _ON_TARGET,
    **dict.fromkeys(("row", "row_column"), _ON_TARGET),
    **dict.fromkeys(("features", "kinds"), _ON_FEATURES),
    **dict.fromkeys(("degree", "intercept", "standardize", "unpooled"), ("pair",)),
}


@dataclass(frozen=True)
class Scene:
    changes: Mapping[str, Any] = field(default_factory=dict)  # only what differs from DEFAULTS

    def __getitem__(self, name: str) -> Any:
        return self.changes.get(name, DEFAULTS[name])

    def but(self, **changes: Any) -> "Scene":
        stale = {
            old for name in changes if changes[name] != self[name] for old in RESETS.get(name, ())
        }
        if "pair" in stale and not isinstance(self["start"], str):
            stale.add("start")  # weights that were set by hand belong to the old terms
        return self.without(stale).overwritten(**changes)

    def overwritten(self, **changes: Any) -> "Scene":
        """Unlike `but`, this resets nothing."""
        merged = {**self.changes, **changes}
        return Scene({name: value for name, value in merged.items() if value != DEFAULTS[name]})

    def without(self, names: Collection[str]) -> "Scene":
        """With these fields back at their defaults."""
        return Scene({name: value for name, value in self.changes.items() if name not in names})

    def record(self, kind: type[Record]) -> Record:
        return kind(**{name: self[name] for name in names_of(kind)})

    @cached_property
    def choices(self) -> Choices:
        """A sample opens with its own target and features, where an upload's are guessed."""
        chosen = self.record(Choices)
        if self["sample"] == UPLOAD:
            return chosen
        own = SAMPLES[self["sample"]].choices
        if chosen.target in (None, own.target):
            positive = own.positive if chosen.positive is None else chosen.positive
            chosen = replace(chosen, target=own.target, positive=positive)
        return replace(chosen, features=own.features) if chosen.features is None else chosen

    @cached_property
    def set_aside(self) -> dict[str, str]:
        """Fields that do not apply just now, each with the reason. They keep their values."""
        reasons = dict(SOLVERS[self["solver"]].rules_out)
        if "loss" in reasons:
            reasons["race"] = reasons["loss"]
        if self["solver"] == "normal_equation":
            reasons["race"] = reasons["loss"] = "The normal equation follows no gradient."
        if not SOLVERS[self["solver"]].update_rule:
            reasons["learning_rate"] = "This solver works out its own steps, so it takes no rate."
        elif self["fair"] and self["race"]:
            reasons["learning_rate"] = "With fair rates, each loss takes its own safe rate."
        return reasons

    @cached_property
    def in_effect(self) -> "Scene":
        return self.without(self.set_aside)

    @cached_property
    def settings(self) -> Settings:
        """In a race, those of the log-loss side."""
        settings = self.in_effect.record(Settings)
        return replace(settings, loss="log_loss") if self.view.race else settings

    @cached_property
    def view(self) -> View:
        return self.in_effect.record(View)

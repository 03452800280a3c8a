"""Everything that a visitor has chosen, as one flat record. The rest is derived from it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, fields, replace
from typing import Any, Concatenate, ParamSpec, TypeVar

from core import Settings
from core.caching import cached_property
from core.losses import LOG_LOSS
from core.solvers import SOLVERS
from data import ReadOptions
from data.modelling.question import ALL, Choices
from data.samples import SAMPLES, SampleOptions
from ui.figures.measures import AS_TRAINED
from ui.figures.views import BOUNDARY

from .fields import FIELDS, ON_TERMS, WATCH

Changes = dict[str, Any]  # new values, by the names of their fields
NO_THRESHOLD = (
    "With more than two classes there is no threshold: the most probable class is predicted."
)
_Record = TypeVar("_Record")
_Result = TypeVar("_Result")
_Arguments = ParamSpec("_Arguments")


@dataclass(frozen=True)
class Display:
    """The choices that belong to the pages, and not to the data or the engine."""

    race: bool = False  # both gradients
    fair: bool = False  # each at its own safe rate
    show: str = BOUNDARY.name  # the view
    axes: tuple[str, ...] = ()  # the features of a slice
    pair: tuple[int, ...] = ()  # the weights of the cost surface
    window: tuple[float, ...] = ()  # its middle and its reach, kept from the last click
    yardstick: str = AS_TRAINED
    compare_on: str | None = None  # the Compare page's own measure
    threshold: float = 0.5
    hand: str = WATCH
    as_played: bool = False  # judge and use the run as played, not the optimum
    per: tuple[tuple[str, float], ...] = ()  # (feature, the unit that Explain gives it)
    plot: tuple[str, ...] = ()  # the features of an effect plot: along the axis, and for its lines
    of_class: str | None = None  # of several, the one whose probability Explain shows
    crude: bool = False  # the table of odds ratios has the crude ones too
    coefficients: bool = False  # and the coefficients with their standard errors
    tab: str = ""
    presenter: bool = False
    controls: tuple[str, ...] = ("gradient", "learning_rate", "start")


@dataclass(frozen=True)
class _AllFields(Display, Settings, Choices, ReadOptions, SampleOptions):
    """The five records side by side, so that no field or type is written twice."""

    def __post_init__(self) -> None:
        """Unlike Settings, a scene keeps choices that its solver cannot use."""


DEFAULTS: dict[str, Any] = vars(_AllFields())


def _with_arguments_of(
    kind: Callable[_Arguments, object],
) -> Callable[[Callable[..., _Result]], Callable[_Arguments, _Result]]:
    return lambda function: function


def _method_with_arguments_of(
    kind: Callable[_Arguments, object],
) -> Callable[[Callable[..., _Result]], Callable[Concatenate["Scene", _Arguments], _Result]]:
    return lambda method: method


# These change nothing. They let mypy check `**changes` against the fields' names and types.
takes_fields = _with_arguments_of(_AllFields)
_method_takes_fields = _method_with_arguments_of(_AllFields)


@takes_fields
def changing(**changes: Any) -> Changes:
    """Changes to make later."""
    return changes


@dataclass(frozen=True)
class Scene(_AllFields):
    def __getitem__(self, name: str) -> Any:
        """For code that treats all fields alike. Elsewhere use attributes, which mypy checks."""
        return getattr(self, name)

    @property
    def changes(self) -> Changes:
        """What differs from the defaults."""
        return {name: self[name] for name, default in DEFAULTS.items() if self[name] != default}

    @_method_takes_fields
    def but(self, **changes: Any) -> "Scene":
        """With these changes, and with the fields that they make meaningless reset."""
        changed = (FIELDS[name] for name in changes if changes[name] != self[name])
        stale = {name for each in changed for name in each.resets}
        if self._changes_a_feature(changes) or self._changes_a_class(changes):
            stale |= set(ON_TERMS)
        if "pair" in stale and not isinstance(self.start, str):
            stale.add("start")  # weights that were set by hand belong to the old terms
        return replace(self.without(stale), **changes)

    def _changes_a_feature(self, changes: Changes) -> bool:
        """Whether a column that may be a feature is to be read in another way."""
        entries = ({*self[n]} ^ {*changes[n]} for n in ("kinds", "as_written") if n in changes)
        columns, features = {name for each in entries for name, _ in each}, self.choices.features
        return bool(columns if features is None else columns.intersection(features))

    def _changes_a_class(self, changes: Changes) -> bool:
        """Whether one of several classes may come or go, and its weights with it."""
        columns = {name for name, _ in {*self.missing} ^ {*changes.get("missing", self.missing)}}
        target = self.choices.target
        return self.classes == ALL and bool(columns if target is None else target in columns)

    def without(self, names: Collection[str]) -> "Scene":
        """With these fields back at their defaults."""
        return replace(self, **{name: DEFAULTS[name] for name in names})

    def only(self, names: Collection[str]) -> Changes:
        return {name: self[name] for name in names}

    def record(self, kind: type[_Record]) -> _Record:
        return kind(**self.only(names_of(kind)))

    @property
    def is_on_a_file(self) -> bool:
        """The visitor's upload, or a table that a course or a lesson brings."""
        return self.sample not in SAMPLES

    @cached_property
    def choices(self) -> Choices:
        """A sample opens with its own target and features, where a file's are guessed."""
        chosen = self.record(Choices)
        if self.is_on_a_file:
            return chosen
        own, given = SAMPLES[self.sample].choices, dict(self.names)
        features = own.features and tuple(given.get(name, name) for name in own.features)
        own = replace(own, target=given.get(own.target or "", own.target), features=features)
        if chosen.target in (None, own.target):
            positive = own.positive if chosen.positive is None else chosen.positive
            chosen = replace(chosen, target=own.target, positive=positive)
        return replace(chosen, features=own.features) if chosen.features is None else chosen

    @cached_property
    def set_aside(self) -> dict[str, str]:
        """Fields that do not apply just now, each with the reason. They keep their values."""
        solver, reasons = SOLVERS[self.solver], {}
        if self.classes == ALL:
            reasons["threshold"] = NO_THRESHOLD
            if solver.why_only_two_classes:
                reasons["solver"] = solver.why_only_two_classes
                solver = SOLVERS[DEFAULTS["solver"]]
        reasons |= {**solver.rules_out, **solver.ignores}
        if "loss" in reasons:
            reasons["race"] = reasons["loss"]
        if not solver.update_rule:
            reasons["learning_rate"] = "This solver works out its own steps, so it takes no rate."
        elif self.fair and self.race:
            reasons["learning_rate"] = "With fair rates, each loss takes its own safe rate."
        return reasons

    @cached_property
    def in_effect(self) -> "Scene":
        return self.without(self.set_aside)

    @property
    def is_race(self) -> bool:
        return self.in_effect.race

    @cached_property
    def settings(self) -> Settings:
        """In a race, those of the log-loss side."""
        settings = self.in_effect.record(Settings)
        return replace(settings, loss=LOG_LOSS.name) if self.is_race else settings


def names_of(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))

"""What differs between pinned runs, in words."""

import pandas as pd

from data.phrases import counted, named, quoted
from ui.state.fields import FIELDS
from ui.state.in_words import NOT_USED, settings_in_words
from ui.state.pin import Pin

SELF_EVIDENT = (FIELDS["solver"].label, FIELDS["loss"].label)  # in a legend, the value is enough
FEW_FEATURES = 3


def by_classes(pins: list[Pin]) -> list[list[Pin]]:
    """A group for each target of three or more classes, and one for all runs with two."""
    groups: dict[tuple[str, ...], list[Pin]] = {}
    for pin in pins:
        groups.setdefault((pin.target, *pin.classes) if pin.classes else (), []).append(pin)
    return list(groups.values())


def group_name(pins: list[Pin]) -> str:
    target, classes = quoted(pins[0].target), pins[0].classes
    if classes:
        return f"The {len(classes)} classes of {target}: {named(classes)}"
    (_, positive), *others = {(pin.target, pin.about_data["Positive class"]) for pin in pins}
    # Where they differ, the table names them.
    return (
        "Two classes" if others else f"Two classes: positive means {target} is {quoted(positive)}"
    )


def differences(pins: list[Pin]) -> pd.DataFrame:
    """A row for each run, and a column for each setting that is not the same in all."""
    settings = pd.DataFrame([_described(pin, pins) for pin in pins], [pin.letter for pin in pins])
    return settings.loc[:, settings.nunique() > 1]


def curve_name(letter: str, differing: pd.DataFrame) -> str:
    """It names as many settings as it takes to tell this run from every other."""
    own, alike, words = differing.loc[letter], differing.drop(letter), []
    while (told_apart := (alike != own).sum()).any():
        heading = str(told_apart.idxmax())
        value = str(own[heading])
        alike = alike[alike[heading] == value]
        words.append(value if heading in SELF_EVIDENT else f"{heading} {value}")
    return f"{letter}: {', '.join(words)}".removesuffix(": ")


def _described(pin: Pin, pins: list[Pin]) -> dict[str, str]:
    described = {"Target": pin.target, **pin.about_data, "Features": _features(pin, pins)}
    for heading, choices in pin.about_columns.items():
        described[heading] = ", ".join(map(": ".join, sorted(choices))) or NOT_USED
    pairs = {" × ".join(sorted(pair)) for pair in pin.interactions}
    described["Interactions"] = ", ".join(sorted(pairs)) or NOT_USED
    return described | settings_in_words(pin.settings, pin.rate)


def _features(pin: Pin, pins: list[Pin]) -> str:
    """A long list is given by how it differs from those of the other runs on the same data."""
    lists = [other.features for other in pins if other.source == pin.source]
    if max(map(len, lists)) <= FEW_FEATURES:
        return ", ".join(sorted(pin.features))
    lacking = sorted(set().union(*lists) - set(pin.features))
    own = sorted(set(pin.features) - set(pin.features).intersection(*lists))
    if not lacking:
        return f"all {len(pin.features)}"
    if len(own) == len(pin.features) <= len(lacking) or len(pin.features) <= min(2, len(lacking)):
        return ", ".join(sorted(pin.features))
    if own and len(own) < len(lacking):
        return f"{', '.join(own)} and {counted(len(pin.features) - len(own), 'shared feature')}"
    return f"all but {', '.join(lacking)}"

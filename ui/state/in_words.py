"""The settings of a run, as a table shows them."""

from dataclasses import asdict

from core import Settings

from .fields import FIELDS

NOT_USED = "none"


def settings_in_words(settings: Settings, rate: float | None) -> dict[str, str]:
    """By heading. `rate` is the learning rate that was really used."""
    described = {}
    for name, value in (asdict(settings) | {"learning_rate": rate}).items():
        field = FIELDS[name]
        if isinstance(value, tuple):
            text = f"by hand: {', '.join(f'{weight:.3g}' for weight in value[:3])}"
        elif isinstance(value, bool):
            text = "on" if value else "off"
        elif isinstance(value, float):
            text = f"{value:.3g}"
        else:
            text = NOT_USED if value is None else field.labels.get(value, str(value))
        described[field.heading or field.label] = text
    return described

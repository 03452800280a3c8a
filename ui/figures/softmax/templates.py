"""Where the features are pixels: each class's weights as a picture."""

from typing import NamedTuple

import numpy as np

from core import Model
from core.arrays import Floats
from core.softmax_inspection import class_means

from ..boundary import heading, panel_name
from ..glossary import term
from ..panel import Content, Panel, Spec, bounded, tag
from ..playback import Playback, Side
from ..style import CLASS_COLOURS, channels, figure, hidden_axis, short_names

GRID = 33  # points along each side of a picture
AGAINST, FOR = CLASS_COLOURS
DEEPEST = 120, 255  # what counts against a class is paler, so that what counts for it stands out
WITHIN_THE_SCALE = 0.93  # of the last weights


class Pixels(NamedTuple):
    """The columns that make up a picture, row by row."""

    names: tuple[str, ...]
    across: int


def why_no_templates(model: Model, pixels: Pixels) -> str | None:
    if model.settings.degree > 1:
        return "Pictures of the weights need degree 1, where each pixel has one weight."
    if model.preparation.terms.pairs:
        return "Pictures of the weights need a model with no squares or interactions."
    if any(c.name not in pixels.names or c.levels is not None for c in model.columns):
        return "Pictures of the weights need every feature to be a pixel, read as a number."
    return None


def templates_panel(playback: Playback, side: Side, pixels: Pixels) -> Panel:
    model, dataset = side.run.model, playback.dataset
    is_pixel = model.preparation.penalised
    in_place = np.array([[c.name == name for name in pixels.names] for c in model.columns])
    # One scale for every frame and both sides, so that the pictures start blank and grow.
    ends = np.abs([each.path[-1, is_pixel] for each in playback.sides])
    reach = float(np.quantile(ends, WITHIN_THE_SCALE) or ends.max() or 1)
    weights = side.path[:, is_pixel].swapaxes(1, 2) @ in_place
    means = class_means(dataset.train.X, dataset.train.y) @ in_place
    pictures = [
        {"name": name, "values": bounded(weights[:, c], -reach, reach), "outline": means[c]}
        for c, name in enumerate(short_names(dataset.question.class_names, 12))
    ]
    down, across = np.divmod(np.flatnonzero(~in_place.any(axis=0)), pixels.across)
    crosses = (np.column_stack([across, down]) + 0.5) / pixels.across
    shared = _grid(pixels) | {"reach": reach, "level": means.max() / 2}
    caption = (
        "Ink on an orange pixel raises the class's score, and ink on a blue pixel lowers it. "
        "The outline is the class's average training picture. The pixels are smoothed."
    )
    if len(crosses):
        caption += " A pixel with a cross is not a feature."
    return Panel(
        panel_name("weights", playback, side),
        heading(playback, side, term("Weights"), "A picture for each class, one weight a pixel."),
        figure([], hidden_axis((0, 1)), hidden_axis((0, 1)), left=12),
        "Each class's weights, drawn in the places of their pixels.",
        [
            {
                "kind": "templates",
                "pictures": pictures,
                "shared": shared,
                "crosses": crosses.tolist(),
            }
        ],
        caption=caption,
        colour_key=_weight_key(reach),
    )


def _grid(pixels: Pixels) -> Spec:
    across, down = _smoothing(pixels.across), _smoothing(len(pixels.names) // pixels.across)
    sizes = {"columns": GRID, "rows": GRID, "width": 1}
    return {"across": across, "down": down.T, "palette": _palette(), **sizes}


def _smoothing(count: int) -> Floats:
    """(pixels, GRID): Lanczos resampling, which keeps the value at the centre of each pixel."""
    gaps = np.linspace(-0.5, count - 0.5, GRID) - np.arange(count)[:, None]
    return np.where(np.abs(gaps) < 2, np.sinc(gaps) * np.sinc(gaps / 2), 0)


def _palette() -> Floats:
    shares = np.linspace(-1, 1, 255)
    looks = [[*channels(FOR if s > 0 else AGAINST), DEEPEST[int(s > 0)] * abs(s)] for s in shares]
    return np.round(looks).astype(np.uint8)


def _weight_key(reach: float) -> list[Spec]:
    scale = f"background: linear-gradient(to right, {AGAINST}{DEEPEST[0]:02x}, transparent, {FOR})"
    bar = tag("i", "0", class_="lp-scale", style=scale)
    words: list[Content] = [term("Standardised"), f" weight: −{reach:.2g}", bar, f"{reach:.2g}"]
    return [tag("span", *words, class_="lp-colour-key")]

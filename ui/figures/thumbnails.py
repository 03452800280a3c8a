"""A small picture of each sample, to choose it by."""

import base64

import numpy as np

from data.modelling.dataset import Dataset

from .style import class_colour

MOST_DOTS, SIDE, EDGE = 90, 60, 5


def thumbnail(dataset: Dataset, picture: tuple[int, int] | None) -> str:
    """The address of an SVG. `picture` is the shape of a row, if its features are pixels."""
    marks = _one_row(dataset, picture) if picture else _scatter(dataset)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}" stroke-width="4" '
        f'stroke-linecap="round" stroke-opacity=".85">{marks}</svg>'
    )
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def _scatter(dataset: Dataset) -> str:
    """The first two features. With only one, the class is the height."""
    X, y, _ = dataset.train
    places = X[:, :2] if X.shape[1] > 1 else np.column_stack([X, y])
    drawn = np.flatnonzero(~np.isnan(places).any(axis=1))
    drawn = np.random.default_rng(0).permutation(drawn)[:MOST_DOTS]
    places, y = places[drawn] * (1, -1), y[drawn]
    pixels = EDGE + (SIDE - 2 * EDGE) * (places - places.min(axis=0)) / np.ptp(places, axis=0)
    return "".join(
        f'<path stroke="{class_colour(code)}" d="'
        + "".join(f"M{across:.0f} {down:.0f}h0" for across, down in pixels[y == code])
        + '"/>'
        for code in range(dataset.class_count)
    )


def _one_row(dataset: Dataset, picture: tuple[int, int]) -> str:
    """The first picture of the fourth class: among the digits, a 3."""
    X, side = dataset.train.X, (SIDE - 2 * EDGE) // max(picture)
    ink, edge = (
        X[dataset.train.y == 3][0].reshape(picture) / X.max(),
        (SIDE - side * max(picture)) // 2,
    )
    return "".join(
        f'<rect x="{edge + side * column}" y="{edge + side * row}" width="{side}" height="{side}" '
        f'fill="{class_colour(0)}" opacity="{ink[row, column]:.1f}"/>'
        for row, column in np.argwhere(ink)
    )

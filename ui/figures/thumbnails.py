"""A small picture of each sample, to choose it by."""

import base64

import numpy as np

from data.modelling.dataset import Dataset

from .style import CLASS_COLOURS

MOST_DOTS, SIDE, EDGE = 90, 60, 5


def thumbnail(dataset: Dataset) -> str:
    """The address of an SVG of the first two features. With only one, the class is the height."""
    X, y, _ = dataset.train
    places = X[:, :2] if X.shape[1] > 1 else np.column_stack([X, y])
    drawn = np.flatnonzero(~np.isnan(places).any(axis=1))
    drawn = np.random.default_rng(0).permutation(drawn)[:MOST_DOTS]
    places, y = places[drawn] * (1, -1), y[drawn]
    pixels = EDGE + (SIDE - 2 * EDGE) * (places - places.min(axis=0)) / np.ptp(places, axis=0)
    classes = "".join(
        f'<path stroke="{colour}" d="'
        + "".join(f"M{across:.0f} {down:.0f}h0" for across, down in pixels[y == positive])
        + '"/>'
        for positive, colour in enumerate(CLASS_COLOURS)
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}" stroke-width="4" '
        f'stroke-linecap="round" stroke-opacity=".85">{classes}</svg>'
    )
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"

"""How often Explain reports a bend: on straight lines, and on curves."""

import numpy as np

from data.explaining.trust.review import Topic
from tests.ui.test_trust import bench_of, findings, outcomes

TABLES = 200
SHAPES = {  # from a standard normal u, to the feature and its part of the log-odds
    "straight": lambda u: (u, u),
    "straight, skewed": lambda u: (np.exp(u), np.exp(u) - 1.5),
    "square": lambda u: (u, u + (u**2 - 1) / 2),
    "log": lambda u: (np.exp(u), u),
}


def share_found(shape, rows):
    found = 0
    for seed in range(TABLES):
        random = np.random.default_rng(seed)
        u, a, b = random.normal(size=(3, rows))
        x, z = shape(u)
        table = {"x": x, "a": a + u / 2, "b": b, "y": outcomes(random, z + a / 2 + u / 4)}
        found += len(findings(bench_of(table), Topic.LINEARITY))
    return found / TABLES


if __name__ == "__main__":
    for name, shape in SHAPES.items():
        print(
            name, *(f"{rows:,} rows: {share_found(shape, rows):.1%}" for rows in (100, 500, 2_000))
        )

"""Each column's picture, against pandas. The ranges are taken from the labels on screen."""

import re

import numpy as np
import pandas as pd
import pytest

from data.modelling.breakdown import break_down
from data.modelling.cases import Cases

RANDOM = np.random.default_rng(0)
COLUMNS = {
    "spread": RANDOM.normal(4000, 800, 500),
    "tiny": RANDOM.normal(1e-9, 1e-12, 500),
    "years": RANDOM.integers(1990, 2020, 500).astype(float),
    "mostly zero": RANDOM.exponential(50, 500).round() * (RANDOM.random(500) < 0.1),
    "few": RANDOM.integers(1, 4, 500).astype(float),
    "levels": RANDOM.choice(["north", "south", "east"], 500),
    "many levels": RANDOM.choice(list("abcdefghijklmnop"), 500),
}


def rows_under(label, column, labels):
    if label == "(missing)":
        return column.isna()
    if "other levels" in label:
        return column.notna() & ~column.isin(labels)
    if column.dtype.kind != "f":
        return column == label
    numbers = [float(n) for n in re.findall(r"-?\d[\d.e+-]*", label.replace(",", ""))]
    if label.startswith("under"):
        return column < numbers[0]
    if label.endswith("or more"):
        return column >= numbers[0]
    return column.between(*numbers, inclusive="left") if numbers[1:] else column == numbers[0]


@pytest.mark.parametrize("name", COLUMNS)
@pytest.mark.parametrize("classes", [2, 4])
def test_each_bar_has_the_rows_and_the_shares_that_its_label_says(name, classes):
    random = np.random.default_rng(1)
    column = pd.Series(COLUMNS[name]).mask(random.random(500) < 0.05)
    rows = random.integers(0, 500, 700)  # as with counts, a row may be no case or several
    y = pd.Series(random.random(700) < 0.3 if classes == 2 else random.integers(0, classes, 700))
    groups = break_down(column, Cases(rows, y.to_numpy()), classes).groups
    cells, labels = column.iloc[rows].reset_index(drop=True), [group.label for group in groups]
    assert 4 <= len(groups) <= 8 and sum(group.cases for group in groups) == 700
    for group in groups:
        inside = y[rows_under(group.label, cells, labels)]
        shares = [(inside == code).mean() for code in range(classes)]
        assert (group.cases, group.shares) == (len(inside), pytest.approx(shares))
        assert len(group.label) <= 32

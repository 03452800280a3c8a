"""Seeded random tables in random dialects, and random damage to them."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from core import InputError
from data import read_table
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices

LABELS = ["red", "dark blue", "café", "a,b", 'say "hi"', "it's", "x;y", "None"]


def random_table(random):
    rows = random.integers(12, 60)
    columns = {}
    for index in range(random.integers(1, 6)):
        if random.random() < 0.6:
            values = random.normal(0, 10.0 ** random.integers(0, 5), rows).round(2)
            values[1:][random.random(rows - 1) < 0.1] = np.nan
            columns[f"measure {index}"] = values
        else:
            columns[f"kind {index}"] = random.choice(random.choice(LABELS, 3, replace=False), rows)
    return pd.DataFrame(columns | {"outcome": random.permutation(np.resize(["no", "yes"], rows))})


def save(frame, random):
    separator, decimal = random.choice(list(",;\t| ")), random.choice(list(".,"))
    grouped, missing = random.random() < 0.3, random.choice(["NA", "?", "#N/A", "N/A", ""])
    marks = str.maketrans(".,", ",." if decimal == "," else ".,")

    def cell(value):
        if not isinstance(value, float):
            return value
        if np.isnan(value):
            return missing or "NA" * (separator == " ")
        return format(value, ",.2f" if grouped else ".2f").translate(marks)

    line_end = random.choice(["\n", "\r\n", "\r"])
    out = io.StringIO(newline="")
    out.write(random.choice(["", "", f"Results{line_end}{line_end}"]))
    quoting = int(random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer = csv.writer(out, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([frame.columns, *([cell(v) for v in row] for row in frame.to_numpy())])
    return out.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@pytest.mark.parametrize("seed", range(120))
def test_a_table_comes_back_equal_from_any_dialect(seed):
    random = np.random.default_rng(seed)
    frame = random_table(random)
    pd.testing.assert_frame_equal(read_table(save(frame, random), "t.csv").frame, frame)


def mutate(raw, random):
    pieces = [b'"', b"'", b",", b";", b"\n", b"\t", b" ", b"\0", b"\xff", b"1e999", b"-", b"Total"]
    for _ in range(random.integers(1, 8)):
        at, span = random.integers(len(raw) + 1), random.choice([0, 1, 5, 60, 5000])
        raw = (
            raw[:at] + pieces[random.integers(len(pieces))] * random.integers(3) + raw[at + span :]
        )
    return raw


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_file_raises_nothing_but_input_error(seed):
    random = np.random.default_rng(seed)
    for _ in range(20):
        try:
            table = read_table(mutate(save(random_table(random), random), random), "t.csv")
            dataset = build_dataset(table, Choices())
        except InputError as error:
            assert str(error).endswith(".")
        else:
            assert len(table.lines) == len(table.frame) >= len(dataset.train.y) > 0

"""`read_table` beside plain `pandas.read_csv`: python -m tests.benchmarks.read"""

import io
import timeit
from functools import partial

import pandas as pd

from data import read_table
from tests.benchmarks.tables import mixed_csv


def with_pandas(raw):
    return pd.read_csv(io.BytesIO(raw))


if __name__ == "__main__":
    print("| Rows | MB | read_table | pandas | Ratio |")
    for rows in (1_000, 110_000, 1_100_000):
        raw = mixed_csv(rows)
        readers = (partial(read_table, raw, "table.csv"), partial(with_pandas, raw))
        ours, theirs = (min(timeit.repeat(reader, number=1, repeat=3)) for reader in readers)
        times = f"{ours:.3f} s | {theirs:.3f} s | {ours / theirs:.1f}"
        print(f"| {rows:,} | {len(raw) / 1e6:.1f} | {times} |")

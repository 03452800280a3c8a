"""Seeded tables of any size for the benchmarks: numbers, categories and a few missing cells."""

import io

import numpy as np
import pyarrow as pa
import pyarrow.csv


def mixed_csv(rows, numeric=8, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(numeric, rows))
    plan = random.choice(["basic", "plus", "family", "business"], rows)
    z = random.normal(size=numeric) @ X / 2 + (plan == "plus")
    columns = {
        f"measure_{index}": pa.array((values * 10.0 ** (index % 4)).round(5), mask=gaps)
        for index, (values, gaps) in enumerate(zip(X, random.random(X.shape) < 0.002, strict=True))
    }
    columns["plan"] = plan
    columns["region"] = random.choice(["north", "south", "east", "west", "islands"], rows)
    columns["churn"] = np.where(random.logistic(size=rows) < z, "yes", "no")
    options = pyarrow.csv.WriteOptions(quoting_style="none")
    pyarrow.csv.write_csv(pa.table(columns), out := io.BytesIO(), options)
    return out.getvalue()

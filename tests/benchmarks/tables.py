"""Seeded tables of any size for the benchmarks: numbers, categories and a few missing cells."""

import io

import numpy as np
import openpyxl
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
    return _as_csv(columns)


def _as_csv(columns):
    options = pyarrow.csv.WriteOptions(quoting_style="none")
    pyarrow.csv.write_csv(pa.table(columns), out := io.BytesIO(), options)
    return out.getvalue()


def wide_csv(rows, columns, classes=2, levels=0, seed=0):
    """Numbers that share a common factor, or else categories with so many levels."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(columns, rows)) + random.normal(size=rows) / 2
    z = random.normal(size=(classes, columns)) @ X / np.sqrt(columns)
    cells = X.round(2)
    if levels:
        ranks = X.argsort().argsort() * levels // rows
        cells = np.array([f"level {chr(97 + each % 26)}{each}" for each in range(levels)])[ranks]
    table = {f"x{index}": values for index, values in enumerate(cells)}
    table["outcome"] = np.char.add(
        "class ", (z + random.gumbel(size=z.shape)).argmax(0).astype(str)
    )
    return _as_csv(table)


def workbook_of(raw):
    table, book = pyarrow.csv.read_csv(io.BytesIO(raw)), openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(table.column_names)
    for row in table.to_pylist():
        sheet.append(list(row.values()))
    book.save(out := io.BytesIO())
    return out.getvalue()

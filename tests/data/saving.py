"""Seeded random tables, and the many ways in which one table can be saved."""

import csv
import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd

from data import ReadOptions, read_table

LABELS = ["red", "dark blue", "café", "a,b", 'say "hi"', "it's", "x;y", "None", "Average"]


def read(source, **options):
    raw = source if isinstance(source, bytes) else source.encode()
    return read_table(raw, "table.csv", ReadOptions(**options))


def workbook(edit=None, **sheets):
    """`edit` is given the last sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(sheet)
    book.save(out := io.BytesIO())
    return out.getvalue()


def zipped(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def random_table(random):
    """A column whose name ends in % is saved with percent signs."""
    rows = random.integers(12, 60)
    columns = {}
    for index in range(random.integers(1, 6)):
        if random.random() < 0.6:
            values = random.normal(0, 10.0 ** random.integers(0, 5), rows)
            values = values.round(random.choice([2, 2, 3]))
            values[1:][random.random(rows - 1) < 0.1] = np.nan
            values[0] = 0.5  # which shows the decimal mark
            columns[f"measure {index}{random.choice(['', '', ' %'])}"] = values
        else:
            columns[f"kind {index}"] = random.choice(random.choice(LABELS, 3, replace=False), rows)
    return pd.DataFrame(columns | {"outcome": random.permutation(np.resize(["no", "yes"], rows))})


def save(frame, random):
    raw = as_workbook(frame, random) if random.random() < 0.25 else as_text(frame, random)
    packing = random.choice(["none", "none", "zip", "gz"])
    if packing == "zip":
        return zipped({"data/table": raw, "__MACOSX/data/._table": b"\0", "README.txt": "Hello"})
    return gzip.compress(raw) if packing == "gz" else raw


def as_text(frame, random):
    separator, decimal = random.choice(list(",;\t| ")), random.choice(list(".,"))
    grouped, missing = random.random() < 0.3, random.choice(["NA", "?", "#N/A", "N/A", "-", ""])
    marks = str.maketrans(".,", ",." if decimal == "," else ".,")

    def cell(value, name):
        if not isinstance(value, float):
            return value
        if np.isnan(value):
            return missing or ("NA" if separator == " " else "")
        digits = format(value, "," if grouped else "").translate(marks)
        return f"{digits}%" if name.endswith("%") else digits

    line_end = random.choice(["\n", "\r\n", "\r"])
    out = io.StringIO(newline="")
    out.write(random.choice(["", "", f"Results{line_end}{line_end}"]))
    quoting = int(random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer = csv.writer(out, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([frame.columns, *(map(cell, row, frame.columns) for row in frame.to_numpy())])
    return out.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def as_workbook(frame, random):
    """Some of its numbers are typed as text, with a decimal comma."""

    def cell(value, name):
        if not isinstance(value, float) or np.isnan(value):
            return value if isinstance(value, str) else None
        if name.endswith("%"):
            return round(value / 100, 5)
        is_text = random.random() < 0.2 and round(value, 2) == value
        return f"{value:.2f}".replace(".", ",") if is_text else value

    def show_percent(sheet):
        for name, cells in zip(frame, sheet.columns, strict=True):
            for each in cells if name.endswith("%") else ():
                each.number_format = "0.0%"

    rows = [list(frame), *(list(map(cell, row, frame.columns)) for row in frame.to_numpy())]
    cover = {"About": [["Read me"]]} if random.random() < 0.3 else {}
    title = [["Results"], []] if random.random() < 0.3 else []
    return workbook(show_percent, **cover, Data=title + rows)

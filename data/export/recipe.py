"""The cleaned table and a script that repeats the training on it, outside the app."""

import io
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import core
from core import Column, Settings
from core.arrays import Floats, Indices
from data.modelling.dataset import Dataset
from data.modelling.question import Question

from .scoring import append_columns
from .script import training_script
from .spreadsheet import to_csv


def features_as_table(columns: tuple[Column, ...], X: Floats) -> pd.DataFrame:
    """With the levels' names in place of their numbers."""
    cells: dict[str, Any] = {}
    for column, values in zip(columns, X.T, strict=True):
        cells[column.name] = values
        if column.levels is not None:
            codes = np.nan_to_num(values, nan=-1).astype(int)
            cells[column.name] = pd.Categorical.from_codes(codes, pd.Index(column.levels))
    return pd.DataFrame(cells)


def rows_as_table(columns: tuple[Column, ...], X: Floats, about: dict[str, Any]) -> pd.DataFrame:
    """The columns that are `about` the rows, and then their features."""
    table = append_columns(features_as_table(columns, X), about)
    return table[[*table.columns[-len(about) :], *table.columns[: -len(about)]]]


def cleaned_table(dataset: Dataset) -> pd.DataFrame:
    """The training rows, then the test rows."""
    parts = dataset.parts
    X = np.vstack([part.X for part in parts.values()])
    labels = np.concatenate([part.y for part in parts.values()]).astype(int)
    split = np.repeat(list(parts), [len(part.y) for part in parts.values()])
    lines = np.concatenate([part.lines for part in parts.values()])
    added = {
        "line": np.where(lines > 0, lines, np.nan),  # a point that was added by hand has none
        **_label_column(dataset.question, labels),
        "split": split,
    }
    return append_columns(features_as_table(dataset.columns, X), added)


def _label_column(question: Question, labels: Indices) -> dict[str, Any]:
    if question.is_multiclass:
        return {f"{question.target} (class)": np.array(question.class_names, object)[labels]}
    return {f"{question.target} is {question.class_names[1]}": labels}


def recipe_archive(dataset: Dataset, settings: Settings) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        files.writestr("table.csv", to_csv(cleaned_table(dataset)))
        files.writestr("train.py", training_script(dataset, settings))
        # With the engine beside it, the script needs no installation and outlasts new releases.
        files.writestr("logit_playground/__init__.py", "")
        engine = Path(core.__file__).parent
        for source in sorted(engine.rglob("*.py")):
            files.write(source, f"logit_playground/core/{source.relative_to(engine).as_posix()}")
    return archive.getvalue()

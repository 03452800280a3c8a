"""Small tables, from their text to their coefficients."""

import pandas as pd

from core import Settings, train
from data import ReadOptions, read_table
from data.explaining.coefficients import explain
from data.explaining.study import complete_rows, study
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices


def table_of(source, kinds=()):
    """`source` is a path, CSV text, or anything that makes a DataFrame."""
    if not isinstance(source, str) and not hasattr(source, "read_bytes"):
        source = pd.DataFrame(source).to_csv(index=False)
    raw = source.encode() if isinstance(source, str) else source.read_bytes()
    return read_table(raw, "t.csv", ReadOptions(kinds=kinds))


def coefficients_of(source, kinds=(), **choices):
    dataset = build_dataset(table_of(source, kinds), complete_rows(Choices(**choices)))
    run = train(dataset.train.X, dataset.train.y, Settings(solver="newton"), dataset.columns)
    return explain(study(run.model, dataset))


def estimate(coefficients, term):
    """The coefficient and its standard error."""
    return tuple(coefficients.table.set_index("term").loc[term, ["coefficient", "standard error"]])

"""The cleaned table and a script that repeats the training on it, outside the app."""

import io
import zipfile
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import core
from core import Column, Settings
from core.arrays import Floats
from core.losses import LOG_LOSS
from core.solvers import SOLVERS
from data.modelling.dataset import Dataset

from .scoring import append_columns
from .spreadsheet import to_csv

# Users' text enters the script only through ascii(), as a string literal, and never in a comment.
SCRIPT = '''\
"""Repeats a Logit Playground fit. Unzip everything, and run it with NumPy 2 and pandas."""

import warnings
from pathlib import Path

import pandas as pd

from logit_playground.core import Column, Settings, encode, train
from logit_playground.core.diagnosis import diagnose

TARGET, POSITIVE = {target}, {positive}
COLUMNS = [
{columns}
]
SETTINGS = Settings({settings})

# The table holds the features in the order above, then each row's line in the source file, its
# label (1 is positive) and its part of the split.
table = pd.read_csv(Path(__file__).with_name("table.csv"), dtype=str, keep_default_na=False)
cells = {{}}
for position, column in enumerate(COLUMNS):
    # An apostrophe was put before anything that a spreadsheet would run as a formula.
    text = table.iloc[:, position].str.replace(r"^'|([;\\t])'(?=[ ']*[-=+@])", r"\\1", regex=True)
    cells[column.name] = [cell or None for cell in text]
X = encode(cells, COLUMNS)
y = table.iloc[:, -2].astype(int).to_numpy()
training = (table.iloc[:, -1] == "train").to_numpy()

run = train(X[training], y[training], SETTINGS, COLUMNS)
model = run.model
probabilities = model.predict_proba(X)

results = table.iloc[:, -3:].set_axis(["line", "label", "split"], axis=1)
results = results.assign(probability=probabilities)
results = results.sort_values("line", key=pd.to_numeric, kind="stable")
results.to_csv(Path(__file__).with_name("probabilities.csv"), index=False)

finding = diagnose(run).finding
print(f"Predicting {{TARGET!a}} = {{POSITIVE!a}}: {{finding}} after {{run.steps}} steps")
print(f"The model of the {{training.sum()}} training rows, with missing cells filled:")
print(f"{{model.intercept:14.6g}}  intercept")
for name, coefficient in zip(model.term_names, model.coefficients):
    print(f"{{coefficient:14.6g}}  {{name!a}}")
print("probabilities.csv has each row's probability, beside its line in the source file.")
'''

SCIKIT_LEARN = """

def compare_with_scikit_learn():
    # The optimum of the same cost, on the same filled and encoded terms
    if run.best is None:
        return "The classes are separated, so there is no optimum to compare with scikit-learn's."
    try:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression
    except ImportError:
        return "Install scikit-learn to compare with it."
    terms = model.preparation.transform(X)[model.preparation.penalised].T{unscale}
    peer = LogisticRegression({arguments})
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        warnings.simplefilter("error", ConvergenceWarning)
        try:
            peer.fit(terms[training], y[training])
        except ConvergenceWarning:
            return "scikit-learn's solver did not converge here, so there is nothing to compare."
    gaps = peer.predict_proba(terms[training])[:, 1] - run.best.predict_proba(X[training])
    return f"Largest difference from scikit-learn at the optimum: {{abs(gaps).max():.1e}}"


print(compare_with_scikit_learn())
"""


def features_as_table(columns: tuple[Column, ...], X: Floats) -> pd.DataFrame:
    """With the levels' names in place of their numbers."""
    cells: dict[str, Any] = {}
    for column, values in zip(columns, X.T, strict=True):
        cells[column.name] = values
        if column.levels is not None:
            codes = np.nan_to_num(values, nan=-1).astype(int)
            cells[column.name] = pd.Categorical.from_codes(codes, pd.Index(column.levels))
    return pd.DataFrame(cells)


def cleaned_table(dataset: Dataset) -> pd.DataFrame:
    """The training rows, then the test rows."""
    parts = dataset.parts
    X = np.vstack([part.X for part in parts.values()])
    question = dataset.question
    labels = np.concatenate([part.y for part in parts.values()]).astype(int)
    split = np.repeat(list(parts), [len(part.y) for part in parts.values()])
    lines = np.concatenate([part.lines for part in parts.values()])
    added = {
        "line": np.where(lines > 0, lines, np.nan),  # a point that was added by hand has none
        f"{question.target} is {question.class_names[1]}": labels,
        "split": split,
    }
    return append_columns(features_as_table(dataset.columns, X), added)


def training_script(dataset: Dataset, settings: Settings) -> str:
    changed = [f.name for f in fields(settings) if getattr(settings, f.name) != f.default]
    return SCRIPT.format(
        target=ascii(dataset.question.target),
        positive=ascii(dataset.question.class_names[1]),
        columns="\n".join(f"    {_column_source(column)}," for column in dataset.columns),
        settings=", ".join(f"{name}={getattr(settings, name)!a}" for name in changed),
    ) + _scikit_learn(settings, len(dataset.train.y))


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


def _column_source(column: Column) -> str:
    levels = "" if column.levels is None else f", levels={column.levels!a}"
    return f"Column({column.name!a}{levels}{'' if column.pool_rare else ', pool_rare=False'})"


def _scikit_learn(settings: Settings, rows: int) -> str:
    if settings.loss != LOG_LOSS.name or SOLVERS[settings.solver].own_cost:
        return "\n# scikit-learn has no equivalent of this fit.\n"
    penalty = settings.l1 + settings.l2
    arguments = [f"C=1 / ({rows} * {penalty!r})" if penalty else 'C=float("inf")']
    if settings.l1:
        arguments += [f"l1_ratio={settings.l1 / penalty!r}", 'solver="saga"']
    else:
        arguments.append('solver="newton-cg"')
    if settings.balanced:
        arguments.append('class_weight="balanced"')
    if not settings.intercept:
        arguments.append("fit_intercept=False")
    unscale = " * model.preparation.scale[model.preparation.penalised]"
    return SCIKIT_LEARN.format(
        unscale=unscale if penalty and not settings.standardize else "",
        arguments=", ".join([*arguments, "tol=1e-10", "max_iter=2_000"]),
    )

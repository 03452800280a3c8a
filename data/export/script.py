"""The Python script that repeats a fit. It reads the table that `recipe.py` puts beside it."""

from dataclasses import fields
from typing import NamedTuple

import pandas as pd

from core import Column, Settings
from core.losses import LOG_LOSS
from core.solvers import SOLVERS
from data.modelling.dataset import Dataset
from data.modelling.question import Question

from .scoring import probability_heading
from .spreadsheet import guarded

# Users' text enters the script only through ascii(), as a string literal, and never in a comment.
SCRIPT = '''\
"""Repeats a Logit Playground fit. Unzip everything, and run it with NumPy 2 and pandas."""

import warnings
from pathlib import Path

import pandas as pd

from logit_playground.core import Column, Settings, encode, train
from logit_playground.core.diagnosis import diagnose

{parts.names}
COLUMNS = [
{columns}
]
SETTINGS = Settings({settings})


def as_written(cells):
    # An apostrophe was put before anything that a spreadsheet would run as a formula.
    text = cells.str.replace(r"^'|([;\\t])'(?=[ ']*[-=+@])", r"\\1", regex=True)
    return [cell or None for cell in text]


# The table holds the features in the order above, then each row's line in the source file, its
# label and its part of the split.
table = pd.read_csv(Path(__file__).with_name("table.csv"), dtype=str, keep_default_na=False)
cells = {{column.name: as_written(table.iloc[:, place]) for place, column in enumerate(COLUMNS)}}
X = encode(cells, COLUMNS)
y = {parts.labels}
training = (table.iloc[:, -1] == "train").to_numpy()

run = train(X[training], y[training], SETTINGS, COLUMNS)
model = run.model
probabilities = model.predict_proba(X)

results = table.iloc[:, -3:].set_axis(["line", "label", "split"], axis=1)
{parts.add_probabilities}
results = results.sort_values("line", key=pd.to_numeric, kind="stable")
results.to_csv(Path(__file__).with_name("probabilities.csv"), index=False)

finding = diagnose(run).finding
print(f"Predicting {parts.question}: {{finding}} after {{run.steps}} steps")
print(f"The model of the {{training.sum()}} training rows, with missing cells filled:")
{parts.print_model}
'''

PRINT_ONE_SCORE = """\
print(f"{model.intercept:14.6g}  intercept")
for name, coefficient in zip(model.term_names, model.coefficients):
    print(f"{coefficient:14.6g}  {name!a}")
print("probabilities.csv has each row's probability, beside its line in the source file.")"""

PRINT_EACH_SCORE = """\
for label, intercept, coefficients in zip(CLASSES, model.intercept, model.coefficients):
    print(f"The score of {label!a}:")
    print(f"{intercept:14.6g}  intercept")
    for name, coefficient in zip(model.term_names, coefficients):
        print(f"{coefficient:14.6g}  {name!a}")
print("probabilities.csv has each row's probabilities, beside its line in the source file.")"""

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
    gaps = peer.predict_proba(terms[training]){of_classes} - run.best.predict_proba(X[training])
    return f"Largest difference from scikit-learn at the optimum: {{abs(gaps).max():.1e}}"


print(compare_with_scikit_learn())
"""


class _Parts(NamedTuple):
    """The code that differs between two classes and several."""

    names: str
    labels: str
    add_probabilities: str
    question: str
    print_model: str
    of_classes: str  # picks, from scikit-learn's probabilities, those that the model gives


def _for_two_classes(question: Question) -> _Parts:
    return _Parts(
        f"TARGET, POSITIVE = {question.target!a}, {question.class_names[1]!a}",
        "table.iloc[:, -2].astype(int).to_numpy()  # 1 is positive",
        "results = results.assign(probability=probabilities)",
        "{TARGET!a} = {POSITIVE!a}",
        PRINT_ONE_SCORE,
        "[:, 1]",
    )


def _for_several_classes(question: Question) -> _Parts:
    headings = guarded(pd.Series(list(map(probability_heading, question.class_names)))).tolist()
    return _Parts(
        f"TARGET = {question.target!a}\nCLASSES = {question.class_names!a}\n"
        f"HEADINGS = {headings!a}",
        "pd.Index(CLASSES).get_indexer(as_written(table.iloc[:, -2]))  # positions in CLASSES",
        "results[HEADINGS] = probabilities",
        "{TARGET!a}, which has {len(CLASSES)} classes",
        PRINT_EACH_SCORE,
        "",
    )


def training_script(dataset: Dataset, settings: Settings) -> str:
    question = dataset.question
    parts = _for_several_classes(question) if question.is_multiclass else _for_two_classes(question)
    return SCRIPT.format(
        parts=parts,
        columns="\n".join(f"    {_column_source(column)}," for column in dataset.columns),
        settings=", ".join(_changed_arguments(settings)),
    ) + _scikit_learn(settings, len(dataset.train.y), parts.of_classes)


def _column_source(column: Column) -> str:
    return f"Column({', '.join([ascii(column.name), *_changed_arguments(column)[1:]])})"


def _changed_arguments(record: Column | Settings) -> list[str]:
    values = ((field, getattr(record, field.name)) for field in fields(record))
    return [f"{field.name}={value!a}" for field, value in values if value != field.default]


def _scikit_learn(settings: Settings, rows: int, of_classes: str) -> str:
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
        of_classes=of_classes,
        arguments=", ".join([*arguments, "tol=1e-10", "max_iter=2_000"]),
    )

"""The coefficients as a table in the file's own units, and as a sentence for each feature."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from core import Inference, Model
from core.arrays import Floats, Progress
from core.prepare.outliers import usual_deviation
from core.prepare.terms import Levels
from data.modelling.dataset import Dataset
from data.phrases import listed, quoted

from .study import RowsUsed, Study
from .units import usual_unit


class Coefficients(NamedTuple):
    table: pd.DataFrame  # one row for each weight, with the statistics where they are valid
    inference: Inference | None
    used: RowsUsed
    references: dict[str, str]  # each category's reference level
    typical_changes: Floats  # for each weight: one standard deviation, or 1 for a level
    sentences: list[str]


def explain(study: Study, progress: Progress | None = None) -> Coefficients:
    dataset, model, inference = study.dataset, study.model, study.inference
    inference = inference and inference.reporting_to(progress)
    preparation, terms, X = model.preparation, model.preparation.terms, dataset.train.X
    values = inference.coefficients if inference else (preparation.to_units @ model.weights).T
    table = pd.DataFrame({"term": preparation.names})
    if model.is_softmax:
        first, *others = dataset.question.class_names
        values = values if inference else values[1:] - values[0]
        rivals = pd.DataFrame({"class": [f"{other} against {first}" for other in others]})
        table = rivals.merge(table, how="cross")[["term", "class"]]
    table["coefficient"] = values = values.ravel()
    with np.errstate(over="ignore"):
        if inference:
            table["standard error"] = inference.standard_errors.ravel()
            if not inference.profile:  # its p-values do not come from z
                table["z"] = inference.z.ravel()
            table["p-value"] = inference.p_values.ravel()
            table[["95% low", "95% high"]] = inference.confidence_intervals().reshape(-1, 2)
        table["odds ratio"] = np.exp(values)
        if inference:
            table[["odds ratio low", "odds ratio high"]] = np.exp(table[["95% low", "95% high"]])
    references = {
        terms.columns[c.column].name: terms.level_name(c, c.kept[:1]) for c in terms.categories
    }
    is_number = [bool(source) and source[0] in terms.numeric for source in preparation.sources]
    changes = np.where(is_number, 1 / np.diag(preparation.to_units), 1.0)
    for weight, source in enumerate(preparation.sources):
        if is_number[weight] and len(source) == 1:
            changes[weight] = usual_deviation(X[:, source[0]], changes[weight])
    sentences = [] if model.is_softmax else _sentences(model, table.assign(change=changes), dataset)
    return Coefficients(table, inference, study.used, references, changes, sentences)


def for_download(coefficients: Coefficients, model: str) -> pd.DataFrame:
    """Every row says what it is of, so that the file stays one plain table."""
    used = coefficients.used
    about = {"N": used.cases, "events": used.events, "rows left out": sum(used.left_out.values())}
    if used.subjects is not None:
        about["subjects (cluster-robust errors)"] = used.subjects
    kind = "classes" if used.events is None else "an event is"
    described = f"all complete rows; {model}; {kind}: {used.outcomes}"
    return with_reference_rows(coefficients).assign(**about, model=described)


def with_reference_rows(coefficients: Coefficients) -> pd.DataFrame:
    names = [f"{name} = {level} (reference)" for name, level in coefficients.references.items()]
    references = pd.DataFrame({"term": names, "coefficient": 0.0, "odds ratio": 1.0})
    return (
        pd.concat([coefficients.table, references], ignore_index=True)
        if names
        else coefficients.table
    )


def _sentences(model: Model, table: pd.DataFrame, dataset: Dataset) -> list[str]:
    categories = {category.column: category for category in model.preparation.terms.categories}
    weights_of: dict[int, list[int]] = {index: [] for index in range(len(model.columns))}
    for weight, source in enumerate(model.preparation.sources):
        for index in set(source):
            weights_of[index].append(weight)
    sentences = []
    for index, column in enumerate(model.columns):
        rows, name = table.iloc[weights_of[index]], quoted(column.name)
        odds = f"the odds that {dataset.question.event}"
        if rows["coefficient"].isna().all():
            sentences.append(f"{name} adds nothing to the other features, and was dropped.")
        elif not rows["coefficient"].any():
            sentences.append(f"{name} has no weight in this model.")
        elif index in categories:
            sentences.append(_about_levels(model, categories[index], rows, odds))
        elif len(rows) > 1:
            sentences.append(
                f"{name} is used in {len(rows)} terms, so no single odds ratio describes it."
            )
        else:
            unit = usual_unit(dataset.train.X[:, index])
            ratio = _times(rows["coefficient"].iloc[0] * unit.size)
            doubt = " This may be due to chance." if _is_doubtful(rows, 0) else ""
            sentences.append(f"Where {name} is {unit.words}, {odds} are {ratio} as high.{doubt}")
    return sentences


def _about_levels(model: Model, category: Levels, rows: pd.DataFrame, odds: str) -> str:
    terms = model.preparation.terms
    parts = [
        f"{_times(slope)} as high for {quoted(terms.level_name(category, group))}"
        + (" (this may be due to chance)" if _is_doubtful(rows, position) else "")
        for position, (group, slope) in enumerate(
            zip(category.groups, rows["coefficient"], strict=True)
        )
        if not np.isnan(slope)
    ]
    name, reference = (
        terms.columns[category.column].name,
        terms.level_name(category, category.kept[:1]),
    )
    return (
        f"Compared with rows where {quoted(name)} is {quoted(reference)}, {odds} are "
        f"{listed(parts, len(parts))}."
    )


def _times(log_ratio: float) -> str:
    return f"{np.exp(np.clip(log_ratio, -700, 700)):,.3g} times"


def _is_doubtful(rows: pd.DataFrame, position: int) -> bool:
    return "p-value" in rows and bool(rows["p-value"].iloc[position] > 0.05)

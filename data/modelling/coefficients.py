"""The coefficients as a table in the file's own units, and as a sentence for each feature."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from core import Inference, InputError, Model, infer
from core.arrays import Floats
from core.terms import Levels
from data.phrases import listed, quoted

from .dataset import Dataset


class Coefficients(NamedTuple):
    table: pd.DataFrame  # one row for each weight, with the statistics where they are valid
    inference: Inference | None
    why_no_inference: str
    references: dict[str, str]  # each category's reference level
    typical_changes: Floats  # for each weight: one standard deviation, or 1 for a level
    sentences: list[str]


def explain(model: Model, dataset: Dataset) -> Coefficients:
    preparation, terms = model.preparation, model.preparation.terms
    try:
        inference, why_not = infer(model, dataset.train.X, dataset.train.y), ""
    except InputError as error:
        inference, why_not = None, str(error)
    values = inference.coefficients if inference else preparation.to_units @ model.weights
    table = pd.DataFrame({"term": preparation.names, "coefficient": values})
    with np.errstate(over="ignore"):
        if inference:
            table["standard error"], table["z"] = inference.standard_errors, inference.z
            table["p-value"] = inference.p_values
            table[["95% low", "95% high"]] = inference.confidence_intervals()
        table["odds ratio"] = np.exp(values)
        if inference:
            table[["odds ratio low", "odds ratio high"]] = np.exp(inference.confidence_intervals())
    references = {
        terms.columns[c.column].name: terms.level_name(c, c.kept[:1]) for c in terms.categories
    }
    is_number = [bool(source) and source[0] in terms.numeric for source in preparation.sources]
    changes = np.where(is_number, 1 / np.diag(preparation.to_units), 1.0)
    sentences = _sentences(model, table.assign(change=changes), dataset.question.class_names[1])
    return Coefficients(table, inference, why_not, references, changes, sentences)


def with_reference_rows(coefficients: Coefficients) -> pd.DataFrame:
    names = [f"{name} = {level} (reference)" for name, level in coefficients.references.items()]
    references = pd.DataFrame({"term": names, "coefficient": 0.0, "odds ratio": 1.0})
    return (
        pd.concat([coefficients.table, references], ignore_index=True)
        if names
        else coefficients.table
    )


def _sentences(model: Model, table: pd.DataFrame, positive: str) -> list[str]:
    categories = {category.column: category for category in model.preparation.terms.categories}
    weights_of: dict[int, list[int]] = {index: [] for index in range(len(model.columns))}
    for weight, source in enumerate(model.preparation.sources):
        for index in set(source):
            weights_of[index].append(weight)
    sentences = []
    for index, column in enumerate(model.columns):
        rows, name = table.iloc[weights_of[index]], quoted(column.name)
        odds = f"the odds of {quoted(positive)}"
        if rows["coefficient"].isna().all():
            sentences.append(f"{name} adds nothing to the other features, and was dropped.")
        elif not rows["coefficient"].any():
            sentences.append(f"{name} has no weight in this model.")
        elif index in categories:
            sentences.append(_about_levels(model, categories[index], rows, odds))
        elif len(rows) > 1:
            sentences.append(
                f"{name} enters through {len(rows)} terms, so no one number describes it."
            )
        else:
            slope, change = rows["coefficient"].iloc[0], float(f"{rows['change'].iloc[0]:.1g}")
            doubt = "; the data do not rule out no association" * _is_doubtful(rows, 0)
            sentences.append(
                f"{name} higher by {change:,g} goes with {_times(slope * change)} {odds}{doubt}."
            )
    return sentences


def _about_levels(model: Model, category: Levels, rows: pd.DataFrame, odds: str) -> str:
    terms = model.preparation.terms
    parts = [
        f"{_times(slope)} as high for {quoted(terms.level_name(category, group))}"
        + " (uncertain)" * _is_doubtful(rows, position)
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
        f"Beside rows where {quoted(name)} is {quoted(reference)}, {odds} are "
        f"{listed(parts, len(parts))}."
    )


def _times(log_ratio: float) -> str:
    return f"{np.exp(np.clip(log_ratio, -700, 700)):,.3g} times"


def _is_doubtful(rows: pd.DataFrame, position: int) -> bool:
    return "p-value" in rows and bool(rows["p-value"].iloc[position] > 0.05)

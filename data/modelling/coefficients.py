"""The coefficients as a table in the file's own units, and as a sentence for each feature."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from core import Inference, InputError, Model, infer
from core.arrays import Floats, Progress
from core.prepare.outliers import usual_deviation
from core.prepare.terms import Levels
from data.phrases import counted, listed, quoted

from .dataset import Dataset
from .question import Choices

UNANSWERED = "It is not yet known whether each row is one case."


class RowsUsed(NamedTuple):
    cases: int
    events: int
    positive: str
    subjects: int | None
    left_out: dict[str, int]  # the number for each reason

    @property
    def sentence(self) -> str:
        subjects = "" if self.subjects is None else f" from {counted(self.subjects, 'subject')}"
        reasons = [f"{count:,} {why}" for why, count in self.left_out.items() if count]
        return (
            f"N = {counted(self.cases, 'case')}{subjects}, with {counted(self.events, 'event')} "
            f"({self.positive}). Left out: {listed(reasons, len(reasons)) or 'no rows'}. "
            "No rows are held back for testing, and no cell is filled."
        )


class Coefficients(NamedTuple):
    table: pd.DataFrame  # one row for each weight, with the statistics where they are valid
    inference: Inference | None
    why_no_inference: str
    used: RowsUsed
    references: dict[str, str]  # each category's reference level
    typical_changes: Floats  # for each weight: one standard deviation, or 1 for a level
    sentences: list[str]


def complete_rows(choices: Choices) -> Choices:
    """Tests hold only for rows that were really observed, and a split would waste some."""
    return replace(choices, split="none", drop_missing=True, added=())


def explain(model: Model, dataset: Dataset, progress: Progress | None = None) -> Coefficients:
    """`model` was trained on `dataset`, which was built for `complete_rows`."""
    if dataset.choices != complete_rows(dataset.choices):
        raise ValueError("Coefficients must come from all complete rows.")
    preparation, terms = model.preparation, model.preparation.terms
    (X, y, _), subjects = dataset.train, dataset.subjects(dataset.train)
    inference, why_not = None, UNANSWERED
    if not dataset.question.suspicion:
        try:
            inference, why_not = infer(model, X, y, subjects, progress), ""
        except InputError as error:
            why_not = str(error)
    values = inference.coefficients if inference else preparation.to_units @ model.weights
    table = pd.DataFrame({"term": preparation.names, "coefficient": values})
    with np.errstate(over="ignore"):
        if inference:
            table["standard error"] = inference.standard_errors
            if not inference.profile:  # its p-values do not come from z
                table["z"] = inference.z
            table["p-value"] = inference.p_values
            table[["95% low", "95% high"]] = inference.confidence_intervals()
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
    sentences = _sentences(model, table.assign(change=changes), dataset)
    return Coefficients(table, inference, why_not, _used(dataset), references, changes, sentences)


def _used(dataset: Dataset) -> RowsUsed:
    question, subjects = dataset.question, dataset.subjects(dataset.train)
    return RowsUsed(
        cases=dataset.row_count,
        events=int(dataset.train.y.sum()),
        positive=question.event,
        subjects=None if subjects is None else len(np.unique(subjects)),
        left_out={
            "with a missing feature": dataset.incomplete_rows,
            "with no outcome": len(dataset.lines_without_target),
            "removed by hand": dataset.removed_rows,
        },
    )


def for_download(coefficients: Coefficients, model: str) -> pd.DataFrame:
    """Every row says what it is of, so that the file stays one plain table."""
    used = coefficients.used
    about = {"N": used.cases, "events": used.events, "rows left out": sum(used.left_out.values())}
    if used.subjects is not None:
        about["subjects (cluster-robust errors)"] = used.subjects
    described = f"all complete rows; {model}; an event is: {used.positive}"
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
            words, change = _a_rise(dataset.train.X[:, index], rows["change"].iloc[0])
            ratio = _times(rows["coefficient"].iloc[0] * change)
            doubt = " This may be due to chance." if _is_doubtful(rows, 0) else ""
            sentences.append(f"Where {name} is {words}, {odds} are {ratio} as high.{doubt}")
    return sentences


def _a_rise(cells: Floats, deviation: float) -> tuple[str, float]:
    """A change that the feature can really make, in words and as a number."""
    low, high = cells.min(), cells.max()
    if ((cells == low) | (cells == high)).all():
        return f"{high:g} rather than {low:g}", high - low
    change = float(f"{deviation:.1g}")
    change = change if (cells % 1).any() else max(change, 1.0)
    return f"higher by {change:,g}", change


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

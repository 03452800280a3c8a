"""The coefficients as a table in the file's own units, with every digit."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from core import Inference
from core.arrays import Progress

from .study import RowsUsed, Study


class Coefficients(NamedTuple):
    table: pd.DataFrame  # one row for each weight, with the statistics where they are valid
    inference: Inference | None
    used: RowsUsed
    references: dict[str, str]  # each category's reference level


def explain(study: Study, progress: Progress | None = None) -> Coefficients:
    dataset, model, inference = study.dataset, study.model, study.inference
    inference = inference and inference.reporting_to(progress)
    preparation, terms = model.preparation, model.preparation.terms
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
    return Coefficients(table, inference, study.used, references)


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

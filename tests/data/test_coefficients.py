"""The coefficient table, on all complete rows."""

import numpy as np

from data.modelling.coefficients import explain, with_reference_rows
from tests.data.customers import customers, fitted


def test_coefficients_name_their_references_and_speak_of_association():
    dataset = customers()
    model = fitted(dataset)
    coefficients = explain(model, dataset)
    assert "Plan = basic (reference)" in with_reference_rows(coefficients)["term"].tolist()
    ratio = np.exp(10 * model.coefficients[0])
    assert (
        coefficients.sentences[0]
        == f"“Age” higher by 10 goes with {ratio:.3g} times the odds of “yes”."
    )
    assert len(coefficients.sentences) == 3

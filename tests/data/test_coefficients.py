"""The coefficient table, on all complete rows."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from data.explaining.coefficients import explain, for_download
from data.explaining.study import study
from data.modelling.checks import costly_feature_checks
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices
from tests.data.customers import customers, fitted
from tests.data.tables import coefficients_of, table_of


def with_gaps(seed, shares=(0.2, 0.02, 0.02, 0.03)):
    random = np.random.default_rng(seed)
    a = random.normal(50, 10, 400).round(1)
    frame = pd.DataFrame({"a": a, "b": (a + random.normal(0, 5, 400)).round(1)})
    frame["c"] = random.choice(["p", "q", "r"], 400)
    frame["y"] = 1.0 * (random.logistic(size=400) < (a - 50) / 8)
    return frame.mask(random.random(frame.shape) < shares)


@pytest.mark.parametrize("seed", range(8))
def test_the_table_is_that_of_the_complete_rows_and_says_so_whatever_the_split(seed):
    frame = with_gaps(seed)
    split = {"split": ["stratified", "ordered"][seed % 2], "split_seed": seed, "test_share": 0.5}
    ours, theirs = coefficients_of(frame, **split), smf.logit("y ~ a + b + c", frame).fit(disp=0)
    order = ["Intercept", "a", "b", "c[T.q]", "c[T.r]"]
    wanted = pd.concat([theirs.params, theirs.bse, theirs.pvalues, theirs.conf_int()], axis=1)
    shown = ours.table[["coefficient", "standard error", "p-value", "95% low", "95% high"]]
    assert shown.to_numpy() == pytest.approx(wanted.loc[order].to_numpy(), rel=1e-5)
    complete = frame.dropna()
    stated = for_download(ours, "log-loss")[["N", "events", "rows left out"]].drop_duplicates()
    assert stated.to_numpy().tolist() == [[len(complete), complete.y.sum(), 400 - len(complete)]]
    assert f"N = {len(complete)} cases, with {complete.y.sum():.0f} events" in ours.used.sentence
    assert f"{frame.y.isna().sum()} with no outcome" in ours.used.sentence


def test_there_is_no_table_for_split_or_filled_rows():
    dataset = customers()
    with pytest.raises(ValueError, match="all complete rows"):
        explain(study(fitted(dataset), dataset))


def test_points_added_by_hand_are_not_observations():
    frame, both = with_gaps(0), {"features": ("a", "b")}
    edited = coefficients_of(frame, added=((0, 0, 1),), **both)
    assert edited.table.equals(coefficients_of(frame, **both).table)


@pytest.mark.parametrize("together", [False, True])
def test_a_feature_that_costs_many_rows_is_named_and_leaving_it_out_wins_them_back(together):
    frame = with_gaps(1)
    frame["b"] = frame["b"].mask(frame["a"].isna() & together)
    (check,) = costly_feature_checks(build_dataset(table_of(frame), Choices()))
    (remedy,) = check.remedies.values()
    won = coefficients_of(frame, **remedy).used.cases - coefficients_of(frame).used.cases
    assert check.text.startswith(f"{won} of the") and won > 50
    assert check.text.endswith("“a” or “b”." if together else "no “a”.")

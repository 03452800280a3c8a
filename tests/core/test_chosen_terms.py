"""Logs, squares and interactions of chosen columns, against statsmodels's formulas."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from patsy import dmatrix

from core import Column, InputError, Settings, dump_model, infer, load_model, train
from core.equation import write_out
from core.separation import redundant_terms

EXACT = Settings(solver="newton", steps=100)
PLAIN = (Column("a"), Column("b"), Column("c", ("p", "q", "r")), Column("d", ("u", "v")))
CASES = {
    "a*b + C(c) + C(d)": {"a": {"times": ("b",)}, "b": {"times": ("a",)}},
    "a*C(c) + b + C(d)": {"c": {"times": ("a",)}},
    "a + b + C(c)*C(d)": {"c": {"times": ("d",)}},
    "np.log(a) + b + C(c) + C(d)": {"a": {"log": True}},
    "a + I(a**2) + b + C(c) + C(d)": {"a": {"squared": True}},
    "np.log(a)*(b + C(c)) + I(np.log(a)**2) + C(d)": {
        "a": {"log": True, "squared": True, "times": ("b", "c")}
    },
}


def columns_with(**changes):
    return tuple(replace(column, **changes.get(column.name, {})) for column in PLAIN)


def rows(classes=2, count=600):
    rng = np.random.default_rng(1)
    numbers = [rng.lognormal(1, 0.5, count), rng.normal(5, 2, count)]
    X = np.column_stack([*numbers, rng.integers(3, size=count), rng.integers(2, size=count)])
    return X, rng.integers(classes, size=count)


def our_name(theirs):
    for old, new in {"np.": "", "I(": "", " ** 2)": "²"}.items():
        theirs = theirs.replace(old, new)
    for column in PLAIN[2:]:
        for code, level in enumerate(column.levels):
            theirs = theirs.replace(f"C({column.name})[T.{code}.0]", f"({column.name} = {level})")
    factors = sorted(theirs.split(":"), key=lambda name: name.removeprefix("log").strip("("))
    return theirs[1:-1] if len(factors) == 1 and "=" in theirs else " × ".join(factors)


@pytest.mark.parametrize("formula", CASES)
@pytest.mark.parametrize("variant", ["plain", "degree", "no intercept", "raw", "gaps", "softmax"])
def test_coefficients_equal_statsmodels(formula, variant):
    columns = columns_with(**CASES[formula])
    X, y = rows(3 if variant == "softmax" else 2)
    settings = replace(EXACT, intercept=variant != "no intercept", standardize=variant != "raw")
    frame = pd.DataFrame(X.copy(), columns=list("abcd"))
    if variant == "degree":
        settings, a = replace(settings, degree=2), "np.log(a)" if columns[0].log else "a"
        formula += f" + {a}:b + I({a}**2) + I(b**2)"
    if variant == "gaps":
        X[::7, 0] = X[::11, 2] = np.nan
        frame.loc[::7, "a"] = np.nanmean(X[:, 0])
        frame.loc[::11, "c"] = pd.Series(X[:, 2]).mode()[0]
    design = dmatrix(formula, frame, return_type="dataframe").rename(columns=our_name)
    design = design if settings.intercept else design.drop(columns="Intercept")
    model = train(X, y, settings, columns).model
    assert sorted(model.preparation.names) == sorted(design)
    theirs = sm.MNLogit(y, design[model.preparation.names].to_numpy()).fit(disp=0)
    ours = infer(model, X, y)
    assert ours.coefficients.ravel() == pytest.approx(theirs.params.T.ravel(), rel=1e-5, abs=1e-8)
    assert ours.standard_errors.ravel() == pytest.approx(theirs.bse.T.ravel(), rel=1e-5)
    assert np.array_equal(load_model(dump_model(model)).scores(X), model.scores(X))


@pytest.mark.parametrize(("origin", "unit"), [(2005, 1), (5e6, 1e4)])
def test_a_year_or_an_income_squared_keeps_its_digits(origin, unit):
    X, y = rows()
    columns = columns_with(b={"squared": True, "times": ("c",)})
    far = X * [1, unit, 1, 1] + [0, origin, 0, 0]
    near_model, model = (train(each, y, EXACT, columns).model for each in (X, far))
    assert model.scores(far) == pytest.approx(near_model.scores(X), abs=1e-10)
    square = model.term_names.index("b²")
    assert model.coefficients[square] * unit**2 == pytest.approx(near_model.coefficients[square])
    names = write_out(model.preparation, model.weights[None], [far], 0.0).preparation.names
    assert names[1] == "a" and names[-1].startswith("(b − ")


def test_a_rare_reference_is_kept_and_pooled_levels_interact():
    rng = np.random.default_rng(0)
    level = np.concatenate([[0] * 4, np.repeat(np.arange(1, 12), 4), np.repeat([12, 13], 200)])
    a, y = rng.normal(size=len(level)), np.arange(len(level)) % 2
    a[:4] = range(4)  # so that the reference level is not separated
    town = Column("town", tuple("ABCDEFGHIJKLMN"), keep_first=True)
    model = train(np.column_stack([a, level]), y, EXACT, [Column("a", times=("town",)), town]).model
    groups = np.column_stack([level == 12, level == 13, (level > 0) & (level < 12)])
    design = sm.add_constant(np.column_stack([a, groups, groups * a[:, None]]))
    assert model.term_names[-1] == "a × (town = (11 rare levels))"
    assert model.coefficients == pytest.approx(sm.Logit(y, design).fit(disp=0).params[1:], abs=1e-5)


@pytest.mark.parametrize("cell", [(0, 0), (2, 1)])
def test_an_empty_cell_is_a_redundant_term(cell):
    X, y = rows()
    kept = (X[:, 2:] != cell).any(axis=1)
    X, y = X[kept], y[kept]
    model = train(X, y, EXACT, columns_with(c={"times": ("d",)})).model
    assert len(redundant_terms(model, X)) == np.isnan(infer(model, X, y).coefficients).sum() == 1


def test_a_log_of_zero_is_refused_in_training_and_spoils_only_its_own_row_later():
    X, y = rows()
    model = train(X, y, EXACT, columns_with(a={"log": True})).model
    before = model.predict_proba(X)
    X[3, 0] = 0
    after = model.predict_proba(X)
    assert np.isnan(after[3]) and np.array_equal(np.delete(after, 3), np.delete(before, 3))
    for refused in (lambda: train(X, y, EXACT, model.columns), lambda: model.predict(X)):
        with pytest.raises(InputError, match="zero or less"):
            refused()


def test_too_many_terms_are_refused():
    levels = tuple(map(str, range(40)))
    columns = [Column("a", levels, False, times=("b",)), Column("b", levels, False)]
    with pytest.raises(InputError, match="1,521 terms"):
        train(np.tile(np.arange(40.0), (2, 1)).T, np.arange(40) % 2, EXACT, columns)


@pytest.mark.parametrize("damage", [{"times": ["z"]}, {"times": [1]}, {"log": "no"}, {"fill": 0}])
def test_a_damaged_term_in_a_model_file_is_named(damage):
    document = json.loads(dump_model(train(*rows(), EXACT, columns_with(a={"log": True})).model))
    document["columns"][0] |= damage
    with pytest.raises(InputError, match="damaged"):
        load_model(json.dumps(document))

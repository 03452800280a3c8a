"""The equation, used by hand with the digits on screen, is the model."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit

from . import reading as read
from .staging import Stage, dataset_of
from .textbook import Book, table


def assert_it_classifies_as_the_model_does(stage, frame):
    (panel,), (run,) = stage.weights(), stage.runs
    for part in stage.dataset.parts.values():
        for at in {1, len(run.path) // 2, len(run.path) - 1}:
            z, said_yes = read.by_hand(read.text(panel.board, at), frame.iloc[part.lines - 2])
            model = run.model_at(at)
            assert z == pytest.approx(model.scores(part.X), abs=0.01)
            assert (said_yes == model.predict(part.X, stage.cut)).all()


def test_its_coefficients_are_those_of_statsmodels_on_the_files_own_numbers():
    frame = table(0, gaps=False)
    dataset = dataset_of(frame, ["age", "income", "year", "Property_Area"])
    book = Book(frame, dataset, standardize=False)
    expected = sm.Logit(book.y, book.design(book.train)).fit(disp=0).params
    written = read.text(Stage(dataset, solver="newton").weights()[0].board)
    assert read.by_hand(written, frame)[0] == pytest.approx(book.design(frame) @ expected, abs=0.01)
    assert len(written.split()[4]) < 13  # the intercept: enough digits, but not all of them


@pytest.mark.parametrize("seed", range(24))
def test_it_classifies_every_row_as_the_model_does(seed):
    random, frame = np.random.default_rng(seed), table(seed, 400)
    features = ["year", *random.permutation(["age", "income", "Property_Area"])[: seed % 4]]
    stage = Stage(
        dataset_of(frame, map(str, features)),
        cut=round(random.uniform(0.1, 0.9), 2),
        solver=random.choice(["descent", "newton", "normal_equation"]),
        degree=1 + seed % 6 if len(features) < 3 else 1 + seed % 3,
        standardize=seed % 6 != 1,
        intercept=seed % 12 != 6,
        steps=30,
    )
    assert_it_classifies_as_the_model_does(stage, frame)


def test_hundreds_of_terms_and_rare_levels_are_all_there():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(50, 9, (900, 20)).round(2)).add_prefix("x")
    frame["town"] = [f"t{code}" for code in random.geometric(0.12, 900)]
    frame["outcome"] = np.where(random.random(900) < expit((frame.x0 - frame.x1) / 9), "yes", "no")
    stage = Stage(dataset_of(frame, frame.columns[:-1]), degree=2, steps=20)
    assert len(stage.model.weights) > 240 and "any other level" in read.words(stage.weights()[0])
    assert_it_classifies_as_the_model_does(stage, frame)


def test_the_last_equation_of_a_long_run_on_a_large_table_classifies_every_row():
    frame = table(0, 130_000)
    stage = Stage(dataset_of(frame, ["age", "year"]), tolerance=0.0)
    rows = stage.dataset.train
    said_yes = read.by_hand(read.text(stage.weights()[0].board), frame.iloc[rows.lines - 2])[1]
    assert (said_yes == stage.model.predict(rows.X)).all()

"""Scoring new files, model files, spreadsheets and the exported script."""

import csv
import io
import json
import runpy
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import core
from core import InputError, Settings, train
from data import read_table
from data.export.recipe import recipe_archive
from data.export.scoring import dump_predictor, load_predictor, predictor_for, score_file
from data.export.spreadsheet import to_csv
from data.modelling.coefficients import explain, with_reference_rows
from data.modelling.dataset import Choices, build_dataset

VERSION_1 = Path(__file__).with_name("model-v1.json")
NEWTON = Settings(solver="newton", tolerance=1e-9)


def customers(names=("Age", "Plan", "Rooms", "left"), plans=("basic", "plus", "None")):
    random = np.random.default_rng(0)
    age, plan = random.normal(40, 10, 300).round(1), random.choice(plans, 300)
    left = np.where(random.logistic(size=300) < (age - 40) / 8 + (plan == plans[1]), "yes", "no")
    frame = pd.DataFrame(
        dict(zip(names, (age, plan, random.choice(["1", "2", "3+"], 300), left), strict=True))
    )
    frame.iloc[::17, 0] = frame.iloc[::23, 1] = np.nan
    return build_dataset(
        read_table(frame.to_csv(index=False).encode(), "t.csv"), Choices(names[-1])
    )


def fitted(dataset, settings=NEWTON):
    return train(dataset.train.X, dataset.train.y, settings, dataset.columns).model


@pytest.fixture(scope="module")
def predictor():
    dataset = customers()
    return predictor_for(fitted(dataset), dataset, 0.5)


def score(predictor, text):
    return score_file(predictor, text.encode(), "new.csv")


def test_columns_match_by_name_and_are_read_as_in_training(predictor):
    scored = score(predictor, "id;ROOMS; plan ;age\n007;2,0;PLUS;50,5\n008;1;basic;30\n")
    X = core.encode(
        {"Age": [50.5, 30], "Plan": ["plus", "basic"], "Rooms": ["2", "1"]}, predictor.model.columns
    )
    table = scored.with_labels(predictor)
    assert scored.probabilities.tolist() == predictor.model.predict_proba(X).tolist()
    assert (table["id"].tolist(), table["predicted left"].tolist()) == (
        ["007", "008"],
        ["yes", "no"],
    )


def test_doubtful_rows_are_flagged_and_counted_but_none_is_lost(predictor):
    scored = score(predictor, "Age,Plan,Rooms\n40,gold,1\n,plus,1\n400,plus,1\n41,plus,2\n")
    words = ["not seen in training", "is missing", "far outside", ""]
    assert all(word in flags for word, flags in zip(words, scored.flags, strict=True))
    assert scored.flags.iloc[-1] == "" and np.isfinite(scored.probabilities).all()
    assert sum(note.startswith("1 row:") for note in scored.notes) == 3


@pytest.mark.parametrize("row", ["1,2,3,4,5", ",,", "unknown,,", "40,plus"])
def test_every_row_of_a_new_file_comes_out_or_the_file_is_refused(predictor, row):
    lines = ["Age,Plan,Rooms", *["40,plus,1"] * 12, row, "30,basic,2"]
    if row.count(",") > 2:
        with pytest.raises(InputError, match="line 14"):
            score(predictor, "\n".join(lines))
    else:
        assert score(predictor, "\n".join(lines)).cells.index.tolist() == list(range(2, 16))


def test_missing_columns_are_named(predictor):
    with pytest.raises(InputError, match="“Age”, “Rooms”"):
        score(predictor, "Plan\nplus\n")


def test_a_saved_model_gives_identical_probabilities():
    dataset = customers()
    model = fitted(dataset, replace(NEWTON, degree=3, l2=0.01))
    text = dump_predictor(predictor_for(model, dataset, 0.3))
    again, expected = load_predictor(text.encode()), model.predict_proba(dataset.test.X)
    assert (again.threshold, again.class_names) == (0.3, ("no", "yes"))
    for loaded in (again.model, core.load_model(text)):
        assert loaded.predict_proba(dataset.test.X).tolist() == expected.tolist()


def test_a_version_1_file_still_opens():
    scored = score(load_predictor(VERSION_1.read_bytes()), "Age,Plan,Rooms\n50,plus,3+\n,None,1\n")
    assert scored.probabilities == pytest.approx([0.838654947, 0.6991293769], abs=1e-9)


def test_a_newer_file_says_so():
    with pytest.raises(InputError, match="version 2"):
        load_predictor(VERSION_1.read_bytes().replace(b'"version": 1', b'"version": 2'))


def test_a_damaged_model_file_is_refused_or_still_works():
    def places(node):
        for key in range(len(node)) if isinstance(node, list) else node:
            yield node, key
            if isinstance(node[key], list | dict):
                yield from places(node[key])

    document, refused = json.loads(VERSION_1.read_text(encoding="utf-8")), 0
    for node, key in places(document):
        original = node[key]
        for node[key] in (None, "x", -1, 1e999, [], {}, [[1]]):
            try:
                loaded = load_predictor(json.dumps(document).encode())
                assert np.isfinite(loaded.model.predict_proba([[40, 1, 1]])).all()
            except InputError:
                refused += 1
        node[key] = original
    assert refused > 300


def test_no_cell_runs_as_a_formula_and_numbers_stay_numbers():
    cells = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", " =x", "\t=x", "a;=x", "-1.5", "café"]
    raw = to_csv(pd.DataFrame({"=name": cells, "n": -1.5}))
    header, *rows = csv.reader(io.StringIO(raw.decode("utf-8-sig")))
    assert raw.startswith(b"\xef\xbb\xbf") and header == ["'=name", "n"]
    assert [row[0] for row in rows] == [
        *(f"'{c}" for c in cells[:5]),
        "'\t'=x",
        "a;'=x",
        "-1.5",
        "café",
    ]
    assert {row[1] for row in rows} == {"-1.5"}


HOSTILE = {
    "names": ('"""\\', "=1+1", "split", "{x}'; import os #"),
    "plans": ("=a;-b", "'quoted", "été \\n"),
}


@pytest.mark.parametrize("hostile", [False, True])
@pytest.mark.parametrize(
    "settings",
    [
        NEWTON,
        replace(NEWTON, l2=0.05, degree=2, balanced=True),
        replace(NEWTON, l1=0.02, l2=0.01),
        replace(NEWTON, l2=0.05, standardize=False, intercept=False),
        Settings(loss="mse", solver="adam", batch_size=32, steps=7, start="random", seed=3),
    ],
)
def test_the_exported_script_repeats_the_fit(settings, hostile, tmp_path, monkeypatch):
    dataset = customers(**HOSTILE) if hostile else customers()
    zipfile.ZipFile(io.BytesIO(recipe_archive(dataset, settings))).extractall(tmp_path)
    monkeypatch.setitem(sys.modules, "logit_playground.core", core)
    result = runpy.run_path(str(tmp_path / "train.py"))
    expected = fitted(dataset, settings).predict_proba(np.vstack([dataset.train.X, dataset.test.X]))
    assert result["probabilities"] == pytest.approx(expected, abs=1e-12)
    if settings.loss == "log_loss":
        assert result["peer_probabilities"] == pytest.approx(expected, abs=1e-4)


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


def test_contributions_add_up_to_the_score():
    dataset = customers()
    model, case = fitted(dataset, replace(NEWTON, degree=2)), dataset.test.X[1]
    typical, added = model.contributions(case)
    assert typical + sum(added.values()) == pytest.approx(model.scores([case])[0])


def test_the_archive_runs_by_itself(tmp_path):
    zipfile.ZipFile(io.BytesIO(recipe_archive(customers(), NEWTON))).extractall(tmp_path)
    printed = subprocess.check_output([sys.executable, "train.py"], cwd=tmp_path, text=True)
    assert "converged" in printed and "Plan = plus" in printed

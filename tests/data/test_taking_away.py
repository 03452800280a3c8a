"""Scoring new files, model files and spreadsheets."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import core
from core import InputError
from data.export.scoring import dump_predictor, load_predictor, predictor_for, score_file
from data.export.spreadsheet import to_csv
from tests.data.customers import NEWTON, VERSION_1, VERSION_2, customers, fitted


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
    words = ["not seen in training", "is missing", "far outside"]
    assert all(word in flags for word, flags in zip(words, scored.flags[:3], strict=True))
    assert scored.flags.iloc[-1] == "" and np.isfinite(scored.probabilities).all()
    assert sum(note.startswith("1 row:") for note in scored.notes) == 3


@pytest.mark.parametrize("row", ["1,2,3,4,5", ",,", "unknown,,", "40,plus"])
def test_every_row_of_a_new_file_comes_out(predictor, row):
    lines = ["Age,Plan,Rooms", *["40,plus,1"] * 12, row, "30,basic,2"]
    table = score(predictor, "\n".join(lines)).with_labels(predictor)
    assert table.index.tolist() == list(range(2, 16)) and table["flags"][14]
    # A row with too many fields cannot be lined up with the columns.
    assert table["predicted left"].isna().sum() == (row.count(",") > 2)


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
    with pytest.raises(InputError, match="version 3"):
        load_predictor(VERSION_1.read_bytes().replace(b'"version": 1', b'"version": 3'))


@pytest.mark.parametrize("path", [VERSION_1, VERSION_2], ids=lambda path: path.name)
def test_a_damaged_model_file_is_refused_or_still_works(path):
    def places(node):
        for key in range(len(node)) if isinstance(node, list) else node:
            yield node, key
            if isinstance(node[key], list | dict):
                yield from places(node[key])

    document, refused = json.loads(path.read_text(encoding="utf-8")), 0
    form = {"decimal": ",", "units": ["kg"], "spellings": {"x": "1"}, "subheadings": ["a"]}
    document["about"] |= {"forms": {"Age": form}, "sizes": {"Age": [1, 2]}, "width": 4}
    document["about"]["commonest"] = {"Age": document["about"]["ranges"]["Age"][0]}
    for node, key in places(document):
        original = node[key]
        for node[key] in (None, "x", -1, 1e999, [], {}, [[1]]):
            try:
                loaded = load_predictor(json.dumps(document).encode())
                assert np.isfinite(loaded.model.predict_proba([loaded.typical_row])).all()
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


def test_contributions_add_up_to_the_score():
    dataset = customers()
    model, case = fitted(dataset, replace(NEWTON, degree=2)), dataset.test.X[1]
    typical, added = model.contributions(case, dataset.train.X[0])
    assert typical + sum(added.values()) == pytest.approx(model.scores([case])[0])

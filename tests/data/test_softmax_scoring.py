"""A model of three classes: scoring a new file with it, and its model file."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest

import core
from core import InputError, Settings, sigmoid
from data.export.scoring import dump_predictor, load_predictor, predictor_for, score_file
from data.export.spreadsheet import to_csv
from tests.data.customers import NEWTON, VERSION_2, fitted, subscribers


def trained(*classes, settings=NEWTON):
    """After a trip through its file."""
    table, dataset = subscribers(*classes)
    saved = dump_predictor(predictor_for(fitted(dataset, settings), dataset, 0.5, table))
    return load_predictor(saved.encode())


@pytest.fixture(scope="module")
def predictor():
    return trained()


def table_of(predictor, text):
    table = score_file(predictor, text.encode(), "new.csv").with_labels(predictor)
    return table.fillna({"predicted status": "", "correct": ""})


def test_every_row_comes_out_with_a_probability_for_each_class(predictor):
    table = table_of(predictor, "plan,age\nplus,70\nbasic,1,2,3\nbasic,15\nplus,\n")
    X = core.encode(
        {"Age": [70, 15, np.nan], "Plan": ["plus", "basic", "plus"]}, predictor.model.columns
    )
    headings = ["probability of gold", "probability of left", "probability of stayed"]
    assert table.columns.tolist() == ["plan", "age", *headings, "predicted status", "flags"]
    assert table["predicted status"].tolist() == ["gold", "", "left", "stayed"]
    assert table[headings].drop(3).to_numpy(float) == pytest.approx(
        predictor.model.predict_proba(X)
    )


def test_the_files_own_labels_are_compared_and_change_no_prediction(predictor):
    labels = ["gold", " GOLD", "left", "silver", "", "n.k.", "gold,1,2"]
    text = "\n".join(["Age,Plan,Status", *(f"70,plus,{label}" for label in labels)])
    table, notes = table_of(predictor, text), score_file(predictor, text.encode(), "new").notes
    assert table["correct"].tolist() == ["yes", "yes", "no", "no", "", "", ""]
    assert (table["flags"] != "").tolist() == [False, False, False, True, False, False, True]
    assert (
        "not one of the model's classes, so the prediction counts as wrong for “silver”"
        in notes[-1]
    )
    alone = table_of(predictor, "Age,Plan\n70,plus\n")["probability of gold"].iloc[0]
    assert table["probability of gold"].iloc[:-1].tolist() == pytest.approx([alone] * 6, abs=1e-15)


@pytest.mark.parametrize(
    "text", ["Age,Plan,status\n70,plus,\n", "Age,Plan,Status,STATUS\n70,plus,a,b\n"]
)
def test_an_empty_or_unclear_target_is_not_compared(predictor, text):
    scored = score_file(predictor, text.encode(), "new")
    assert scored.actual is None and np.isfinite(scored.probabilities).all()
    assert any("not compared" in note for note in scored.notes) == ("STATUS" in text)


def test_classes_that_are_numbers_match_however_they_are_written():
    table = table_of(
        trained(("1", "2", "3")), "Age;Plan;status\n70;plus;1,0\n10;plus;02\n10;plus;4\n"
    )
    assert table["correct"].tolist() == ["yes", "yes", "no"]


def test_class_names_stay_text_and_overwrite_no_column():
    predictor = trained(("=1+1", "a", "a (new)"))
    table = table_of(
        predictor, "Age,Plan,status,probability of a,correct\n70,plus,a,mine,also mine\n"
    )
    header, cells = csv.reader(io.StringIO(to_csv(table).decode("utf-8-sig")))
    assert len(set(header)) == 11 and cells[3:5] == ["mine", "also mine"]
    assert cells[header.index("predicted status")] == "'=1+1"
    assert sum(map(float, cells[5:8])) == pytest.approx(1)


def test_a_saved_model_gives_identical_probabilities():
    settings, (_, dataset) = replace(NEWTON, degree=3, l2=0.01), subscribers()
    again, expected = (
        trained(settings=settings),
        fitted(dataset, settings).predict_proba(dataset.test.X),
    )
    assert again.class_names == ("gold", "left", "stayed")
    assert again.model.predict_proba(dataset.test.X).tolist() == expected.tolist()


def test_the_version_2_file_scores_as_the_manual_says():
    saved = json.loads(VERSION_2.read_text(encoding="utf-8"))
    terms = (np.array([1, 50, 1]) - saved["centre"]) / saved["scale"]
    odds = np.exp(np.array(saved["weights"]) @ terms)
    scored = score_file(load_predictor(VERSION_2.read_bytes()), b"Age,Plan\n50,plus\n", "new")
    assert scored.probabilities[0] == pytest.approx(odds / odds.sum(), abs=1e-12)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda saved: saved.pop("classes"), "has no 'classes'"),
        (lambda saved: saved.update(classes="3"), "number of classes"),
        (lambda saved: saved.update(classes=2), "“weights” should be 3 numbers"),
        (lambda saved: saved["weights"].pop(), "“weights” should be 3 lists of 3 numbers"),
        (lambda saved: saved["weights"][1].pop(), "“weights” should be 3 lists of 3 numbers"),
        (lambda saved: saved["about"]["class_names"].pop(), "name for each of its 3 classes"),
        (lambda saved: saved["about"].update(class_names=["a", "a", "b"]), "a different name"),
    ],
)
def test_a_damaged_file_says_what_is_wrong(damage, message):
    damage(saved := json.loads(VERSION_2.read_text(encoding="utf-8")))
    with pytest.raises(InputError, match=f"damaged: .*{message}"):
        load_predictor(json.dumps(saved).encode())


def test_a_file_from_core_alone_has_numbered_classes_and_at_most_ten():
    def saved(classes):
        y = np.arange(44) % classes
        return core.dump_model(core.train(y[:, None], y, Settings(steps=1)).model).encode()

    assert load_predictor(saved(4)).class_names == ("0", "1", "2", "3")
    with pytest.raises(InputError, match="at most 10"):
        load_predictor(saved(11))


def test_one_class_against_another_is_a_two_class_model(predictor):
    X = subscribers()[1].test.X
    p, pair = predictor.model.predict_proba(X), predictor.model.one_against(2, 0)
    assert pair.predict_proba(X) == pytest.approx(p[:, 2] / (p[:, 2] + p[:, 0]))
    typical, added = pair.contributions(X[1], predictor.typical_row)
    assert sigmoid(typical + sum(added.values())) == pytest.approx(pair.predict_proba(X)[1])

"""Faults that users of other tools have run into, each cut down to a small file."""

import numpy as np
import pytest

from core import InputError, Settings, train
from data import read_table
from data.modelling.checks import model_checks
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices
from data.modelling.question_checks import column_checks
from data.samples import SAMPLES, SampleOptions, sample_table


def dataset_of(columns, **choices):
    rows = zip(*([name, *values] for name, values in columns.items()), strict=True)
    raw = "\n".join(",".join(map(str, row)) for row in rows).encode()
    return build_dataset(read_table(raw, "t.csv"), Choices(**{"split": "none"} | choices))


def fit(dataset):
    run = train(dataset.train.X, dataset.train.y, Settings(solver="newton"), dataset.columns)
    return run.model, model_checks(dataset, run.model, run.separated)


def saying(checks, words):
    (check,) = (check for check in checks if words in check.text)
    return check


@pytest.mark.parametrize("names", [("1", "2"), ("fail", "success"), ("N", "Y")])
@pytest.mark.parametrize("order", [1, -1])
def test_any_two_labels_work_whatever_the_row_order(names, order):
    dataset = dataset_of({"x": [1, 2, 3, 4][::order], "y": (names * 2)[::order]})
    assert dataset.question.class_names == names
    assert fit(dataset)[0].coefficients == pytest.approx([0.90818], abs=1e-5)


def test_the_positive_class_can_be_changed():
    dataset = dataset_of({"x": [1, 2, 3, 4], "y": "NYNY"}, positive=("N",))
    assert fit(dataset)[0].coefficients == pytest.approx([-0.90818], abs=1e-5)


def test_more_classes_become_some_against_the_rest_and_a_number_is_cut():
    classes = dataset_of({"x": [1, 5, 3, 4, 2, 9], "y": "abcabc"}, positive=("a", "c"))
    assert (classes.train.y.tolist(), classes.question.class_names) == (
        [1, 0, 1] * 2,
        ("b", "a or c"),
    )
    number = dataset_of({"x": [1, 5, 3, 4], "y": [3, 7, 5, 6]}, cut=6)
    assert number.train.y.tolist() == [0, 1, 0, 1]
    assert number.question.class_names == ("below 6", "6 or more")


def test_a_sorted_file_is_split_with_both_classes_or_refused_clearly():
    columns = {"x": [3, 1, 4, 1, 5, 9, 2, 6, 5, 3], "y": [0] * 7 + [1] * 3}
    dataset = dataset_of(columns, split="stratified")
    assert (dataset.train.y.sum(), dataset.test.y.sum()) == (2, 1)
    with pytest.raises(InputError, match="sorted"):
        dataset_of(columns, split="ordered")


def test_a_file_with_one_class_is_not_trained_on_another_column():
    with pytest.raises(InputError, match="“bought” has only one class, “1”"):
        dataset_of({"age": [20, 35, 31, 52], "sex": "FMFM", "bought": [1, 1, 1, 1]})


def test_a_row_number_is_left_out_visibly_and_reversibly():
    columns = {"id": range(1, 7), "x": [2, 7, 1, 8, 2, 8], "y": [0, 0, 0, 1, 1, 1]}
    question = dataset_of(columns).question
    assert question.features == ("x",)
    undo = saying(column_checks(question), "“id” is left out").remedies["Use it"]
    assert dataset_of(columns, **undo).question.features == ("x", "id")


def test_a_copy_of_the_target_is_left_out_and_named():
    columns = {"survived": [0, 1, 0, 1], "x": [1, 2, 3, 4], "alive": ["no", "yes"] * 2}
    assert dataset_of(columns).question.features == ("x",)
    question = dataset_of(columns, target="survived").question
    assert question.left_out == {"alive": "it is a copy of “survived”"}


def test_dates_free_text_and_empty_columns_are_left_out():
    columns = {
        "day": [f"2020-01-{day:02}" for day in range(1, 21)],
        "story": [f"this was case {n * 7} of many" for n in range(20)],
        "nothing": [""] * 20,
        "x": np.arange(20) % 7,
        "y": [0, 1] * 10,
    }
    reasons = dataset_of(columns).question.left_out
    assert reasons == {
        "day": "it holds dates",
        "story": "it is free text",
        "nothing": "it is empty",
    }


def test_a_level_with_one_outcome_is_named():
    checks = fit(dataset_of({"x": "aabb", "y": [0, 1, 1, 1]}))[1]
    assert {"Add a penalty", "Use Firth's fit"} <= set(saying(checks, "“x” is “b”").remedies)


def test_a_redundant_column_is_named_with_its_remedy():
    checks = fit(dataset_of({"a": [1, 1, 0, 0], "b": [0, 0, 1, 1], "y": [0, 1, 0, 1]}))[1]
    assert saying(checks, "“b” adds nothing").remedies == {"Leave out “b”": {"features": ("a",)}}


def test_a_column_that_is_constant_in_training_only_changes_nothing():
    columns = {"x": [1, 2, 3, 4, 2], "c": [5, 5, 5, 5, 6], "y": [0, 1, 0, 1, 1]}
    model, checks = fit(dataset_of(columns, split="ordered", test_share=0.2))
    assert model.coefficients == pytest.approx([0.90818, 0], abs=1e-5)
    assert saying(checks, "“c” adds nothing").pressing


def test_zero_is_missing_only_once_it_is_marked():
    columns = {"BMI": [0, 25, 30, 35], "y": [0, 1, 0, 1]}
    assert dataset_of(columns).train.X[0, 0] == 0
    model, checks = fit(dataset_of(columns, missing=(("BMI", "0"),)))
    assert model.preparation.terms.fills[0] == 30
    drop = saying(checks, "Missing cells in 1 row").remedies["Drop those rows"]
    assert dataset_of(columns, missing=(("BMI", "0"),), **drop).train.lines.tolist() == [3, 4, 5]


def test_rows_without_a_target_are_dropped_and_counted():
    checks = fit(dataset_of({"x": [1, 2, 9, 3, 4], "y": [0, 1, "", 0, 1]}))[1]
    assert saying(checks, "Dropped").text == "Dropped 1 row with no “y” (line 4)."


def test_imbalance_few_rows_and_pooling_are_reported():
    towns = [f"town {n % 40 if n < 80 else n % 3}" for n in range(400)]
    model, checks = fit(dataset_of({"town": towns, "y": [int(n % 11 == 0) for n in range(400)]}))
    assert len(model.coefficients) == 3
    assert saying(checks, "37 rare levels").remedies == {
        "Keep every level": {"unpooled": ("town",)}
    }
    assert saying(checks, "Only 9.2%").remedies == {"Balance the classes": {"balanced": True}}
    assert saying(fit(dataset_of({"x": [1, 2, 3, 4], "y": "NYNY"}))[1], "2 training rows").pressing


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_trains_with_its_own_choices(name):
    dataset = build_dataset(sample_table(SampleOptions(name)), SAMPLES[name].choices)
    run = train(dataset.train.X, dataset.train.y, Settings(), dataset.columns)
    assert dataset.question.target == SAMPLES[name].choices.target
    assert run.log_losses[-1] < run.log_losses[0]


def test_a_stray_y_or_n_is_yes_or_no():
    dataset = dataset_of(
        {"x": [3, 1, 4, 1, 5, 9, 2], "y": ["No", "Yes", "N", "y", "No", "Yes", "No"]}
    )
    assert (dataset.question.class_names, dataset.train.y.tolist()) == (
        ("No", "Yes"),
        [0, 1, 0, 1, 0, 1, 0],
    )


def test_a_stray_class_and_a_placeholder_are_pointed_out():
    columns = {
        "sleep": [-999, *(n % 7 + 4 for n in range(40))],
        "y": [*["no", "yes"] * 20, "maybe"],
    }
    checks = fit(dataset_of(columns))[1]
    for words, mark in (
        ("“maybe” in only 1 row", ("y", "maybe")),
        ("holds -999", ("sleep", "-999")),
    ):
        assert saying(checks, words).remedies["Treat as missing"] == {"missing": (mark,)}
    assert np.nanmin(dataset_of(columns, missing=(("sleep", "-999"),)).train.X) == 4

"""A target of 3 to 10 classes, from the table to the checks."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits

from core import InputError, Settings, train
from data import read_table
from data.limits import SETTING
from data.modelling.check import Refusal
from data.modelling.checks import model_checks
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices, pose_question
from data.modelling.several import guess_classes, many_class_checks
from data.samples import SampleOptions, sample_table
from tests.data.tables import table_of

ALL = Choices(target="y", classes="all")


def table_with(sizes, **more):
    y = np.repeat(list(sizes), list(sizes.values()))
    return table_of({"x": np.random.default_rng(0).normal(size=len(y)).round(3), **more, "y": y})


def checks_of(dataset, **settings):
    X, y, _ = dataset.train
    run = train(X, y, Settings(solver="newton", **settings), dataset.columns)
    return model_checks(dataset, run.model, run.separated)


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ({"cat": 20, "dog": 20, "fish": 20}, "all"),
        ({"cat": 150, "dog": 150, "fish": 15}, "all"),
        ({"cat": 20, "dog": 20, "fish": 20, "unknown": 9}, "all"),
        ({"yes": 30, "no": 30, "maybe": 30}, "all"),
        (dict.fromkeys("abcdefghij", 9), "all"),
        (dict.fromkeys("abcdefghijk", 9), "two"),
        ({"yes": 30, "no": 30, "unknown": 30}, "two"),
        ({"yes": 150, "no": 150, "perhaps": 15}, "two"),
        ({"cat": 40, "dog": 40, "dgo": 2, "kitten": 3}, "two"),
        ({"cat": 5, "dog": 5, "fish": 1}, "two"),
        ({1: 20, 2: 20, 3: 20}, "two"),
    ],
)
def test_only_labels_that_are_plainly_classes_start_as_all_classes(sizes, expected):
    table = table_with(sizes)
    assert guess_classes(table, pose_question(table, Choices(target="y"))) == expected


@pytest.mark.parametrize("labels", [("ant", "bee", "cow"), (-1, 2, 10), ("low", "medium", "high")])
def test_each_row_has_the_code_of_its_own_label(labels):
    y = pd.Series(np.random.default_rng(0).choice(labels, 60)).mask(np.arange(60) == 7)
    table = table_of({"x": np.arange(60) / 7, "y": y})
    dataset = build_dataset(table, ALL)
    assert dataset.question.class_names == tuple(map(str, labels)) and dataset.row_count == 59
    for part in dataset.parts.values():
        assert [labels[code] for code in part.y] == y[part.lines - 2].tolist()


def test_a_count_table_has_its_cases_and_no_class_without_any():
    table = table_of("g,y,count\nu,a,3\nu,b,4\nu,c,0\nv,a,1\nv,c,5\nv,d,0\n")
    dataset = build_dataset(table, replace(ALL, row="count", row_column="count", split="none"))
    assert dataset.question.class_names == ("a", "b", "c")
    assert pd.crosstab(dataset.train.X[:, 0], dataset.train.y).to_numpy().tolist() == [
        [3, 4, 0],
        [1, 0, 5],
    ]


def test_a_subject_is_on_one_side_of_the_split():
    table = table_with(dict.fromkeys("abc", 24), who=np.arange(72) // 3)
    dataset = build_dataset(table, replace(ALL, row="subject", row_column="who"))
    assert not {*dataset.subjects(dataset.train)} & {*dataset.subjects(dataset.test)}
    assert dataset.class_sizes.all() and len(dataset.test.y)


@pytest.mark.parametrize(
    ("table", "choices", "words"),
    [
        (table_with({"a": 9, "b": 9, "c": 9, "d": 1}), ALL, "“d” has only one row"),
        (table_with({"a": 9, "b": 9, "c": 1}), ALL, "“c” has only one row"),
        (
            table_with(dict.fromkeys("abc", 9), who=np.minimum(np.arange(27) // 3, 6)),
            replace(ALL, row="subject", row_column="who"),
            "“c” has only one subject",
        ),
        (
            table_with(dict.fromkeys("abcd", 9), z=[*np.arange(27) / 3, *[None] * 9]),
            replace(ALL, drop_missing=True),
            "“d” has no complete row",
        ),
        (
            table_with({"a": 2, "b": 9, "c": 9}),
            replace(ALL, removed=(2, 3)),
            "“a” has no training row",
        ),
    ],
)
def test_a_class_that_is_too_small_is_named_and_every_remedy_works(table, choices, words):
    with pytest.raises(Refusal, match=words) as refused:
        build_dataset(table, choices)
    assert refused.value.remedies
    for changes in refused.value.remedies.values():
        assert build_dataset(table, replace(choices, **changes)).class_sizes.all()


def test_of_too_many_classes_the_largest_can_be_kept():
    table = table_with({name: 5 + n for n, name in enumerate("abcdefghijkl")})
    choices = Choices(target="y")
    (check,) = many_class_checks(pose_question(table, choices), choices)
    (changes,) = check.remedies.values()
    assert "“y” has 12" in check.text
    dataset = build_dataset(table, replace(choices, **changes))
    assert dataset.question.class_names == tuple("cdefghijkl")
    dropped = next(each for each in checks_of(dataset) if "Dropped 11 rows" in each.text)
    assert "“b” and “a”" in dropped.text and dropped.remedies == {
        "Bring these rows back": {"missing": ()}
    }


def test_the_advice_on_separation_works_and_is_never_firth():
    table = table_with(dict.fromkeys("abc", 40), z=[*np.arange(40) / 9, *np.tile([7, 8.5], 40)])
    dataset = build_dataset(table, ALL)
    (check,) = (each for each in checks_of(dataset) if "separates" in each.text)
    assert "“z”" in check.text and list(check.remedies) == ["Add a penalty", "Leave out “z”"]
    assert checks_of(dataset, **check.remedies["Add a penalty"]) == []
    assert checks_of(build_dataset(table, replace(ALL, **check.remedies["Leave out “z”"]))) == []


def test_a_class_is_rare_beside_its_equal_share():
    assert checks_of(build_dataset(table_with(dict.fromkeys("abcdefgh", 20)), ALL)) == []
    table = table_with({"a": 100, "b": 10, "c": 100, "d": 100})
    rare, few = checks_of(build_dataset(table, ALL))
    assert "3.2% of the training rows are “b”" in rare.text
    assert "rarest class has 7 training rows for 1 weight" in few.text


def test_the_digits_keep_every_pixel_in_order_and_fit_a_small_server(monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    choices = Choices(target="digit", classes="all", split="none")
    dataset, digits = build_dataset(sample_table(SampleOptions("digits")), choices), load_digits()
    assert (digits.data == dataset.train.X).all() and (dataset.train.y == digits.target).all()
    assert not [check.text for check in checks_of(dataset, l2=0.01) if check.pressing]


def test_the_limit_on_weights_counts_every_class(monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    features = {f"f{n}": np.random.default_rng(n).normal(size=50) for n in range(79)}
    table = table_with(dict.fromkeys("abcdefghij", 5), **features)
    assert build_dataset(table, Choices(target="y")).count_terms(1) == 81
    with pytest.raises(InputError, match="810 weights"):
        build_dataset(table, ALL)


def test_a_lone_label_that_looks_like_another_is_called_a_typing_mistake():
    with pytest.raises(Refusal, match="typing mistake for “walk”"):
        build_dataset(table_with({"walk": 9, "bus": 9, "car": 9, "wlak": 1}), ALL)


def test_a_count_table_with_no_plain_outcome_predicts_its_last_classes():
    cells = [(sex, way) for sex in ("female", "male") for way in ("bus", "car", "walk")]
    rows = [f"{sex},{way},{20 + 7 * n}" for n, (sex, way) in enumerate(cells)]
    table = read_table("\n".join(["sex,travel,count", *rows]).encode(), "trips.csv")
    assert pose_question(table, Choices()).target == "travel"

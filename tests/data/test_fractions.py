"""Successes and trials in one cell: the message names the cause, and its cure works."""

import pytest

from core import InputError
from data import read_table
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices, pose_question
from data.modelling.question_checks import column_checks

ROWS = [f"{dose}.5,{dead}/20" for dose, dead in enumerate([2, 5, 9, 13, 17, 19])]


def table_of(header, rows):
    return read_table("\n".join([header, *rows]).encode(), "doses.csv")


def test_with_no_feature_left_the_cause_is_named():
    with pytest.raises(InputError, match=r"“dead” is left out.*successes out of trials"):
        build_dataset(table_of("dose,dead", ROWS), Choices())


def test_as_a_target_they_are_not_taken_for_classes_without_a_word():
    question = pose_question(table_of("dose,dead", ROWS[:4]), Choices(target="dead"))
    assert "successes out of trials" in next(column_checks(question)).text


def test_two_columns_cure_it():
    table = table_of("dose,dead,total", [row.replace("/", ",") for row in ROWS])
    assert build_dataset(table, Choices()).row_count == 120

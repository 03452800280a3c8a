import pytest

from ui.controls.number_box import read_typed
from ui.state.fields import FIELDS


@pytest.mark.parametrize(
    ("name", "text", "number"),
    [
        ("learning_rate", " 0,15 ", 0.15),
        ("learning_rate", "1e-3", 0.001),
        ("learning_rate", "0,001", 0.001),
        ("learning_rate", "", None),
        ("learning_rate", "Auto", None),
        ("steps", "5,000", 5000),
        ("steps", "5.000", 5000),
        ("batch_size", "all rows", None),
    ],
)
def test_a_number_is_read_as_people_type_it(name, text, number):
    assert read_typed(text, FIELDS[name].values) == number


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("steps", ""),
        ("steps", "2,5"),
        ("steps", "0.500"),
        ("l2", "nan"),
        ("l2", "-1"),
        ("l2", "1,2,3"),
    ],
)
def test_anything_else_is_refused(name, text):
    with pytest.raises(ValueError):
        read_typed(text, FIELDS[name].values)

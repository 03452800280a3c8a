"""A scene on a table that is neither a sample nor the visitor's upload."""

import pytest

from core import InputError
from ui.compute.workbench import Workbench
from ui.state.scene import Scene
from ui.state.upload import Upload


def file_with(column):
    rows = "".join(f"{n * 1.5},{'yes' if n % 3 else 'no'}\n" for n in range(30))
    return Upload(f"{column}.csv", f"{column},passed\n{rows}".encode(), column)


def test_a_lessons_table_stands_beside_the_upload():
    own = Workbench(Scene(sample="upload"), file_with("mine"), tables={"brought": file_with("its")})
    table = own.table()
    other = own.with_scene(Scene(sample="brought"))
    assert other.question().features == ("its",)
    assert other.with_scene(own.scene).table() is table


def test_the_upload_never_stands_in_for_a_missing_table():
    with pytest.raises(InputError):
        Workbench(Scene(sample="brought"), file_with("mine"))

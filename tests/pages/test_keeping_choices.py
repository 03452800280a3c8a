"""A change keeps every choice that still has a meaning, and says which it could not keep."""

import io
import random
from urllib.parse import parse_qs, urlencode

import openpyxl
import pytest

from data.modelling.added_points import with_positive
from tests.pages.visitor import Visitor
from ui.compute.workbench import Workbench
from ui.state.links import read_link, write_link
from ui.state.scene import Scene

ROWS = [(n % 13 + 0.5, n % 4, n % 7 + 0.25, "ab"[n % 5 > 1]) for n in range(60)]
FILE = "größe,kind,age,y\n" + "\n".join(",".join(map(str, row)) for row in ROWS)
CHOSEN = {"target": "y", "positive": ("b",), "features": ("größe", "age")}
POINTS = ((40.0, 4000.0, 1), (50.0, 5000.0, 0))


def with_choices(raw=FILE):
    visitor = Visitor(page="data").upload(raw).change(**CHOSEN)
    return visitor.change(missing=(("größe", "0.5"),), added=((1.0, 2.0, 1),))


@pytest.mark.parametrize(
    ("menu", "value", "first", "target"),
    [
        ("separator", ",", "größe", "y"),
        ("header_line", 1, "größe", "y"),
        ("encoding", "cp1252", "grÃ¶ÃŸe", "y"),
        ("header_line", 0, "column 1", "column 4"),
    ],
)
def test_the_same_columns_keep_their_choices(menu, value, first, target):
    visitor = with_choices().set(menu, value)
    scene = visitor.visit.scene
    assert (scene.target, scene.positive, scene.features[0]) == (target, ("b",), first)
    assert scene.missing == ((first, "0.5"),) and scene.added and visitor.visit.notices == []


def test_choices_wait_while_the_file_cannot_be_read():
    visitor = with_choices().set("separator", "|")
    assert "not a table" in visitor.errors
    assert visitor.set("separator", "").visit.scene.only(CHOSEN) == CHOSEN


def workbook():
    """An empty sheet, and two that share one column."""
    book = openpyxl.Workbook()
    for title, header in (("one", "größe kind age y"), ("two", "p q age z")):
        sheet = book.create_sheet(title)
        for row in (header.split(), *ROWS):
            sheet.append(row)
    book.save(raw := io.BytesIO())
    return raw.getvalue()


def test_another_sheet_says_what_it_reset_and_one_with_no_table_keeps_the_menu():
    visitor = with_choices(workbook()).set("sheet", "Sheet")
    assert visitor.errors
    (notice,) = visitor.set("sheet", "two").visit.notices
    assert all(noun in notice for noun in ("the target", "features", "missing", "you added"))
    assert visitor.visit.scene.features == ("age",) and visitor.errors == ""


def test_added_points_outlast_a_change_of_type():
    visitor = Visitor("start=[1,2,3]&added=[[40,4000,1]]&tab=columns", "data")
    assert visitor.set("role of year", "category").visit.scene.start == (1, 2, 3)
    assert "weights that you set by hand" in visitor.set("role of body_mass_g", "category").text
    assert "leaves out 1 added point" in visitor.go("data", "checks").text
    visitor.go("data", "columns").set("role of body_mass_g", "number").go("data", "checks")
    assert visitor.latest("sample's rows").train.lines[-1] == -1


def test_other_features_say_that_the_added_points_are_gone():
    visitor = Visitor("added=[[40,4000,1]]", "data").set("features", ["bill_length_mm"])
    assert "reset the points that you added" in visitor.text


def test_added_points_keep_their_class_through_any_choices_of_positive():
    scene, chance = Scene(added=POINTS), random.Random(0)
    for _ in range(30):
        positive = tuple(chance.sample(["Adelie", "Chinstrap", "Gentoo"], chance.randint(0, 3)))
        added = with_positive(scene.added, Workbench(scene).question(), positive)
        link = urlencode(write_link(scene.but(positive=positive, added=added), Scene()), True)
        scene, _ = read_link(parse_qs(link, keep_blank_values=True), Scene())
        if 0 < len(positive) < 3:
            _, y, lines = Workbench(scene).dataset().train
            expected = {-1: "Adelie" in positive}
            if ("Chinstrap" in positive) == ("Gentoo" in positive):
                expected[-2] = "Gentoo" in positive
            assert dict(zip(lines[lines < 0], y[lines < 0], strict=True)) == expected
    assert with_positive(scene.added, Workbench(scene).question(), ("Adelie",)) == POINTS


def test_a_link_holds_no_class_of_an_uploads_added_point():
    text = "p,q,y\n" + "\n".join(
        f"{n}.5,{n % 7}.5,{('ant', 'bee', 'cod')[n % 3]}" for n in range(30)
    )
    visitor = Visitor(page="data").upload(text).change(added=((1.0, 2.0, "bee", "cod"),))
    link = urlencode(visitor.link, doseq=True)
    assert "bee" not in link
    assert Visitor(link, "data").upload(text).visit.scene.added == visitor.visit.scene.added


def test_a_corrected_file_keeps_the_choices_and_another_file_says_what_it_reset():
    def table(first, names="a,b,c,y"):
        return f"{names}\n{first},1,p,0\n" + "".join(
            f"{n % 7 + 1},{n % 5},{'pq'[n % 4 // 2]},{n % 3 % 2}\n" for n in range(40)
        )

    visitor = Visitor(page="data").upload(table(900))
    visitor.change(features=("a", "c"), squares=("a",), skip_rows=(2,)).upload(table(9))
    scene = visitor.visit.scene
    assert (scene.features, scene.squares, scene.skip_rows) == (("a", "c"), ("a",), ())
    assert "your choices still apply" in visitor.text
    assert "reset the rows that you left out" in visitor.text
    visitor.upload(table(9, "a,b,d,y"))
    assert visitor.visit.scene.features is None
    assert "This is a new file, so the app reset the choice of features" in visitor.text

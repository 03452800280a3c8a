"""Each form in which people save a table, as a small file of our own."""

import numpy as np
import pytest

from core import InputError
from data.limits import SETTING
from tests.data.saving import read, workbook, zipped

ROWS = ["1.5,red,no", "2.25,blue,yes", "3,red,no", "4.5,blue,yes", "5.75,red,yes", "0.5,blue,no"]
CLEAN = "\n".join(["x,colour,y", *ROWS]) + "\n"


def column(cells, separator=","):
    rows = [f"{cell}{separator}{index % 2}" for index, cell in enumerate(cells)]
    return read("\n".join([f"x{separator}y", *rows]))


SAME_TABLE = {
    "semicolons": (CLEAN.replace(",", ";"), "semicolons"),
    "tabs": (CLEAN.replace(",", "\t"), "tabs"),
    "pipes": (CLEAN.replace(",", "|"), "pipes"),
    "spaces": (CLEAN.replace(",", "   "), "spaces"),
    "spaces after commas": (CLEAN.replace(",", ", "), None),
    "single quotes": (CLEAN.replace("red", "'red'").replace("blue", "'blue'"), None),
    "old Mac line ends": (CLEAN.replace("\n", "\r"), None),
    "a sep= line": ("sep=;\r\n" + CLEAN.replace(",", ";"), "line 1"),
    "a byte-order mark": (CLEAN.encode("utf-8-sig"), None),
    "UTF-16": (CLEAN.replace(",", "\t").encode("utf-16"), "UTF-16"),
    "decimal commas": (CLEAN.replace(",", ";").replace(".", ","), "decimal mark"),
    "title lines": ("Survey of colours\nExported: 2 May,,\n\n" + CLEAN, "lines 1 and 2"),
    "the header again": (CLEAN.replace("3,red", "x,colour,y\n3,red"), "repeated header (line 4)"),
    "empty rows": (CLEAN.replace("3,red", "\n,,\n3,red"), "2 empty rows (lines 4 and 5)"),
    "trailing separators": (CLEAN.replace("\n", ",\n"), "Removed 1 column"),
    "a units row": (CLEAN.replace("y\n", "y\ncm,,\n", 1), "line 2"),
    "dashes for units": (CLEAN.replace("y\n", "y\n-,,\n", 1), "line 2"),
    "a totals row": (CLEAN + "17.5,Total,\n", "totals (line 8)"),
    "a footnote": (CLEAN + "\nSource: our survey\n", "footnote (line 9)"),
    "labels respelled": (CLEAN.replace("3,red", "3, RED "), "merged: 1 cell"),
    "currency": (CLEAN.replace("\n1.5", "\n$1.5").replace("\n3", "\n3 €"), "signs were removed"),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_a_saved_form_reads_as_the_clean_file_and_says_what_it_did(form):
    text, note = SAME_TABLE[form]
    table = read(text)
    assert table.frame.equals(read(CLEAN).frame)
    assert note in " ".join(table.notes) if note else table.notes == []


def test_a_clean_file_needs_no_notes():
    table = read(CLEAN)
    assert table.frame["x"].tolist() == [1.5, 2.25, 3, 4.5, 5.75, 0.5]
    assert (table.notes, table.left_out, list(table.lines)) == ([], {}, [2, 3, 4, 5, 6, 7])


def test_windows_1252_keeps_its_accents():
    table = read("âge;thé\n20;sucré\n31;très amer\n42;sucré\n".encode("cp1252"))
    assert table.frame["thé"].tolist() == ["sucré", "très amer", "sucré"]


def test_a_file_without_a_header_keeps_its_first_row():
    table = read("\n".join(ROWS))
    assert table.frame["column 1"].tolist()[:2] == [1.5, 2.25]


def test_a_header_one_short_means_row_names():
    table = read('"x" "y"\n"a" 1.5 0\n"b" 2.5 1\n"c" 0.5 1\n')
    assert table.frame["x"].tolist() == [1.5, 2.5, 0.5]
    assert list(table.left_out) == ["row name"]


def test_repeated_and_empty_names_become_distinct():
    assert list(read("a,a,,y\n1,5,2,0\n3,4,9,1\n").frame) == ["a", "a (2)", "column 3", "y"]


@pytest.mark.parametrize(
    ("cells", "separator", "numbers"),
    [
        (["0,435", "2,87"], ";", [0.435, 2.87]),
        (["1.234,5", "12,25", "7"], ";", [1234.5, 12.25, 7]),
        (['"1,234.5"', "12.25", "7"], ",", [1234.5, 12.25, 7]),
        (['"19,000"', '"120,000"', "950"], ",", [19000, 120000, 950]),
        (["1 234,5", "12,25"], ";", [1234.5, 12.25]),
        (["39.1 mm", "40 mm", "NA"], ",", [39.1, 40, np.nan]),
        (["\uff11\uff12", "7"], ",", [12, 7]),
        (["12%", "7.5%"], ",", [12, 7.5]),
        (["(12)", "−3", "4"], ",", [-12, -3, 4]),
        (["1", "?", "NA", "N/A", "", "#DIV/0!", "inf", "2"], ",", [1, *[np.nan] * 6, 2]),
        ([*range(20), "unknown"], ",", [*range(20), np.nan]),
    ],
)
def test_numbers_as_people_write_them(cells, separator, numbers):
    np.testing.assert_array_equal(column(cells, separator).frame["x"], numbers)


@pytest.mark.parametrize("level", ["3+", "None"])
def test_a_real_level_is_not_lost(level):
    assert level in column(["0", "1", "2", level] * 5).frame["x"].tolist()


def test_labels_that_end_in_a_number_do_not_pass_for_decimal_commas():
    assert column([f"zone {n % 3}" for n in range(30)]).frame["x"].nunique() == 3


def test_percentages_with_decimal_commas_do_not_hide_spaces_as_the_separator():
    rows = "".join(f"0,{n}% {('no', 'yes')[n % 2]}\n" for n in range(1, 10))
    assert read(f"share y\n{rows}").frame["share"].tolist() == [n / 10 for n in range(1, 10)]


def test_labels_in_two_unicode_forms_are_one():
    assert column(["caf\u00e9", "cafe\u0301", "tea", "tea"]).frame["x"].nunique() == 2


def test_an_ambiguous_number_is_named_and_the_override_settles_it():
    text = "x\ty\n1,234\t0\n950\t1\n"
    with pytest.raises(InputError, match="“1,234” on line 2"):
        read(text)
    assert read(text, decimal=",").frame["x"][0] == 1.234
    assert read(text, decimal=".").frame["x"][0] == 1234


def test_overrides_win_over_the_guesses():
    headless = read(CLEAN, header_line=0)
    assert list(headless.frame) == ["column 1", "column 2", "column 3"]
    assert (headless.lines[0], headless.frame["column 2"][0]) == (1, "colour")
    assert list(read(CLEAN, header_line=2).frame) == ["1.5", "red", "no"]
    assert read(CLEAN, kinds=(("x", "category"),)).frame["x"][2] == "3"
    assert list(read("é,y\n1,0\n2,1\n", encoding="cp1252").frame) == ["Ã©", "y"]


def test_a_workbook_opens_at_its_first_table_and_offers_the_others():
    raw = workbook(
        About=[["Read me"]], A=[["x", "y"], [1.5, "n"], [2, "p"]], B=[["z", "y"], [7, 1]]
    )
    table = read(raw)
    assert (table.frame["x"].tolist(), table.sheets) == ([1.5, 2], ("About", "A", "B"))
    assert list(read(raw, sheet="B").frame) == ["z", "y"]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"x,y\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01", "not a table"),
        (b"%PDF-1.7", "PDF"),
        (b'{"x": [1, 2]}', "JSON"),
        (
            b"Dear class,\nplease read the second chapter before we meet on Monday.\nThanks\n",
            "table",
        ),
        (b"PK\x03\x04 broken", "damaged"),
        (b'x,y\n1,"open\n2,b\n3,c\n', "line 2 is never closed"),
        (b"x,y\n0,4,1\n0,8,0\n0,7,1\n", "decimal commas"),
    ],
)
def test_an_unusable_file_gets_its_cause(raw, cause):
    with pytest.raises(InputError, match=cause):
        read(raw)


@pytest.mark.parametrize(
    ("make", "unit"),
    [
        (lambda: b"1,2\n" * 1_300_000, "MB"),
        (lambda: b"1,2\n" * 100_100, "rows"),
        (lambda: (b"1," * 300 + b"1\n") * 3, "columns"),
        (lambda: (b"1," * 99 + b"1\n") * 11_000, "cells"),
        (lambda: zipped({"xl/sharedStrings.xml": bytes(30_000_000)}), "MB unpacked"),
    ],
)
def test_a_small_host_refuses_what_is_past_a_limit(monkeypatch, make, unit):
    monkeypatch.setenv(SETTING, "small")
    with pytest.raises(InputError, match=f"{unit}, and the limit here is"):
        read(make())


@pytest.mark.parametrize("mark", ";|")
def test_a_mark_inside_every_cell_is_not_the_separator(mark):
    rows = [f"Cat{mark}{('Dog', 'Fish')[n % 3 == 0]},{n % 2}" for n in range(40)]
    assert list(read("\n".join(["pets,y", *rows])).frame) == ["pets", "y"]


def test_a_block_of_summaries_under_the_table_is_skipped_whole():
    rows = [f"P{n},{n},{n % 2}" for n in range(20)]
    table = read("\n".join(["who,x,y", *rows, "Mean,9.5,0.5", "SD,5.92,0.51", "Median,9.5,0.5"]))
    assert list(table.skipped.reasons.index) == [22, 23, 24]


def test_a_share_among_percentages_is_not_taken_for_a_tiny_one():
    table = read("x,y\n45%,0\n0.43,1\n57%,0\n0,1\n12%,1\n")
    np.testing.assert_array_equal(table.frame["x"], [45, np.nan, 57, 0, 12])
    assert "fractions and percentages are mixed" in " ".join(table.notes)


@pytest.mark.parametrize(
    ("code", "units"),
    [
        ('0.0 "lb"', ("lb",)),
        ("#,##0.00\\ [$€-407]", ("€",)),
        ('_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_)', ("$",)),
        ('0.0,,"m"', ()),
        ("0.00E+00", ()),
    ],
)
def test_a_unit_in_a_cells_format_is_read_as_in_the_csv(code, units):
    def with_format(sheet):
        for cell in sheet["A"][1:]:
            cell.number_format = code

    table = read(workbook(with_format, Data=[["x", "y"], [1.234, 0], [-80.5, 1], [2500, 0]]))
    assert (table.frame["x"].tolist(), table.forms["x"].units) == ([1.234, -80.5, 2500], units)

"""Files that once gave a wrong table without a word, and others of the same kinds."""

import gzip
import io
import tracemalloc
import zipfile

import numpy as np
import pytest
from openpyxl.styles import Font

from core import InputError
from data import ReadOptions
from data.limits import SETTING
from data.reading.labels import in_natural_order, level_codes
from data.reading.values import find_value
from tests.data.saving import read, workbook, zipped
from tests.data.tables import coefficients_of, estimate
from tests.reference import REAL, needs_real_files

CASES = REAL / "cases"
SMALL = [["x", "y"], *([n + 0.5, n % 2] for n in range(100))]


def case(name, **options):
    return read((CASES / name).read_bytes(), **options)


def column(cells, **options):
    return read("\n".join(["x;y", *(f"{cell};{n % 2}" for n, cell in enumerate(cells))]), **options)


def test_a_percent_cell_is_read_as_its_csv_shows_it():
    def formats(sheet):
        sheet["A2"].number_format, sheet["A3"].number_format = "0%", "0.00%;[Red]-0.00%"
        sheet["A4"].number_format = '0.0"%"'

    raw = workbook(formats, Data=[["x", "y"], [0.3, 0], [0.07, 1], [12.5, 1]])
    assert read(raw).frame["x"].tolist() == [30, 7, 12.5]


def test_a_numeric_cell_is_not_guessed_at():
    rows = [["x", "z", "y"], [1.234, "15,10", 0], [2.345, "1.234", 1], [3.456, 1.234, 1]]
    frame = read(workbook(Data=rows)).frame
    assert frame["x"].tolist() == [1.234, 2.345, 3.456]
    assert frame["z"].tolist() == [15.1, 1234, 1.234]


@needs_real_files
def test_merged_cells_cover_their_rows_and_columns():
    assert case("merged_cells.xlsx").frame["Region"].value_counts().tolist() == [40, 40, 40]
    frame = case("merged_header.xlsx").frame
    assert (len(frame), frame.columns[1], frame.columns[-1]) == (120, "Customer: Kids", "Churn")


def test_what_a_workbook_hides_is_told():
    def hide(sheet):
        sheet.row_dimensions[4].hidden = sheet.column_dimensions["B"].hidden = True
        sheet["A6"] = "=A5+1"

    table = read(workbook(hide, Data=SMALL))
    notes = " ".join(table.notes)
    assert len(table.frame) == 100 and "1 hidden row, read like any other (line 4)" in notes
    assert "hidden columns" in notes and "(A6). To get the values, open it in Excel" in notes
    with pytest.raises(InputError, match="open it in Excel and save it"):
        read(workbook(Data=[["x", "y"], ["=1", "=2"]]))


@needs_real_files
@pytest.mark.parametrize(
    ("name", "rows"),
    [("subtotals.xlsx", 120), ("total_row.csv", 120), ("survey_second_header.csv", 60)],
)
def test_totals_and_second_headers_are_not_cases(name, rows):
    assert len(case(name).frame) == rows


def shops(subtotal, last=None):
    """Three groups of eight rows, each followed by what `subtotal` writes for it."""
    lines, everything = ["group,kind,sales,won"], []
    for group in "ABC":
        rows = [(7 * n + ord(group), n % 2) for n in range(8)]
        lines += [f"{group},{'pq'[sales % 2]},{sales},{won}" for sales, won in rows]
        lines += [subtotal.format(group, *np.sum(rows, axis=0))] if subtotal else []
        everything += rows
    lines += (
        [last.format(*np.sum(everything, axis=0), *np.mean(everything, axis=0))] if last else []
    )
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("subtotal", "last"),
    [
        ("{} Total,,{},{}", "Grand Total,,{},{}"),
        ("{},Zwischensumme,{},{}", "Gesamt,,{},{}"),
        ("Sous-total {},,{},{}", "Moyenne,,{2:.1f},{3:.1f}"),
        ("{},小計,{},{}", "合計,,{},{}"),
        ("{},Итого,{},{}", None),
        (",,{1},{2}", ",,{},{}"),
        (None, "Kokku,,{},{}"),
        (None, "Total,,{},{}\nAverage,,{:.1f},{:.1f}"),
    ],
)
def test_totals_are_found_anywhere_and_in_any_language(subtotal, last):
    assert read(shops(subtotal, last)).frame.equals(read(shops(None)).frame)


@pytest.mark.parametrize("level", ["Average", "Total loss", "Total", "All"])
def test_a_level_that_sounds_like_a_total_is_kept(level):
    rows = [f"{(level, 'good', 'bad', 'odd')[n % 4]},{n * 7 % 11},{n % 3 % 2}" for n in range(41)]
    assert len(read("\n".join(["kind,x,y", *rows])).frame) == 41


@needs_real_files
def test_tick_boxes_are_named_from_both_lines_and_blank_is_not_ticked():
    coefficients = coefficients_of(CASES / "survey_tick_boxes.csv")
    dog = estimate(coefficients, "Which pets do you keep? Dog")
    assert dog == pytest.approx((2.40143, 0.73856), abs=1e-5)


def test_a_survey_with_three_header_lines():
    top = (
        'Q1,Q2,Q3\nHow old are you?,Do you swim?,Tick if so\n"{""Id"":1}","{""Id"":2}","{""Id"":3}"'
    )
    rows = [f"{20 + n},{'Yes' if n % 2 else 'No'},{'' if n % 3 else 1}" for n in range(30)]
    frame = read("\n".join([top, *rows])).frame
    assert (list(frame), len(frame), frame["Q3"].sum()) == (["Q1", "Q2", "Q3"], 30, 10)


def test_a_tick_box_may_hold_its_subheading():
    rows = [f"{n},{'' if n % 3 else 'Cat'},{n % 2}" for n in range(30)]
    assert read("\n".join(["age,Q1,y", "years,Cat,", *rows])).frame["Q1"].tolist() == [1, 0, 0] * 10


def test_a_title_over_a_nameless_first_column_is_not_half_of_the_header():
    rows = "".join(f"{n},{n * n % 7},{n % 2}\n" for n in range(12))
    assert list(read(f"Report,May,\n,x,y\n{rows}").frame) == ["column 1", "x", "y"]


def test_the_number_of_header_lines_can_be_chosen():
    text = "a,b\nc,d\n" + "1,0\n2,1\n" * 3
    assert list(read(text, header_rows=2).frame) == ["a: c", "b: d"]


@needs_real_files
def test_a_dash_is_no_answer():
    frame = case("dash_for_no_answer.csv").frame
    assert (frame["agrees"].count(), len(frame.dropna())) == (72, 69)


@pytest.mark.parametrize("mark", ["-", "--", "—", ".", "n.a.", "k.A.", "\\N", "(blank)", "#NV"])
def test_other_placeholders_are_missing(mark):
    assert column(["a", "b", mark] * 3).frame["x"].isna().sum() == 3


@pytest.mark.parametrize(
    "levels", [["+", "-"], ["-", "+", "++"], ["-", "trace", "1+"], ["-", "pos"]]
)
def test_a_dash_that_means_negative_is_a_level(levels):
    assert column(levels * 3).frame["x"].tolist() == levels * 3


@pytest.mark.parametrize("slip", ["south.", "\uff53\uff4f\uff55\uff54\uff48", "'south", "South,"])
def test_a_slip_makes_no_new_level(slip):
    table = column(["south", "north"] * 10 + [slip])
    assert set(table.frame["x"]) == {"south", "north"} and "merged: 1 cell" in table.notes[-1]


@pytest.mark.parametrize("levels", [["A"] * 9 + ["A-", "A+"], ["C"] * 9 + ["C#"], ["a", "a."] * 5])
def test_labels_that_differ_on_purpose_stay_apart(levels):
    assert column(levels).frame["x"].tolist() == levels


def test_one_mark_can_be_kept_while_another_stays_missing():
    cells = ["NA", "EMEA", "APAC", "?"] * 3
    (guess,) = (each for each in column(cells).guesses if each.undo == "Keep “NA” as a level")
    kept = column(cells, **guess.undoing(ReadOptions())).frame["x"]
    assert kept.fillna("?").tolist() == cells and kept.isna().sum() == 3


@needs_real_files
def test_thousands_and_millions_are_numbers():
    assert case("thousands_and_millions.csv").frame["value"].sum() == 85_500_000


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["950", "1.2k", "3M", "1.1bn"], [950, 1200, 3e6, 1.1e9]),
        (["$1.1m", "-$2B", "$0"], [1.1e6, -2e9, 0]),
        (["1,5 Mio. €", "700 Tsd. €"], [1.5e6, 7e5]),
        (["950000", "1.2M"], [950_000, 1.2e6]),
        (["1.8m", "1.75", "1.6 m"], [1.8, 1.75, 1.6]),
        (["300 K", "310 K", "295"], [300, 310, 295]),
        (["80kg", "75 KG", "60"], [80, 75, 60]),
        (["1 year", "2 years"], [1, 2]),
    ],
)
def test_a_suffix_is_a_factor_or_a_unit(cells, numbers):
    assert column(cells).frame["x"].tolist() == numbers


@pytest.mark.parametrize(
    "labels", [["1st", "2nd"], ["4G", "5G"], ["1A", "1B"], ["6 days", "2 weeks"]]
)
def test_labels_that_start_with_a_number_stay_labels(labels):
    assert column(labels * 4).frame["x"].tolist() == labels * 4


@needs_real_files
def test_text_in_any_of_the_encodings():
    assert case("cp1252_euro.csv").frame["fee"].sum() == 93
    assert set(case("utf8_ticks.csv").frame["read"]) == {"✓", "✗"}
    names = [case(f"{name}.csv").frame.columns[0] for name in ("cp1250", "cp1251", "cp932")]
    assert names == ["věk", "возраст", "年齢"]


def test_a_chosen_encoding_is_simply_used():
    table = read("é,y\n1,0\n2,1\n".encode("cp1252"), encoding="utf_8")
    assert table.frame.columns[0] == "\ufffd" and "another encoding" in table.notes[0]
    assert read("é,y\n1,0\n2,1\n".encode("cp1252"), encoding="cp1251").frame.columns[0] == "й"


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree|Disagree|Neutral|Agree|Strongly agree",
        "Disagree|Somewhat disagree|Neither agree nor disagree|Somewhat agree|Agree|Don't know",
        "Never|Rarely|Sometimes|Often|Always",
        "Poor|Fair|Good|Very good|Excellent",
        "None|Mild|Moderate|Severe",
        "low|medium|high",
        "Not at all important|Not very important|Somewhat important|Very important",
        "Stimme überhaupt nicht zu|Stimme eher nicht zu|Teils/teils|Stimme eher zu|Stimme voll zu",
        "Pas du tout d'accord|Plutôt pas d'accord|Plutôt d'accord|Tout à fait d'accord",
        "Muy en desacuerdo|En desacuerdo|Ni de acuerdo ni en desacuerdo|De acuerdo|Muy de acuerdo",
        "Discordo totalmente|Discordo|Neutro|Concordo|Concordo totalmente",
        "apple|good|pear|zone 2|zone 10",
    ],
)
def test_levels_are_in_their_natural_order(scale):
    assert in_natural_order(sorted(scale.split("|"), reverse=True)) == tuple(scale.split("|"))


@needs_real_files
def test_a_rating_scale_starts_at_its_low_end():
    levels = level_codes(case("rating_scale.csv").frame["keen"])[1]
    assert levels == ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")


def test_a_code_keeps_its_zeros():
    def pad(sheet):
        sheet["A2"].number_format = "00000"

    as_category = {"kinds": (("x", "category"),)}
    assert column(["02134", "2.0"], **as_category).frame["x"].tolist() == ["02134", "2"]
    raw = workbook(pad, Data=[["x", "y"], [2134, 0], [90210, 1]])
    assert read(raw, **as_category).frame["x"].tolist() == ["02134", "90210"]


@pytest.mark.parametrize(
    ("typed", "value"), [("9,999", "9999"), ("1,5", "1.5"), ("−1", "-1"), ("7", None), ("a", None)]
)
def test_a_mark_is_found_as_it_is_printed(typed, value):
    assert find_value(column([9999, 1.5, -1]), "x", typed) == value


def test_blank_lines_are_not_rows(monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    assert len(read("x,y\n\n" + "1.5,0\n\n2.5,1\n\n" * 30_000).frame) == 60_000
    for blank in ("\n", ",\n"):
        assert read(blank * 300 + "x,y\n1,0\n2,1\n").lines.tolist() == [302, 303]
        assert read(f"Title\n{blank * 300}x,y\n1,0\n2,1\n").lines.tolist() == [303, 304]
    with pytest.raises(InputError, match="lines, and the limit"):
        read("x,y\n1,0" + "\n" * 3_000_000 + "2,1\n")


def with_rows(xml):
    parts = zipfile.ZipFile(io.BytesIO(workbook(Data=SMALL)))
    end = b"</sheetData>"
    return zipped({name: parts.read(name).replace(end, xml + end) for name in parts.namelist()})


def test_formatting_is_not_data(monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    far_down = workbook(lambda sheet: setattr(sheet["A1048576"], "font", Font(b=True)), Data=SMALL)
    far_right = (b'<row r="%d"><c r="XFD%d" s="0"/></row>' % (n, n) for n in range(200, 60_200))
    for raw in (far_down, with_rows(b"".join(far_right))):
        assert read(raw).frame.shape == (100, 2)
    raw = with_rows(b"<row>" + b"<c/>" * 4_900_000 + b"</row>")
    tracemalloc.start()
    with pytest.raises(InputError, match="mostly empty cells"):
        read(raw)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6


@pytest.mark.parametrize("pack", [gzip.compress, lambda raw: zipped({"t.csv": raw})])
def test_a_packed_table_opens_within_the_limits(pack, monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    assert read(pack(b"x,y\n1,0\n2,1\n")).frame.shape == (2, 2)
    with pytest.raises(InputError, match="more than 4 MB unpacked"):
        read(pack(b"1,2\n" * 2_000_000))


def open_document():
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    return out.getvalue()


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        (b"$FL2@(#) IBM SPSS STATISTICS\0\0", "SPSS.*CSV"),
        (b"<stata_dta><header>", "Stata.*CSV"),
        (b"\x72\x02\x01\x00\x03\x00", "Stata.*CSV"),
        (b"% iris\n\n@RELATION iris\n@DATA\n1,2\n", "ARFF.*CSV"),
        (open_document(), r"\.ods.*CSV"),
        (zipped({"a.csv": "x", "b.csv": "y"}), "2 files .“a.csv” and “b.csv”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_refused_by_name(raw, name):
    with pytest.raises(InputError, match=name):
        read(raw)

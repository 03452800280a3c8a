"""Reading for scoring never guesses: the model says what each column is."""

import numpy as np
import pytest

from core import InputError, Settings, encode, train
from data import ReadOptions
from data.export.scoring import dump_predictor, load_predictor, predictor_for, score_file
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices
from tests.data.saving import read, workbook
from tests.reference import REAL, expected, needs_real_files


def trained(raw, choices=None, **options):
    """The predictor, after a trip through its file, with its table and data set."""
    table = read(raw, **options)
    dataset = build_dataset(table, choices or Choices())
    model = train(dataset.train.X, dataset.train.y, Settings(steps=5), dataset.columns).model
    text = dump_predictor(predictor_for(model, dataset, 0.5, table))
    return load_predictor(text.encode()), table, dataset


def on_column(cells, **options):
    rows = [f"{cells[n % len(cells)]};{int(n % 7 < 2 + n % len(cells))}" for n in range(60)]
    return trained("\n".join(["x;y", *rows]), Choices("y", features=("x",)), **options)[0]


def score(predictor, source, **options):
    raw = source if isinstance(source, bytes) else source.encode()
    return score_file(predictor, raw, "new", ReadOptions(**options))


def reads(predictor, scored, values):
    model = predictor.model
    wanted = model.predict_proba(encode({"x": values}, model.columns))
    return scored.probabilities.tolist() == pytest.approx(wanted.tolist(), abs=1e-12)


@needs_real_files
@pytest.mark.parametrize(
    "path",
    [*(REAL / "files" / name for name in expected("files")), *sorted(REAL.glob("cases/*"))],
    ids=lambda path: path.name,
)
def test_the_training_file_scores_as_it_was_trained(path):
    raw = path.read_bytes()
    choices = Choices(features=("arrival",)) if path.name == "clock_times.csv" else None
    predictor, table, dataset = trained(raw, choices)
    scored = score(predictor, raw)
    assert set(table.lines) <= set(scored.cells.index)
    for part in dataset.parts.values():
        again = scored.probabilities[scored.cells.index.get_indexer(part.lines)]
        assert again == pytest.approx(predictor.model.predict_proba(part.X), abs=1e-12)


def test_known_levels_are_known_whatever_stands_beside_them():
    predictor = on_column(["Monthly", "12 months", "24 months"])
    scored = score(predictor, "x\n12 months\n24 Months\n")
    assert reads(predictor, scored, ["12 months", "24 months"]) and not scored.flags.any()


@pytest.mark.parametrize("row", ["Case A,,", "Total,Average,", "note,Average,3", ",,"])
def test_no_row_passes_for_a_title_or_a_total(row):
    text = "\n".join(["name,x,z", row, *["b,Poor,1"] * 8, row, row])
    scored = score(on_column(["Poor", "Average", "Good"]), text)
    assert scored.cells.index.tolist() == list(range(2, 13))
    assert np.isfinite(scored.probabilities).all()


@pytest.mark.parametrize("title", ["Cases by x", "x, by month"])
def test_a_title_that_names_a_column_is_not_the_header(title):
    predictor = on_column([1, 2, 3])
    assert reads(predictor, score(predictor, f"{title}\nname,x,z\na,2,7\n"), [2])


def test_a_blank_line_is_a_row_only_in_a_single_column():
    predictor = on_column([1, 2, 3])
    assert reads(predictor, score(predictor, "x\n1\n\n3\n"), [1, np.nan, 3])
    assert reads(predictor, score(predictor, "x,z\n1,a\n\n3,b\n"), [1, 3])


def test_another_unit_is_not_scored_as_the_same():
    predictor = on_column(["80 kg", "60 kg", "95 kg"])
    scored = score(predictor, "x\n100 lb\n70KG\n75\n")
    assert reads(predictor, scored, [np.nan, 70, 75])
    assert scored.flags.tolist() == ["“x” is in “lb”, but the model was trained on “kg”", "", ""]
    assert "“€”" in score(on_column(["$5", "$7"]), "x\n€6\n").flags[0]


def test_a_share_is_not_silently_taken_for_a_percentage():
    assert "may be a fraction" in score(on_column(["30%", "55%"]), "x\n0.4\n").flags[0]
    assert "“%”" in score(on_column([0.3, 0.55]), "x\n40%\n").flags[0]


def test_millions_are_millions_if_they_were_in_training():
    predictor = on_column(["700K", "1.3M"])
    assert reads(predictor, score(predictor, "x\n2M\n"), [2e6])


def test_the_model_settles_a_doubtful_number_or_the_row_is_flagged():
    small, large, wide = (on_column(cells) for cells in ([0.5, 9], [900, 8000], [0.5, 8000]))
    assert reads(small, score(small, "x\n1,234\n"), [1.234])
    assert reads(large, score(large, "x\n1.234\n"), [1234])
    for neighbour in ("", "0,5;b\n"):
        scored = score(wide, f"x;z\n1,234;a\n{neighbour}")
        assert scored.probabilities[0] == score(wide, "x\n1234\n").probabilities[0]
        assert "decimal or a number of thousands" in scored.flags[0]
    chosen = score(wide, "x;z\n1,234;a\n", decimal=",")
    assert reads(wide, chosen, [1.234]) and not chosen.flags.any()


def test_what_was_kept_or_merged_in_training_is_so_in_scoring():
    predictor = on_column(["NA", "EU", "eu", "?"], as_written=(("x", "mark2"), ("x", "spellings")))
    assert reads(predictor, score(predictor, "x\nNA\neu\nEU\n?\n"), ["NA", "eu", "EU", None])
    codes = on_column(["02134", "90210"], kinds=(("x", "category"),))
    assert not score(codes, workbook(Data=[["x"], [2134]])).flags.any()


def test_the_sheet_with_the_models_columns_is_used_and_can_be_chosen():
    predictor = on_column([1, 2, 3])
    raw = workbook(Cover=[["Made by", "us"], ["on", "Monday"]], A=[["x"], [1]], B=[["x"], [3]])
    assert reads(predictor, score(predictor, raw), [1])
    assert reads(predictor, score(predictor, raw, sheet="B"), [3])


def test_one_row_in_an_old_encoding_is_read_like_many():
    predictor = on_column(["niño", "tea"])
    assert reads(predictor, score(predictor, "x\nniño\n".encode("cp1252")), ["niño"])


def test_without_a_header_the_columns_must_be_the_same():
    text = "\n".join(f"{n % 2},{n * 7 % 11}.5,{n % 5}.25" for n in range(30))
    predictor = trained(text, Choices("column 1", features=("column 2",)))[0]
    assert score(predictor, ",3.5,1.25").probabilities == score(predictor, "1;3,5;0").probabilities
    with pytest.raises(InputError, match="no header and 3 columns"):
        score(predictor, "3.5,1.25")


@needs_real_files
def test_a_survey_is_scored_with_or_without_its_second_header_line():
    raw = (REAL / "cases" / "survey_second_header.csv").read_bytes()
    first, second, row, *_ = raw.splitlines(keepends=True)
    predictor = trained(raw)[0]
    assert score(predictor, first + second + row).cells.index.tolist() == [3]
    assert score(predictor, first + row).cells.index.tolist() == [2]

"""The rules of reading and scoring, on seeded random tables."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError, Settings, encode, train
from data import ReadOptions, read_table
from data.export.scoring import dump_predictor, load_predictor, predictor_for, score_file
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices
from data.reading.numbers import parse
from tests.data.saving import as_text, random_table, read, save, workbook


@pytest.mark.parametrize("seed", range(120))
def test_one_table_gives_one_result_however_it_was_saved(seed):
    random = np.random.default_rng(seed)
    frame = random_table(random)
    table = read(save(frame, random))
    pd.testing.assert_frame_equal(table.frame, frame, check_exact=True)


@pytest.mark.parametrize("seed", range(25))
def test_a_prediction_depends_on_its_row_and_the_model_alone(seed):
    random = np.random.default_rng(seed)
    frame = random_table(random)
    table = read(save(frame, random))
    dataset = build_dataset(table, Choices("outcome", features=tuple(frame)[:-1], split="none"))
    settings = Settings(solver="newton", l2=0.05)
    model = train(dataset.train.X, dataset.train.y, settings, dataset.columns).model
    predictor = load_predictor(dump_predictor(predictor_for(model, dataset, 0.5, table)).encode())
    expected = model.predict_proba(encode(frame, model.columns))
    for count in (len(frame), 5, 2, 1, 1):
        rows = random.permutation(len(frame))[:count]
        part = frame.iloc[rows][random.permutation(frame.columns)]
        scored = score_file(predictor, save(part, random), "new")
        differs = ~np.isclose(scored.probabilities, expected[rows], rtol=0, atol=1e-12)
        # Only a cell like 1,234 that fits the column either way may differ, and it is flagged.
        assert scored.flags[differs].str.contains("decimal or a number of thousands").all()
        assert differs.sum() <= 1 + count / 4


def untidy(random):
    """The rows of a sheet with every kind of blemish, and the merged cells."""
    count = int(random.integers(30, 50))
    sizes = (random.random(count) * 100).round(1).tolist()
    rows = [
        [None, size, str(random.choice(["north", "south"])), pet, ("no", "yes")[index % 2]]
        for index, (size, pet) in enumerate(zip(sizes, ["Cat", None, None] * 20, strict=False))
    ]
    half = count // 2
    rows[0][0], rows[half][0] = "East", "West"
    first, second, third, fourth = random.choice(range(1, count), 4, replace=False)
    rows[first][2], rows[second][2] = random.choice(["NA", "-", "?"]), "south."
    rows[third][1], rows[fourth][1] = random.choice(["n/a", "lost"]), f"{sizes[fourth]} kg"
    total = sum(size for index, size in enumerate(sizes) if index != third)
    header = [["Region", "Size", "About", None, "Left"], [None, None, "Side", "Cat", None]]
    rows = [["A survey"], *header, *rows, ["Total", total], ["Source: our own"]]
    return rows, [f"A4:A{half + 3}", f"A{half + 4}:A{count + 3}"]


@pytest.mark.parametrize("seed", range(6))
def test_every_guess_is_shown_and_can_be_undone(seed):
    rows, merges = untidy(np.random.default_rng(seed))
    raw = workbook(lambda sheet: [sheet.merge_cells(cells) for cells in merges], Data=rows)
    table = read(raw)
    assert sorted([2, *table.lines, *table.skipped.reasons.index]) == [*range(1, len(rows) + 1)]

    marked = {
        (guess.entries[0][0], line)
        for guess in table.guesses
        if guess.cells is not None
        for line in guess.cells.index
    }
    for position, name in enumerate(table.frame):
        for line, value in zip(table.lines, table.frame[name], strict=True):
            written = rows[line - 1][position]
            is_same = written in (value, f"{value} kg") or (written, value) == ("Cat", 1)
            assert is_same != ((name, line) in marked)

    assert len(table.guesses) == 10
    for guess in table.guesses:
        after = read(raw, **guess.undoing(ReadOptions()))
        assert guess.note in table.notes and guess.note not in after.notes
        if guess.option == "keep_rows":
            assert set(guess.entries) <= set(after.lines)
        elif guess.cells is not None:
            cells = after.frame.set_axis(after.lines)[guess.entries[0][0]][guess.cells.index]
            assert cells.fillna("").tolist() == guess.cells.tolist()


@pytest.mark.parametrize("seed", range(10))
def test_any_row_can_be_left_out_and_no_other_changes(seed):
    random = np.random.default_rng(seed)
    raw = save(random_table(random), random)
    table = read(raw)
    lines = tuple(random.choice(table.lines[1:], 2, replace=False).tolist())
    after = read_table(raw, "t", replace(ReadOptions(), skip_rows=lines))
    assert after.frame.equals(table.frame[~table.lines.isin(lines)].reset_index(drop=True))
    assert set(after.skipped.reasons[list(lines)]) == {"left out by you"}


PIECES = [b"", b'"', b"'", b",", b";", b"\n", b"\t", b" ", b"\0", b"\xff", b"1e999", b"-", b"Total"]
# Where to cut, how much to take out, and what to put in
DAMAGE = st.tuples(
    st.floats(0, 1),
    st.sampled_from([0, 1, 5, 60, 5000]),
    st.lists(st.sampled_from(PIECES), max_size=2).map(b"".join),
)


@cache
def trained_on(seed):
    random = np.random.default_rng(seed)
    frame = random_table(random)
    whole = read(as_text(frame, random))
    dataset = build_dataset(whole, Choices("outcome", features=tuple(frame)[:-1]))
    model = train(dataset.train.X, dataset.train.y, Settings(steps=2), dataset.columns).model
    return frame, predictor_for(model, dataset, 0.5, whole)


@given(st.integers(0, 9), st.integers(0, 99), st.lists(DAMAGE, min_size=1, max_size=7))
def test_a_damaged_file_raises_nothing_but_input_error(table_seed, form_seed, damages):
    frame, predictor = trained_on(table_seed)
    raw = (save if form_seed % 5 == 4 else as_text)(frame, np.random.default_rng(form_seed))
    for place, span, piece in damages:
        at = round(place * len(raw))
        raw = raw[:at] + piece + raw[at + span :]

    def for_training(raw):
        table = read(raw)
        assert len(table.lines) == len(table.frame) > 0
        build_dataset(table, Choices())

    for use in (for_training, lambda raw: score_file(predictor, raw, "new")):
        try:
            use(raw)
        except InputError as error:
            assert str(error).endswith(".")


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(["", ",", "e"]))
def test_any_number_is_read_back_with_either_decimal_mark(number, style):
    written = format(number, ".17e" if style == "e" else style)
    assert parse([written]).values(".")[0] == number
    assert parse([written.translate(str.maketrans(".,", ",."))]).values(",")[0] == number

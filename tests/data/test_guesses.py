"""The guesses about targets and roles, and the advice of the checks."""

import re
from dataclasses import fields, replace

import numpy as np
import pandas as pd
import pytest

from core import Settings, train
from core.solvers import SOLVERS
from data.modelling.checks import model_checks
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices, pose_question
from data.modelling.question_checks import column_checks, row_checks
from data.modelling.value_checks import extreme_values, possible_codes, stray_classes
from tests.data.tables import coefficients_of, estimate, table_of
from tests.reference import REAL, needs_real_files


@pytest.mark.parametrize(
    "pair",
    [
        "Sim Não", "Sí No", "ano ne", "tak nie", "да нет", "はい いいえ", "是 否", "✓ ✗",
        "Approved Rejected", "Accepted Declined", "satisfied dissatisfied", "paid unpaid", "S N",
    ],
)  # fmt: skip
@pytest.mark.parametrize("yeses", [3, 7])
def test_the_class_that_means_yes_is_positive_however_common_it_is(pair, yeses):
    yes, no = pair.split()
    table = table_of({"x": np.arange(10) / 3, "y": [yes] * yeses + [no] * (10 - yeses)})
    assert pose_question(table, Choices()).class_names == (no, yes)


@needs_real_files
def test_yes_in_portuguese_and_clock_times():
    table = table_of(REAL / "cases/yes_in_portuguese.csv")
    assert pose_question(table, Choices()).positive == ("Sim",)
    assert table_of(REAL / "cases/clock_times.csv").left_out == {"arrival": "it holds times"}


@pytest.mark.parametrize(
    ("form", "what"),
    [
        *((form, "times") for form in ("{}:15", "{}:30 PM", "0{}:15:59", "{}h30")),
        *((form, "dates") for form in ("{}. 2. 2023", "2023/2/{}", "2023-0{}", "2023年{}月1日")),
        *(
            (form, "dates")
            for form in ("{} février 2023", "Mon, {} Jan 2023", "Feb-2{}", "{}FEB23")
        ),
        *((form, None) for form in ("{}0-49", "{} to 20 years", "Mark {}0", "{}:1")),
    ],
)
def test_times_and_dates_are_left_out_with_the_reason(form, what):
    table = table_of({"when": [form.format(1 + n % 4) for n in range(40)], "y": [0, 1] * 20})
    assert table.left_out.get("when") == (what and f"it holds {what}")


@needs_real_files
def test_codes_are_offered_as_a_category():
    path = REAL / "cases/integer_codes.csv"
    (check,) = possible_codes(build_dataset(table_of(path), Choices()))
    coefficients = coefficients_of(path, **check.remedies["Make it a category"])
    assert check.pressing
    assert estimate(coefficients, "region = 2") == pytest.approx((2.53742, 0.50350), abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_a_huge_value_is_named_on_either_side_of_the_split_and_a_long_tail_is_not(seed):
    random = np.random.default_rng(seed)
    x, row = random.lognormal(0, 1.5, 200).round(3), random.integers(200)
    table = {"x": x, "rare": random.random(200) < 0.03, "y": random.integers(2, size=200)}
    assert not list(extreme_values(build_dataset(table_of(table), Choices())))
    x[row] = huge = random.choice([-1, 1]) * 12_345_678
    (check,) = extreme_values(build_dataset(table_of(table), Choices()))
    assert f"“x” holds {huge} (line {row + 2})" in check.text


def troubled_table(random):
    rows = int(random.choice([60, 400]))
    x = random.normal(size=rows).round(3)
    y = np.where(random.logistic(size=rows) < x - random.choice([0, 2]), "yes", "no").astype(object)
    y[:4] = ["yes", "no"] * 2
    troubles = {
        "twin": 2 * x,
        "region": random.integers(1, 5, rows),
        "sleep": np.where(np.arange(rows) == 7, -999, random.integers(40, 90, rows)),
        "gappy": np.where(random.random(rows) < 0.2, np.nan, random.normal(size=rows)),
        "telling": np.where((y == "yes") & (random.random(rows) < 0.5), "a", "b"),
        "town": [f"town {n}" for n in random.zipf(1.6, rows) % 25],
        "patient": np.arange(rows) // 3,
        "day": [f"2020-01-{n % 28 + 1:02}" for n in range(rows)],
    }
    y[5] = random.choice([y[5], "maybe"])
    chosen = {name: cells for name, cells in troubles.items() if random.random() < 0.4}
    return pd.DataFrame({"x": x, **chosen, "y": y})


def checks_after(frame, changes):
    """As in the app, a setting that the solver rules out has no effect."""
    solver = changes["solver"]
    own = {f.name for f in fields(Settings)} - set(SOLVERS[solver].rules_out)
    settings = Settings(**{name: value for name, value in changes.items() if name in own})
    choices = replace(Choices(), **{n: v for n, v in changes.items() if hasattr(Choices, n)})
    dataset = build_dataset(table_of(frame, changes.get("kinds", ())), choices)
    run = train(dataset.train.X, dataset.train.y, settings, dataset.columns)
    guesses = [*row_checks(dataset.question, choices), *column_checks(dataset.question)]
    return guesses + model_checks(dataset, run.model, run.separated), dataset


@pytest.mark.parametrize("seed", range(16))
def test_every_guess_is_shown_and_every_remedy_ends_what_its_check_reports(seed):
    frame = troubled_table(np.random.default_rng(seed))
    start = {"solver": "firth" if seed % 4 == 0 else "newton"}
    checks, dataset = checks_after(frame, start)
    for name in set(frame) - {*dataset.question.features, "y"}:
        (undo,) = (
            c.remedies["Use it"] for c in checks if c.text.startswith(f"“{name}” is left out")
        )
        assert name in checks_after(frame, start | undo)[1].question.features

    def gist(check):
        return re.sub(r"[\d.,%]+", "", check.text)

    for check in checks:
        for label, changes in check.remedies.items():
            after = checks_after(frame, start | changes)[0]
            assert gist(check) not in map(gist, after), (check.text, label)


@pytest.mark.parametrize("values", [(0, 1, 9), ("no", "yes", "unknown"), ("no", "yes", "ys")])
def test_a_code_for_unknown_in_the_target_is_pointed_out(values):
    table = table_of({"x": np.arange(80) / 7, "y": np.repeat(values, [40, 36, 4])})
    (check,) = stray_classes(build_dataset(table, Choices()))
    dataset = build_dataset(table, Choices(split="none", **check.remedies["Treat as missing"]))
    assert (dataset.row_count, dataset.train.y.sum()) == (76, 36)


def test_a_note_beside_the_table_is_not_the_target():
    notes = ["checked", "ask again", *[""] * 78]
    table = table_of({"x": np.arange(80) / 7, "active": ["a", "b"] * 40, "": notes})
    assert pose_question(table, Choices()).target == "active"

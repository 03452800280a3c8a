"""Rows that are not one independent case each: counts, trials and repeated subjects."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from core import InputError
from data.limits import SETTING
from data.modelling.cases import RowMeaning
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices, pose_question
from data.modelling.question_checks import row_checks
from tests.data.tables import coefficients_of, estimate, table_of
from tests.reference import REAL, expected, needs_real_files

CASES = REAL / "cases"
# Bickel, Hammel and O'Connell (1975): admitted and rejected men, then women, in each department
BERKELEY = [512, 313, 89, 19, 353, 207, 17, 8, 120, 205, 202, 391]
BERKELEY += [138, 279, 131, 244, 53, 138, 94, 299, 22, 351, 24, 317]


def berkeley(count="Freq"):
    levels = [list("ABCDEF"), ["Male", "Female"], ["Admitted", "Rejected"]]
    cells = pd.MultiIndex.from_product(levels, names=["Dept", "Gender", "Admit"])
    return cells.to_frame(index=False).iloc[:, ::-1].assign(**{count: BERKELEY})


def question_of(source, **choices):
    return pose_question(table_of(source), Choices(**choices))


@needs_real_files
@pytest.mark.parametrize(
    ("name", "cases", "term", "value"),
    [
        ("counts.csv", 400, "Intercept", (-2.19722, 0.33333)),
        ("counts.csv", 400, "group = d", (3.93183, 0.43536)),
        ("successes_of_trials.csv", 270, "dose", (0.64756, 0.07757)),
        ("repeated_subjects.csv", 200, "treated", (0.52735, 0.50397)),
        ("one_huge_value.csv", 400, "score", (0.94074, 0.13882)),
    ],
)
def test_the_reference_values_come_out_with_nothing_touched(name, cases, term, value):
    coefficients = coefficients_of(CASES / name)
    assert coefficients.used.cases == cases
    assert estimate(coefficients, term) == pytest.approx(value, abs=1e-5)


@pytest.mark.parametrize("count", ["Freq", "n", "Count", "Anzahl", "applicants", "students"])
def test_the_berkeley_admissions_are_counted_whatever_the_column_is_called(count):
    table = berkeley(count).assign(Percent=np.round(100 * np.array(BERKELEY) / 4526, 1))
    assert question_of(table).features == ("Gender", "Dept")
    coefficients = coefficients_of(table, features=("Gender",))
    assert (coefficients.used.cases, coefficients.used.events) == (4526, 1755)
    assert estimate(coefficients, "Gender = Male")[0] == pytest.approx(0.610, abs=5e-4)


FORMS = {
    "trials": lambda yes, no: {"n": yes + no, "dead": yes},
    "trials last": lambda yes, no: {"killed": yes, "Total": yes + no},
    "failures": lambda yes, no: {"admitted": yes, "rejected": no},
    "all three": lambda yes, no: {"yes": yes, "no": no, "total": yes + no},
    "with a rate": lambda yes, no: {"r": yes, "n": yes + no, "rate": (yes / (yes + no)).round(2)},
    "a proportion": lambda yes, no: {"trials": yes + no, "share": (yes / (yes + no)).round(4)},
    "a percentage": lambda yes, no: {"n": yes + no, "% ill": (100 * yes / (yes + no)).round(1)},
    "an unknown word": lambda yes, no: {"tested": yes + no, "sprouted": yes},
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("seed", range(3))
def test_a_table_of_groups_gives_the_binomial_fit_in_any_form(form, seed):
    random = np.random.default_rng(seed)
    dose, sex = np.tile(np.arange(6) / 2, 2), np.repeat(["F", "M"], 6)
    trials = random.integers(10, 60, 12) if seed else np.full(12, 20)
    yes = random.binomial(trials, 1 / (1 + np.exp(1.5 - dose)))
    table = {"sex": sex, "dose": dose} | FORMS[form](yes, trials - yes)
    design = np.column_stack([np.ones(12), dose, sex == "M"])
    theirs = sm.GLM(np.column_stack([yes, trials - yes]), design, sm.families.Binomial()).fit()
    ours = coefficients_of(table).table
    assert ours["coefficient"].to_numpy() == pytest.approx(theirs.params, abs=1e-6)
    assert ours["standard error"].to_numpy() == pytest.approx(theirs.bse, rel=1e-4)


def test_groups_that_are_named_once_each_are_still_the_feature():
    table = {"town": list("abcdef"), "n": [9, 8, 12, 20, 7, 9], "cases": [1, 4, 3, 9, 2, 5]}
    assert question_of(table).features == ("town",)


def test_the_other_outcome_can_be_the_positive_one():
    table = {"dose": [1, 2, 3], "n": [9, 8, 12], "dead": [1, 4, 9]}
    slopes = [estimate(coefficients_of(table, positive=(p,)), "dose")[0] for p in ("yes", "no")]
    assert slopes[0] == pytest.approx(-slopes[1]) and slopes[0] > 0


@pytest.mark.parametrize(
    ("table", "meaning"),
    [
        ({"heat": [1.5, 2.5, 3.5], "pots": [40, 45, 38], "grew": [5, 20, 31]}, ("trials", "pots")),
        ({"sex": list("FFMM"), "ill": ["y", "n"] * 2, "who": [12, 30, 25, 9]}, ("count", "who")),
        (
            {
                "code": [f"K{n // 4}" for n in range(60)],
                "x": np.arange(60) / 7,
                "y": [0, 1, 1] * 20,
            },
            ("subject", "code"),
        ),
    ],
)
def test_a_suspicion_is_asked_about_before_any_p_value(table, meaning):
    question = question_of(table)
    assert (question.rows, question.suspicion.meaning) == (RowMeaning(), meaning)
    assert "p-value" not in coefficients_of(table).table
    (check,) = row_checks(question, Choices())
    agreed, denied = (question_of(table, **answer) for answer in check.remedies.values())
    assert (agreed.rows, denied.rows) == (meaning, RowMeaning())
    assert agreed.suspicion is denied.suspicion is None
    assert "p-value" in coefficients_of(table, **check.remedies["Yes, it is"]).table


def test_a_guess_is_stated_and_can_be_undone():
    (check,) = row_checks(question_of(berkeley()), Choices())
    assert "“Freq” says how many" in check.text and check.pressing
    (undo,) = check.remedies.values()
    dataset = build_dataset(table_of(berkeley()), Choices(**undo))
    assert (dataset.row_count, dataset.question.features) == (24, ("Gender", "Dept", "Freq"))


@needs_real_files
@pytest.mark.parametrize("name", expected("files"))
def test_an_ordinary_file_is_neither_counted_nor_suspected(name):
    question = question_of(REAL / "files" / name)
    assert not question.rows.is_tally and question.suspicion is None


@pytest.mark.parametrize("seed", range(30))
def test_ordinary_rows_with_count_like_names_are_never_counted_unasked(seed):
    random = np.random.default_rng(seed)
    rows = int(random.choice([40, 150, 600]))
    table = {
        "sex": random.choice(["F", "M"], rows),
        "age": random.integers(18, 80, rows),
        random.choice(["count", "total", "n", "frequency", "cases"]): random.integers(5, 30, rows),
        random.choice(["visits", "children", "errors"]): random.integers(0, 5, rows),
        random.choice(["churn", "smoker", "y"]): random.choice(["yes", "no"], rows),
    }
    assert not question_of(table).rows.is_tally


def test_the_row_limit_applies_to_the_cases(monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    with pytest.raises(InputError, match="4,526,000,000 cases, and the limit here is 100,000"):
        coefficients_of(berkeley().assign(Freq=np.array(BERKELEY) * 10**6))


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"row": "count", "row_column": "x"}, r"“x” has 0.5 \(lines 2 and 4\)"),
        ({"row": "trials", "row_column": "a", "target": "b"}, "larger than “a” on line 3"),
        ({"row": "failures", "row_column": "a", "target": "y"}, "“y” holds labels"),
    ],
)
def test_impossible_counts_are_named(choices, cause):
    table = {"x": [0.5, 1, 1.5], "a": [4, 2, 5], "b": [1, 3, 2], "y": ["no", "yes", "no"]}
    with pytest.raises(InputError, match=cause):
        coefficients_of(table, **choices)


@pytest.mark.parametrize("name", ["id", "subject", "patient", "Patient ID", "participant_no"])
@pytest.mark.parametrize("spelling", ["{}", "P{:02}"])
def test_a_repeated_subject_is_no_feature_and_stays_on_one_side(name, spelling):
    random = np.random.default_rng(len(name))
    who = random.permutation(np.arange(96) // 4)
    x = random.normal(size=96).round(3)
    y = (random.logistic(size=96) < x + 2 * random.normal(size=24)[who]).astype(int)
    table = {name: [spelling.format(n) for n in who], "x": x, "y": y}
    dataset = build_dataset(table_of(table), Choices())
    assert dataset.question.features == ("x",)
    assert not set(who[dataset.train.lines - 2]) & set(who[dataset.test.lines - 2])
    theirs = sm.Logit(y, sm.add_constant(x)).fit(
        disp=0, cov_type="cluster", cov_kwds={"groups": who}
    )
    assert estimate(coefficients_of(table), "x") == pytest.approx((theirs.params[1], theirs.bse[1]))


def test_a_school_subject_is_a_category():
    question = question_of({"subject": ["Maths", "Art", "Music"] * 8, "passed": [0, 1] * 12})
    assert (question.features, question.rows) == (("subject",), RowMeaning())


def test_choosing_the_dose_as_target_does_not_make_it_the_successes():
    table = {"dose": [1, 2, 3], "n": [9, 8, 12], "dead": [1, 4, 9]}
    assert question_of(table, target="dose").rows == RowMeaning()
    assert question_of(table, target="dead").rows == ("trials", "n")


@pytest.mark.parametrize(
    "names",
    [
        ("Yes", "No"),
        ("Ja", "Nein"),
        ("Improved", "Not improved"),
        ("using", "notUsing"),
        ("Disease", "No disease"),
        ("Smokers", "Nonsmokers"),
        ("Churned", "Stayed"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_cross_table_with_a_column_for_each_outcome_is_counted(names, order):
    counts = list(zip(names, ([45, 25, 30], [15, 35, 31]), strict=True))[::order]
    coefficients = coefficients_of({"arm": ["A", "B", "C"], **dict(counts)})
    assert (coefficients.used.cases, coefficients.used.events) == (181, 100)
    assert estimate(coefficients, "arm = B")[0] == pytest.approx(-np.log(4.2))


def test_a_pivot_table_is_counted_with_its_outer_labels_written_once():
    flat = berkeley("Count of ID").iloc[:, [2, 1, 0, 3]]
    outline = flat.copy()
    outline.iloc[np.arange(24) % 4 > 0, 0] = outline.iloc[1::2, 1] = ""
    assert coefficients_of(outline).table.equals(coefficients_of(flat).table)
    assert coefficients_of(flat).used.cases == 4526


@pytest.mark.parametrize(
    ("text", "meaning", "target"),
    [
        ("conc,r,m\n1,2,20\n2,5,20\n4,9,20\n8,13,20", ("trials", "m"), "r"),
        ("arm,red,blue\nA,45,15\nB,25,35", ("failures", "blue"), "red"),
        (
            "pay,wins,losses,cup\n9.5,4,9,no\n7.1,8,5,yes\n8.2,6,7,no\n6.6,9,4,yes",
            ("failures", "losses"),
            "cup",
        ),
    ],
)
def test_two_columns_that_may_be_counts_are_asked_about(text, meaning, target):
    question = question_of(text)
    assert (question.rows, question.suspicion.meaning) == (RowMeaning(), meaning)
    assert question.target == target


def test_the_outcome_of_a_count_table_is_the_column_that_says_yes_or_no():
    table = berkeley().rename(columns={"Admit": "Got in"}).iloc[:, [0, 2, 1, 3]]
    assert question_of(table.replace({"Admitted": "Yes", "Rejected": "No"})).target == "Got in"


def test_names_that_repeat_are_asked_about():
    names = [f"{first} {last}" for first in "ABCD" for last in ("Li", "Wu", "Ng")] * 4
    question = question_of({"name": names, "x": np.arange(48) / 7, "y": [0, 1, 1] * 16})
    assert question.suspicion.meaning == ("subject", "name")

"""The records agree with the scene, nothing bypasses them, and mypy checks the scene's use."""

import ast
import re
import subprocess
import sys

from core.losses import LOSSES
from core.prepare.split import SPLITS
from core.settings import CHOICES, RANGES
from core.solvers import SOLVERS
from data.modelling.cases import ROW_KINDS
from tests.reference import ROOT
from ui.state.fields import FIELDS
from ui.state.scene import DEFAULTS
from ui.state.value_kinds import Number

SOURCES = [*ROOT.glob("ui/**/*.py"), *ROOT.glob("pages/*.py")]
MISTAKES = [
    "scene.stepz",
    "scene.steps.upper()",
    "scene.but(stepz=3)",
    "scene.but(steps='3')",
    "change(treshold=0.3)",
    "change(features=['a'])",
    "changing(race='on')",
    "visit().pins[0].leter",
    "visit().memory.remember('kind', 1, lambda: 2).upper()",
]


def test_menus_offer_every_value_that_the_engine_and_the_data_know():
    for name, values in {**CHOICES, "split": SPLITS, "row": ROW_KINDS}.items():
        assert set(FIELDS[name].labels) == set(values)


def test_a_number_is_within_the_engines_range_and_may_be_unset_only_if_its_default_is():
    for name, field in FIELDS.items():
        if isinstance(values := field.values, Number):
            low, high = RANGES.get(name, (values.low, values.high))
            assert low <= values.low < values.high <= high
            assert bool(values.unset) == (DEFAULTS[name] is None)


def test_a_change_resets_only_real_fields():
    assert {name for field in FIELDS.values() for name in field.resets} <= set(DEFAULTS)


def test_no_solver_loss_or_field_is_reached_by_a_string():
    found = [
        f"{path.name}:{node.lineno}"
        for path in SOURCES
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if (isinstance(node, ast.Constant) and node.value in (*SOLVERS, *LOSSES))
        or (isinstance(node, ast.Subscript) and re.search(r"scene\['\w+'\]$", ast.unparse(node)))
    ]
    assert len(SOURCES) > 50 and found == []


def test_mypy_catches_a_misspelt_or_wrongly_typed_field(tmp_path):
    opening = [
        "from ui.state.scene import changing",
        "from ui.state.visit import change, visit",
        "scene = visit().scene.but(steps=3)",
        "change(threshold=0.3, **changing(features=('a',)))",
    ]
    (trial := tmp_path / "trial.py").write_text("\n".join(opening + MISTAKES))
    command = [sys.executable, "-m", "mypy", trial]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    lines = {int(line) for line in re.findall(r"trial\.py:(\d+): error", printed)}
    assert lines == set(range(len(opening) + 1, len(opening + MISTAKES) + 1))

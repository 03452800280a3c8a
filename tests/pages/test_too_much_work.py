import subprocess
import sys
import weakref

import numpy as np
import pytest

from core import InputError
from data.limits import OUT_OF_MEMORY, SETTING, within_memory
from tests.benchmarks.tables import mixed_csv
from tests.pages.visitor import Visitor
from tests.reference import ROOT


def test_digits_open_under_the_small_limits(monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    visitor = Visitor("sample=digits", "evaluate")
    assert visitor.errors == "" and "chosen by cross-validation" in visitor.text


def test_a_search_that_is_too_long_gives_way_to_a_guess(monkeypatch):
    monkeypatch.setattr("ui.compute.fits.search_seconds", lambda *_: 1e6)
    visitor = Visitor("sample=breast_cancer", "evaluate")
    for page in ("evaluate", "predict"):
        assert visitor.go(page).errors == ""
        assert "L2 0.1" in visitor.text and "is a guess: cross-validation is too" in visitor.text


def test_a_model_that_is_refused_can_still_be_built(monkeypatch):
    monkeypatch.setattr("ui.compute.estimates.optimum_seconds", lambda *_: 1e6)
    visitor = Visitor().go("explain", "build")
    assert "would take about" in visitor.errors and "steps" not in visitor.errors
    assert visitor.click("Add").visit.scene.interactions
    assert not visitor.click("Remove").visit.scene.interactions


@pytest.mark.parametrize(
    "place", ["ui.hosting.uploads.read_table", "ui.compute.workbench.train", "ui.frame.sidebar"]
)
def test_running_out_of_memory_is_a_message_and_loses_nothing(monkeypatch, place):
    def run_out(*_):
        raise MemoryError

    visitor = Visitor().upload(mixed_csv(60), "first.csv")
    with monkeypatch.context() as patch:
        patch.setattr(place, run_out)
        visitor.change(steps=7)
        if "uploads" in place:
            visitor.upload(mixed_csv(70), "second.csv")
        assert OUT_OF_MEMORY in visitor.errors
    assert visitor.run().visit.upload.name == "first.csv"
    assert visitor.latest("run").model.settings.steps == 7


def test_the_message_does_not_keep_the_memory():
    arrays = []

    def work():
        array = np.zeros(9)
        arrays.append(weakref.ref(array))
        raise MemoryError

    with pytest.raises(InputError) as kept, within_memory():
        work()
    assert kept.value and arrays[0]() is None


READ_UNDER_A_CAP = """
import resource, psutil, pyarrow as pa
from data import read_table
from tests.benchmarks.tables import wide_csv

raw = wide_csv(4000, 300)
pa.set_memory_pool(pa.system_memory_pool())
pa.set_cpu_count(2)
cap = psutil.Process().memory_info().vms + 800_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
print(read_table(raw, "wide.csv").frame.shape)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_a_wide_file_needs_little_address_space():
    command = [sys.executable, "-c", READ_UNDER_A_CAP]
    child = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=100)
    assert child.stdout == "(4000, 301)\n", child.stderr

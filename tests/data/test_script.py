"""The exported table and script."""

import io
import runpy
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import core
from core import Settings
from data.export.recipe import recipe_archive
from tests.data.customers import NEWTON, customers, fitted

HOSTILE = {
    "names": ('"""\\', "=1+1", "split", "{x}'; import os #"),
    "plans": ("=a;-b", "'quoted", "été \\n"),
}


@pytest.mark.parametrize("hostile", [False, True])
@pytest.mark.parametrize(
    "settings",
    [
        NEWTON,
        replace(NEWTON, l2=0.05, degree=2, balanced=True),
        replace(NEWTON, l1=0.02, l2=0.01),
        replace(NEWTON, l2=0.05, standardize=False, intercept=False),
        Settings(loss="mse", solver="adam", batch_size=32, steps=7, start="random", seed=3),
    ],
)
def test_the_exported_script_repeats_the_fit(settings, hostile, tmp_path, monkeypatch):
    dataset = customers(**HOSTILE) if hostile else customers()
    zipfile.ZipFile(io.BytesIO(recipe_archive(dataset, settings))).extractall(tmp_path)
    monkeypatch.setitem(sys.modules, "logit_playground.core", core)
    result = runpy.run_path(str(tmp_path / "train.py"))
    expected = fitted(dataset, settings).predict_proba(np.vstack([dataset.train.X, dataset.test.X]))
    assert result["probabilities"] == pytest.approx(expected, abs=1e-12)
    if settings.loss == "log_loss":
        assert result["peer_probabilities"] == pytest.approx(expected, abs=1e-4)


def test_the_archive_runs_by_itself(tmp_path):
    zipfile.ZipFile(io.BytesIO(recipe_archive(customers(), NEWTON))).extractall(tmp_path)
    printed = subprocess.check_output([sys.executable, "train.py"], cwd=tmp_path, text=True)
    assert "converged" in printed and "Plan = plus" in printed

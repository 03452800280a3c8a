"""The exported table and script."""

import io
import runpy
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import core.diagnosis
from core import Settings
from data.export.recipe import recipe_archive
from data.modelling.dataset import build_dataset
from data.samples import SAMPLES, SampleOptions, sample_table
from tests.data.customers import NEWTON, customers, fitted, subscribers

HOSTILE = {
    "names": ('"""\\', "=1+1", "split", "{x}'; import os #"),
    "plans": ("=a;-b", "'quoted", "été \\n"),
}


def run_script(dataset, settings, folder, monkeypatch):
    zipfile.ZipFile(io.BytesIO(recipe_archive(dataset, settings))).extractall(folder)
    monkeypatch.setitem(sys.modules, "logit_playground.core", core)
    monkeypatch.setitem(sys.modules, "logit_playground.core.diagnosis", core.diagnosis)
    return runpy.run_path(str(folder / "train.py"))


@pytest.mark.parametrize("hostile", [False, True])
@pytest.mark.parametrize(
    "settings",
    [
        NEWTON,
        replace(NEWTON, l2=0.05, degree=2, balanced=True),
        Settings(steps=2),
        replace(NEWTON, l1=0.02, l2=0.01),
        replace(NEWTON, l2=0.05, standardize=False, intercept=False),
        Settings(loss="mse", solver="adam", batch_size=32, steps=7, start="random", seed=3),
    ],
)
def test_the_exported_script_repeats_the_fit(settings, hostile, tmp_path, monkeypatch, capsys):
    dataset = customers(**HOSTILE) if hostile else customers()
    result = run_script(dataset, settings, tmp_path, monkeypatch)
    expected = fitted(dataset, settings).predict_proba(np.vstack([dataset.train.X, dataset.test.X]))
    assert result["probabilities"] == pytest.approx(expected, abs=1e-12)
    saved = pd.read_csv(tmp_path / "probabilities.csv")
    lines = np.append(dataset.train.lines, dataset.test.lines)
    assert saved["line"].tolist() == list(range(2, 302))
    assert saved["probability"].to_numpy() == pytest.approx(expected[np.argsort(lines)], abs=1e-12)
    if settings.loss == "log_loss":
        assert float(capsys.readouterr().out.split("at the optimum: ")[1]) < 1e-4


@pytest.mark.parametrize(
    ("classes", "settings"),
    [
        (("gold", "left", "stayed"), NEWTON),
        (("=1+1", "a;=b", '\'"""{x}\\é'), replace(NEWTON, l2=0.05, degree=2, balanced=True)),
        (("line", "split", "None"), replace(NEWTON, l1=0.02, l2=0.01)),
        (("1", "2", "10"), Settings(loss="mse", solver="adam", batch_size=32, steps=7)),
    ],
)
def test_the_script_repeats_a_fit_of_three_classes(
    classes, settings, tmp_path, monkeypatch, capsys
):
    _, dataset = subscribers(classes, names=("Age", "Plan", "split"))
    result = run_script(dataset, settings, tmp_path, monkeypatch)
    expected = fitted(dataset, settings).predict_proba(np.vstack([dataset.train.X, dataset.test.X]))
    assert set(result["CLASSES"]) == set(classes)
    assert result["probabilities"] == pytest.approx(expected, abs=1e-12)
    saved = pd.read_csv(tmp_path / "probabilities.csv", keep_default_na=False)
    order = np.argsort(np.append(dataset.train.lines, dataset.test.lines))
    assert saved.iloc[:, 3:].to_numpy() == pytest.approx(expected[order], abs=1e-12)
    headings = [f"probability of {name}".replace(";=", ";'=") for name in result["CLASSES"]]
    assert saved.columns.tolist() == ["line", "label", "split", *headings]
    assert not saved["label"].astype(str).str.contains("^=|;=").any()
    if settings.loss == "log_loss":
        assert float(capsys.readouterr().out.split("at the optimum: ")[1]) < 1e-4


def test_the_archive_runs_by_itself(tmp_path):
    zipfile.ZipFile(io.BytesIO(recipe_archive(customers(), NEWTON))).extractall(tmp_path)
    printed = subprocess.check_output([sys.executable, "train.py"], cwd=tmp_path, text=True)
    assert "converged" in printed and "Plan = plus" in printed


@pytest.mark.parametrize(
    ("sample", "settings", "reason"),
    [
        ("breast_cancer", NEWTON, "no optimum to compare"),
        ("loans", replace(NEWTON, l1=0.001, standardize=False), "did not converge"),
    ],
)
def test_the_script_compares_only_where_scikit_learn_converges(sample, settings, reason, tmp_path):
    dataset = build_dataset(sample_table(SampleOptions(sample)), SAMPLES[sample].choices)
    zipfile.ZipFile(io.BytesIO(recipe_archive(dataset, settings))).extractall(tmp_path)
    printed = subprocess.check_output([sys.executable, "train.py"], cwd=tmp_path, text=True)
    assert reason in printed and "difference" not in printed

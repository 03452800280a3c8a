"""Checks an installed copy. `.ci/check-install` makes one, and names its folder in INSTALLED."""

import os
import re
import subprocess
from pathlib import Path

import psutil
from playwright.sync_api import expect

from tests.browser.server import serve
from tests.reference import ROOT

BIN = Path(os.environ["INSTALLED"]) / "bin"
CORE_ALONE = """
import sys
from importlib.metadata import files
from logit_playground.core import train
assert train([[1], [2], [3], [4]], [0, 1, 0, 1]).outcome == "converged"
assert not {"streamlit", "pandas"} & set(sys.modules)
print(*sorted({file.parts[0].split("-")[0] for file in files("logit-playground")} - {".."}))
"""
IMPORT_ALL = """
from importlib import import_module
from importlib.metadata import files
for file in files("logit-playground"):
    parts = file.with_suffix("").parts
    if file.suffix == ".py" and all(map(str.isidentifier, parts)):
        print(import_module(".".join(parts).removesuffix(".__init__")).__name__)
"""


def test_core_needs_no_streamlit_and_only_one_package_is_installed(tmp_path):
    printed = subprocess.check_output([BIN / "python", "-c", CORE_ALONE], cwd=tmp_path, text=True)
    assert printed.split() == ["logit_playground"]


def test_every_module_that_is_installed_can_be_imported(tmp_path):
    printed = subprocess.check_output([BIN / "python", "-c", IMPORT_ALL], cwd=tmp_path, text=True)
    assert {"logit_playground.launcher", "logit_playground.core.exact.newton"} <= set(
        printed.split()
    )


def test_every_page_opens(visit):
    pages = sorted(path.stem for path in (ROOT / "pages").glob("*.py"))
    with serve([BIN / "logit-playground"]) as server:
        screen = visit("", server.url)
        expect(screen.page.get_by_test_id("stHeader").get_by_role("link")).to_have_count(len(pages))
        for page in pages:
            screen.go(page.capitalize())
            expect(screen.page).to_have_title(re.compile(page.capitalize()))
            expect(screen.page.get_by_test_id("stException")).to_have_count(0)
            expect(screen.page.get_by_test_id("stAlertContentError")).to_have_count(0)


def test_the_command_runs_the_themed_app_on_loopback_from_any_folder(visit):
    with serve([BIN / "logit-playground"], ["--server.baseUrlPath=class"]) as server:
        screen = visit("class/lessons?lesson=rate&learning_rate=1", server.url)
        expect(screen.player.locator(".lp-toggle")).to_have_css(
            "background-color", "rgb(80, 70, 216)"
        )
        listening = [
            c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"
        ]
        assert {c.laddr.ip for c in listening} <= {"127.0.0.1", "::1"}

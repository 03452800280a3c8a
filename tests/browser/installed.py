"""Checks an installed copy. `.ci/check-install` makes one, and names its folder in INSTALLED."""

import os
import subprocess
from pathlib import Path

import psutil
from playwright.sync_api import expect

from tests.browser.server import serve

BIN = Path(os.environ["INSTALLED"]) / "bin"
CORE_ALONE = """
import sys
from importlib.metadata import files
from logit_playground.core import train
assert train([[1], [2], [3], [4]], [0, 1, 0, 1]).outcome == "converged"
assert not {"streamlit", "pandas"} & set(sys.modules)
print(*sorted({file.parts[0].split("-")[0] for file in files("logit-playground")} - {".."}))
"""


def test_core_needs_no_streamlit_and_only_one_package_is_installed(tmp_path):
    printed = subprocess.check_output([BIN / "python", "-c", CORE_ALONE], cwd=tmp_path, text=True)
    assert printed.split() == ["logit_playground"]


def test_the_command_runs_the_themed_app_on_loopback_from_any_folder(visit):
    with serve([BIN / "logit-playground"], ["--server.baseUrlPath=class"]) as server:
        screen = visit("class/lessons?lesson=rate", server.url)
        expect(screen.player.locator(".lp-toggle")).to_have_css(
            "background-color", "rgb(80, 70, 216)"
        )
        listening = [
            c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"
        ]
        assert {c.laddr.ip for c in listening} <= {"127.0.0.1", "::1"}

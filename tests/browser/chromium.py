"""Finds or installs a Chromium: python -m tests.browser.chromium"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ABSENT = "No Chromium is on PATH and none could be installed, so the browser tests cannot run."
QUIET = [
    *("--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-sync"),
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost",
]


def find(playwright):
    names = ("chromium", "chromium-browser", "google-chrome")
    paths = [*map(shutil.which, names), playwright.chromium.executable_path]
    return next((path for path in paths if path and Path(path).exists()), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        if not find(playwright):
            print(ABSENT, file=sys.stderr)
            sys.exit(bool(os.environ.get("CI")))

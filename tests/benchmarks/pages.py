"""Every page and action through Chromium, by file size: python -m tests.benchmarks.pages [rows]"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.tables import mixed_csv
from tests.browser.chromium import launch
from tests.browser.screen import Screen
from tests.browser.server import serve

# From the last click, key or chosen file to the last change on the page, once all is quiet.
WATCH = """() => {
  const app = document.querySelector("[data-testid=stApp]");
  const touch = () => window.ended = performance.now();
  const attributeFilter = ["data-test-script-state", "data-drawn"];
  new MutationObserver(touch).observe(app, { attributeFilter, subtree: true });
  for (const kind of ["click", "keydown", "change"]) {
    addEventListener(kind, () => { window.began = performance.now(); window.ended = null; }, true);
  }
  window.isQuiet = () => app.dataset.testScriptState === "notRunning"
    && window.ended && performance.now() - window.ended > 700;
}"""


def actions(screen, file):
    page, press = screen.page, screen.press

    def upload(place):
        page.get_by_test_id(place).locator("input[type=file]").last.set_input_files(file)

    def go(name):
        page.get_by_test_id("stHeader").get_by_role("link", name=name).click()

    def threshold():
        page.get_by_role("slider", name="Threshold").press("ArrowLeft")

    yield "Upload to first picture", partial(upload, "stSidebar")
    yield "Another gradient", partial(press, "MSE", "radio")
    yield "The race", partial(press, "Both", "radio")
    yield "Open the views", partial(screen.in_menu, "View")
    for view in ("Slice", "Cost surface", "Gradient by row", "Weights", "One step"):
        yield f"View: {view}", partial(press, view, "radio")
    yield "Another threshold", threshold
    page.keyboard.press("Escape")
    yield "Back to one gradient", partial(press, "Log-loss", "radio")
    yield "Open more controls", partial(screen.in_menu, "More")
    yield "Newton", partial(screen.pick, "Solver", "Newton")
    page.keyboard.press("Escape")
    tabs = {
        "Data": ["Columns", "Checks"],
        "Evaluate": ["Threshold", "Calibration", "Cross-validation", "Worst"],
        "Explain": [
            "Effect plots",
            "Odds ratios",
            "Tests",
            "Can it be trusted?",
            "Build the model",
        ],
        "Predict": ["Downloads", "A new file"],
    }
    for name, others in tabs.items():
        yield name, partial(go, name)
        for tab in others:
            yield f"{name}: {tab}", partial(press, tab, "tab")
    yield "Score the file", partial(upload, "stMain")
    yield "Compare", partial(go, "Compare")
    yield "Compare: pin", partial(press, "Pin the current run")
    yield "Lessons", partial(go, "Lessons")


def measure(browser, rows, folder):
    file = Path(folder) / "table.csv"
    file.write_bytes(mixed_csv(rows, seed=rows))
    began = time.perf_counter()
    with serve() as server:
        screen = Screen(browser, server.url, reduced_motion="reduce")
        screen.page.wait_for_function("document.querySelector('[data-drawn]')")
        figures = {"Cold start to first picture": time.perf_counter() - began}
        screen.settle().page.evaluate(WATCH)
        process, peak = psutil.Process(server.pid), 0
        for name, act in actions(screen, file):
            act()
            while not screen.page.evaluate("isQuiet()"):
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.05)
            figures[name] = screen.page.evaluate("ended - began") / 1000
            assert not screen.page.get_by_test_id("stException").count(), name
        screen.go("Predict", "A new file")
        began = time.perf_counter()
        with screen.page.expect_download(timeout=300_000):
            screen.press("Predictions (CSV)")
        figures["Download the predictions"] = time.perf_counter() - began
        screen.context.close()
    return figures | {"Most memory seen, in GB": peak / 1e9}


if __name__ == "__main__":
    sizes = [int(rows) for rows in sys.argv[1:]] or [500, 100_000, 1_000_000]
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch(playwright)
        columns = [measure(browser, rows, folder) for rows in sizes]
    print("| Seconds |", " | ".join(f"{rows:,} rows" for rows in sizes), "|")
    for name in columns[0]:
        print(f"| {name} |", " | ".join(f"{column[name]:.2f}" for column in columns), "|")

"""Every page and action through Chromium, on tables of several shapes.

python -m tests.benchmarks.pages [names of tables]
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.tables import mixed_csv, wide_csv, workbook_of
from tests.browser.chromium import launch
from tests.browser.screen import Screen
from tests.browser.server import serve

PATIENCE = 120  # seconds
TABLES = {
    "small": ("500 rows", partial(mixed_csv, 500, seed=500)),
    "medium": ("100,000 rows", partial(mixed_csv, 100_000, seed=100_000)),
    "tall": ("1,000,000 rows", partial(mixed_csv, 1_000_000, seed=1_000_000)),
    "wide": ("900 x 500", partial(wide_csv, 900, 500)),
    "softmax": ("20,000 rows, 5 classes", partial(wide_csv, 20_000, 10, classes=5)),
    "workbook": ("Workbook, 10,000 rows", lambda: workbook_of(mixed_csv(10_000))),
}

# From the last click, key or chosen file to the last change on the page, once all is quiet.
WATCH = """() => {
  const app = document.querySelector("[data-testid=stApp]");
  const touch = () => window.ended = performance.now();
  const attributeFilter = ["data-test-script-state", "data-drawn"];
  new MutationObserver(touch).observe(app, { attributeFilter, subtree: true });
  // A very short run can begin and end without the app's state being seen to change.
  new MutationObserver(() => window.isUpload || (window.ended ??= performance.now()))
    .observe(document.body, { childList: true, subtree: true });
  for (const kind of ["click", "keydown", "change"]) {
    addEventListener(kind, event => {
      if (kind === "click" && !event.isTrusted) return; // the app starts its own downloads
      window.isUpload = event.target.type === "file";
      [window.began, window.ended] = [performance.now(), null];
    }, true);
  }
  window.isQuiet = () => app.dataset.testScriptState === "notRunning"
    && window.ended && performance.now() - window.ended > 400;
}"""


def actions(screen, file, has_two_classes):
    page, press = screen.page, screen.press

    def upload(place, file=file):
        page.get_by_test_id(place).locator("input[type=file]").last.set_input_files(file)

    def save(button, name):
        """A download changes nothing on the page, so its end is marked here."""
        with page.expect_download(timeout=300_000) as download:
            press(button)
        download.value.path()
        page.evaluate("window.ended = performance.now()")
        download.value.save_as(file.with_name(name))

    def share(row):
        screen.in_menu("Share").press(row)

    def go(name):
        page.get_by_test_id("stHeader").get_by_role("link", name=name).click()

    def threshold():
        page.get_by_role("slider", name="Threshold").press("ArrowLeft")

    yield "Upload to first picture", partial(upload, "stSidebar")
    yield "Another loss", partial(press, "MSE", "radio")
    yield "The race", partial(press, "Both", "radio")
    yield "Open the views", partial(screen.in_menu, "View")
    views = ["Slice", "Cost surface"] if has_two_classes else []
    for view in (*views, "Gradient by row", "Weights", "One step"):
        yield f"View: {view}", partial(press, view, "radio")
    if has_two_classes:
        yield "Another threshold", threshold
    page.keyboard.press("Escape")
    yield "Back to one loss", partial(press, "Log-loss", "radio")
    yield "Open more controls", partial(screen.in_menu, "More")
    yield "Newton", partial(screen.pick, "Solver", "Newton")
    page.keyboard.press("Escape")
    yield "Open the project's dialog", partial(share, "Save a project file")
    yield "Save a project file", partial(save, "Save the project file", "work.logit")
    page.keyboard.press("Escape")
    screen.settle()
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
    yield "Download the predictions", partial(save, "Predictions (CSV)", "predictions.csv")
    yield "Compare", partial(go, "Compare")
    yield "Compare: pin", partial(press, "Pin the current run")
    yield "Back to the Playground", partial(go, "Playground")
    # After the pages, or they would find their work already done.
    yield "Open the report's dialog", partial(share, "Save a report")
    yield "Save a report", partial(save, "Save the report", "report.html")
    page.keyboard.press("Escape")
    screen.settle()
    yield "Open a project file", partial(upload, "stSidebar", file.with_name("work.logit"))
    yield "Lessons", partial(go, "Lessons")


def measure(browser, table, folder):
    file = Path(folder) / ("table.xlsx" if table == "workbook" else "table.csv")
    file.write_bytes(TABLES[table][1]())
    began = time.perf_counter()
    with serve() as server:
        screen = Screen(browser, server.url, reduced_motion="reduce")
        screen.page.wait_for_function("document.querySelector('[data-drawn]')")
        figures = {"Cold start to first picture": time.perf_counter() - began}
        screen.settle().page.evaluate(WATCH)
        process, peak = psutil.Process(server.pid), 0
        for name, act in actions(screen, file, table != "softmax"):
            act()
            deadline = time.monotonic() + PATIENCE
            while not screen.page.evaluate("isQuiet()"):
                assert time.monotonic() < deadline, f"No answer to: {name}"
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.05)
            figures[name] = screen.page.evaluate("ended - began") / 1000
            assert not screen.page.get_by_test_id("stException").count(), name
        screen.context.close()
    return figures | {"Most memory seen, in GB": peak / 1e9}


if __name__ == "__main__":
    tables = sys.argv[1:] or list(TABLES)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch(playwright)
        columns = [measure(browser, table, folder) for table in tables]
    print("| Seconds |", " | ".join(TABLES[table][0] for table in tables), "|")
    for name in max(columns, key=len):
        cells = (f"{column[name]:.2f}" if name in column else "" for column in columns)
        print(f"| {name} |", " | ".join(cells), "|")

"""Playback and repainting in Chromium, beside the plain app: python -m tests.benchmarks.player"""

import sys
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.screen import Screen
from tests.browser.server import serve
from tests.reference import ROOT

PLAIN_APP = (sys.executable, "-m", "streamlit", "run", ROOT / "tests/benchmarks/plain_app.py")
PLAIN_OPTIONS = ["--server.address=localhost", "--browser.gatherUsageStats=false"]
CHANGES = 12
DIGITS = "sample=digits&classes=all"
TWO_PIXELS = f"{DIGITS}&features=pixel_4_5&features=pixel_6_3"

# Frames a second over four seconds of play, then blank frames over four more: reading the canvas
# back is slow, so the two are not measured together.
PLAYBACK = """async isChecking => {
  const player = document.querySelector("[data-testid=player]");
  const canvas = player.querySelector("canvas"), context = canvas.getContext("2d");
  const frame = () => new Promise(requestAnimationFrame);
  const press = label => player.querySelector(`[aria-label='${label}']`).click();
  ["Go to the start", "Step forward", "Play"].forEach(press);
  const rowOfPixels = () => context.getImageData(0, canvas.height * 0.4, canvas.width, 1).data;
  let frames = 0, blank = 0;
  const start = await frame();
  while (await frame() - start < 4000) {
    if (player.dataset.playing !== "true") throw new Error("The run ended too soon.");
    frames++;
    if (isChecking) blank += !rowOfPixels().some(Boolean);
  }
  return isChecking ? blank : frames / 4;
}"""

# From the key that changes the rate to the first frame painted after every chart has been drawn.
REPAINT = """() => {
  const player = document.querySelector("[data-testid=player]");
  const plots = () => [...document.querySelectorAll(".js-plotly-plot")];
  const stamps = () => player ? [player.dataset.drawn] : plots().map(plot => plot.layout.meta);
  const [before] = stamps(), isDone = () => !stamps().includes(before);
  window.repainted = new Promise((resolve, reject) => addEventListener("keydown", async event => {
    setTimeout(reject, 10_000, "Nothing was drawn.");
    while (!isDone()) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    resolve(performance.now() - event.timeStamp);
  }, { once: true, capture: true }));
}"""


def serve_plain():
    return serve(PLAIN_APP, PLAIN_OPTIONS, PYTHONPATH=str(ROOT))


def repaint_time(browser, url):
    screen, times = Screen(browser, url), []
    screen.page.locator(".js-plotly-plot").first.wait_for()
    for change in range(CHANGES):
        screen.page.wait_for_timeout(1200)
        box = screen.page.get_by_role("textbox", name="Learning rate")
        box.select_text()
        box.press_sequentially(f"0.{21 + change}")
        screen.page.wait_for_timeout(300)
        screen.page.evaluate(REPAINT)
        screen.page.keyboard.press("Enter")
        times.append(screen.page.evaluate("window.repainted"))
    screen.context.close()
    return median(times[2:])


def playback(browser, url):
    screen = Screen(browser, url).settle()
    figures = [screen.page.evaluate(PLAYBACK, is_checking) for is_checking in (False, True)]
    screen.context.close()
    return figures


if __name__ == "__main__":
    with serve() as ours, serve_plain() as plain, sync_playwright() as playwright:
        browser = launch(playwright)
        print("| Scene | Frames a second | Blank frames |")
        for scene in (
            "size=500",
            "size=5000",
            "size=500&race=on",
            "size=5000&race=on",
            "size=5000&race=on&degree=6",
            "sample=breast_cancer&race=on",
            DIGITS,
            f"{DIGITS}&race=on",
            f"{DIGITS}&show=weights",
            f"{DIGITS}&features=pixel_4_5",
            TWO_PIXELS,
            f"{TWO_PIXELS}&race=on&degree=4",
        ):
            rate, blank = playback(browser, f"{ours.url}/?sample=blobs&tolerance=0&{scene}")
            print(f"| {scene} | {rate:.0f} | {blank} |", flush=True)
        print("| Points | Ours | Plain | Ratio |")
        for size in (500, 5000):
            quick = repaint_time(browser, f"{ours.url}/?sample=blobs&size={size}")
            slow = repaint_time(browser, f"{plain.url}/?charts=2&size={size}")
            print(f"| {size:,} | {quick:.0f} ms | {slow:.0f} ms | {slow / quick:.1f} |")
